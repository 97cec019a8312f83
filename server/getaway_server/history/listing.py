"""Lists a store's encounters without folding their logs.

Beside each log lies a summary of it up to some commit, and listing reads only what came since.
"""

import re
from contextlib import suppress
from typing import Final

import msgspec
from msgspec.structs import replace

from getaway_events.commit import NewerFormatError, decode_commit
from getaway_events.log import Entry, Head, NoSuchEncounterError, Store, StoreAwayError
from getaway_events.scene import EncounterOpened
from getaway_events.table import Archived, LinkReplaced, SeatsCleared
from getaway_events.wire.http import Listed
from getaway_projections.roster import Roster
from getaway_server.access import tokens
from getaway_server.access.addresses import link_url
from getaway_server.room.log import SLICE

_SUMMARY: Final = "summary"  # its name among an encounter's values
_SWITCHES: Final = (Archived, LinkReplaced, SeatsCleared)
_TAGS: Final = [kind.__struct_config__.tag for kind in (EncounterOpened, *_SWITCHES)]
_MAY_MATTER: Final = re.compile("|".join(f'"{tag}"' for tag in _TAGS).encode())


class _Summary(msgspec.Struct, frozen=True):
    seq: int = 0
    digest: str = ""  # tells whether the log still has that commit
    title: str = ""
    ruleset: str = ""
    played: float = 0
    roster: Roster = Roster()  # as far as `_SWITCHES` change it


async def list_encounters(store: Store, base: str) -> list[Listed]:
    """List the encounters, the last played first. `base` is the address for their links."""
    rows = []
    for encounter in await store.encounters():
        with suppress(NoSuchEncounterError):  # deleted meanwhile
            rows.append(await listed(store, encounter, base))
    return sorted(rows, key=lambda row: -row.played)


async def listed(store: Store, encounter: str, base: str) -> Listed:
    values = await store.values(encounter)
    noted = values.get(_SUMMARY)
    known = msgspec.json.decode(noted, type=_Summary) if noted else _Summary()
    try:
        summary = await _bring_up_to_date(store, encounter, known)
    except (NewerFormatError, msgspec.DecodeError):  # still listed, so that it can be deleted
        summary = replace(known, title=known.title or "Cannot be read by this Getaway")
    if summary != known:
        with suppress(StoreAwayError):  # a full store must be listed, to delete something from it
            await store.swap(encounter, _SUMMARY, noted, msgspec.json.encode(summary).decode())
    token = tokens.token(values[tokens.SECRET], tokens.link_identity(summary.roster, "gm"))
    return Listed(
        id=encounter,
        title=summary.title,
        ruleset=summary.ruleset,
        played=summary.played,
        archived=summary.roster.archived,
        link=link_url(base, encounter, "gm", token),
    )


async def _bring_up_to_date(store: Store, encounter: str, summary: _Summary) -> _Summary:
    last = await store.read(encounter, summary.seq - 1, 1) if summary.seq else []
    if [Head.at(summary.seq, entry).digest for entry in last] != [summary.digest]:
        summary = _Summary()
    while entries := await store.read(encounter, summary.seq, SLICE):
        for entry in entries:
            if _MAY_MATTER.search(entry.payload):
                summary = _after(summary, entry)
        head = Head.at(summary.seq + len(entries), entries[-1])
        played = decode_commit(entries[-1].payload).at
        summary = replace(summary, seq=head.seq, digest=head.digest, played=played)
    return summary


def _after(summary: _Summary, entry: Entry) -> _Summary:
    for event in decode_commit(entry.payload).events:
        if isinstance(event, EncounterOpened):
            summary = replace(summary, title=event.title, ruleset=event.ruleset)
        elif isinstance(event, _SWITCHES):
            summary = replace(summary, roster=summary.roster.after(event))
    return summary
