"""Searches, adds to, exports and deletes from the library in a store."""

from collections.abc import Sequence
from typing import Final

import msgspec
from msgspec.structs import replace

from getaway_events.commit import FORMAT
from getaway_events.log import Store
from getaway_events.wire.http import (
    IfTaken,
    LibraryFile,
    LibraryItem,
    LibraryKind,
    LibraryMatches,
    LibrarySaved,
)
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.scenario.loader import parse_any_size
from getaway_rules.steps import RefusedError
from getaway_server.library import items
from getaway_server.scheduling import paced

MAX_ITEMS: Final = 5000
MAX_STORED: Final = 16 * 1024**2  # bytes
MAX_FILE: Final = 4 * MAX_STORED  # bytes; an editor may have indented an export
_MOST_MATCHES: Final = 100


class NameTakenError(RefusedError):
    """The library has a different item of this name, which is never overwritten unasked."""

    code = "stale"


def read_file(source: bytes) -> tuple[LibraryItem, ...]:
    """Return the items of an export, or of a request in the same form."""
    if len(source) > MAX_FILE:
        raise RefusedError(f"The file is larger than {MAX_FILE // 1024**2} MiB.")
    typed = parse_any_size(source, "json")
    version = typed.get("format") if isinstance(typed, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise RefusedError("A later release of Getaway wrote this library. Upgrade to read it.")
    try:
        return msgspec.convert(typed, LibraryFile).items
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise RefusedError(f"This is not a Getaway library: {spelling.excerpt(error)}") from None


async def _read(store: Store) -> tuple[dict[str, LibraryItem], tuple[str, ...]]:
    """Return the items by their ids in the order of their names, and the unreadable ones' ids."""
    found = {
        key: items.decode(stored) async for key, stored in paced((await store.library()).items())
    }
    good = [(key, item) for key, item in found.items() if item]
    good.sort(key=lambda pair: (spelling.plain(items.name_of(pair[1])), pair[0]))
    return dict(good), tuple(sorted(key for key, item in found.items() if item is None))


async def search(
    store: Store, words: str = "", kind: LibraryKind | None = None, ruleset: str | None = None
) -> LibraryMatches:
    """Return the items that hold all of the words, with those first that have them in the name."""
    if ruleset is not None:
        ruleset = spelling.one_of(ruleset, list(rulesets()), "ruleset", "a ruleset")
    wanted = spelling.plain(spelling.line(words, "q", 200)).split()
    found, unreadable = await _read(store)

    def holds_all(text: str) -> bool:
        return all(word in text for word in wanted)

    matches = [
        (key, item)
        async for key, item in paced(found.items())
        if kind in (None, item.kind)
        and (ruleset is None or items.fits(item, ruleset))
        and (not wanted or holds_all(items.searched_text(item)))
    ]
    matches.sort(key=lambda pair: not holds_all(spelling.plain(items.name_of(pair[1]))))
    shown = tuple(replace(item, id=key) for key, item in matches[:_MOST_MATCHES])
    return LibraryMatches(shown, len(matches), unreadable)


async def export(store: Store) -> LibraryFile:
    found, unreadable = await _read(store)
    if unreadable:
        raise RefusedError(
            f"The export would be incomplete: {len(unreadable)} of the library's items cannot be "
            "read. Restore a backup, or delete them in the library on the start page."
        )
    return LibraryFile(format=FORMAT, items=tuple(found.values()))


async def save(
    store: Store, given: Sequence[LibraryItem], if_taken: IfTaken, now: float
) -> LibrarySaved:
    """Store all of the items, or none if one is refused."""
    if len(given) > MAX_ITEMS:
        raise RefusedError(f"The library holds at most {MAX_ITEMS} items.")
    new = [
        replace(items.checked(item, f"items[{n}]"), id="", saved=item.saved or now)
        async for n, item in paced(enumerate(given))
    ]
    while True:
        before = await store.library()
        after = dict(before)
        saved = [_place(item, after, if_taken) async for item in paced(new)]
        changed = {key: stored for key, stored in after.items() if stored != before.get(key)}
        if changed and (len(after) > MAX_ITEMS or sum(map(len, after.values())) > MAX_STORED):
            raise RefusedError(
                f"The library holds at most {MAX_ITEMS} items and {MAX_STORED // 1024**2} MiB. "
                "Delete something first."
            )
        if await store.swap_library({key: (before.get(key), changed[key]) for key in changed}):
            return LibrarySaved(tuple(saved), len(changed))


def _place(item: LibraryItem, library: dict[str, bytes], if_taken: IfTaken) -> str:
    """Put an item into `library` unless it is there already, and return the name that it has."""
    candidate, number = item, 1
    while (key := items.id_of(candidate)) in library:
        if (there := items.decode(library[key])) and there.content == candidate.content:
            return items.name_of(there)
        if if_taken == "replace":
            break
        if if_taken == "refuse":
            name = spelling.quote(items.name_of(item))
            raise NameTakenError(f"The library already has a different {item.kind} called {name}.")
        candidate = items.numbered(item, number := number + 1)
    library[key] = items.encode(candidate)
    return items.name_of(candidate)


async def delete(store: Store, key: str) -> None:
    """Delete an item. One that is not there is no error, so that a repeated request succeeds."""
    while (stored := (await store.library()).get(key)) is not None:
        await store.swap_library({key: (stored, None)})
