"""Creates encounters that begin with another's commits: imports and forks."""

from collections.abc import Iterator
from typing import Final

import msgspec
from msgspec.structs import replace

from getaway_events.commit import FORMAT, Commit, encode_commit
from getaway_events.log import NoSuchEncounterError, Store
from getaway_events.table import SeatsCleared
from getaway_events.wire.http import Origin
from getaway_projections.timeline import Moment, Timeline
from getaway_rules.steps import RefusedError
from getaway_server.room.log import create_log

MAX_FORKS: Final = 100  # of one encounter, the forks of its forks included

# The keys of these records among an encounter's stored values.
_FORKS: Final = "forks"
_FIRST_ANCESTOR: Final = "origin"
COPIED: Final = "copied"  # an `Origin`, as JSON


async def store_import(store: Store, timeline: Timeline, now: float) -> str:
    """Store a whole log as a new encounter with no seats, and return its id."""
    return await _store_copy(store, timeline, timeline.head, Origin(how="import", at=now))


async def _store_copy(store: Store, timeline: Timeline, last: Moment, origin: Origin) -> str:
    """Store the commits up to `last` as a new encounter with no seats, and return its id."""
    payloads = map(encode_commit, _copied(timeline, last, origin.at))
    return await create_log(store, payloads, **{COPIED: msgspec.json.encode(origin).decode()})


def _copied(timeline: Timeline, last: Moment, now: float) -> Iterator[Commit]:
    """Yield the commits up to `last`, and then one that clears any seats.

    Each keeps its seq. A future time is cut to the present, since delayed spectators would
    otherwise wait for it.
    """
    for seq in range(1, last.seq + 1):
        commit = timeline[seq].commit
        yield commit if 0 <= commit.at <= now else replace(commit, at=min(max(commit.at, 0), now))
    if last.roster.after(cleared := SeatsCleared()) != last.roster:
        yield Commit(format=FORMAT, seq=last.seq + 1, id="", by="host", at=now, events=(cleared,))


async def fork(store: Store, encounter: str, timeline: Timeline, at: Moment, now: float) -> str:
    """Copy an encounter up to a moment. Forks are limited, since they need no host key."""
    ancestor = await _first_ancestor(store, encounter)
    await _forks(store, ancestor)
    title = timeline.head.roster.title or at.game.title
    origin = Origin(
        how="fork", at=now, encounter=encounter, title=title, round=at.game.initiative.round
    )
    new = await _store_copy(store, timeline, at, origin)
    try:
        await store.swap(new, _FIRST_ANCESTOR, None, ancestor)
        while True:
            noted, forks = await _forks(store, ancestor)
            if await store.swap(ancestor, _FORKS, noted, " ".join([*forks, new])):
                return new
    except (RefusedError, NoSuchEncounterError):  # another request got there meanwhile
        await store.delete(new)
        raise


async def _first_ancestor(store: Store, encounter: str) -> str:
    ancestor = (await store.values(encounter)).get(_FIRST_ANCESTOR, encounter)
    return ancestor if await _exists(store, ancestor) else encounter


async def _forks(store: Store, ancestor: str) -> tuple[str | None, list[str]]:
    """Return the stored list of forks, raw and parsed. Refuse if there is no room for another."""
    noted = (await store.values(ancestor)).get(_FORKS)
    forks = (noted or "").split()
    if len(forks) >= MAX_FORKS:
        forks = [name for name in forks if await _exists(store, name)]
    if len(forks) >= MAX_FORKS:
        raise RefusedError(f"An encounter can have {MAX_FORKS} forks. Delete one to make room.")
    return noted, forks


async def _exists(store: Store, encounter: str) -> bool:
    try:
        await store.head(encounter)
    except NoSuchEncounterError:
        return False
    return True
