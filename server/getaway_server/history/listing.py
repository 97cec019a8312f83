"""Lists a store's encounters without folding their logs.

Beside each log lies a summary of it up to some commit, and listing reads only what came since.
"""

from contextlib import suppress
from typing import Final

import msgspec
from msgspec.structs import replace

from getaway_events.commit import NewerFormatError
from getaway_events.invisible import visible
from getaway_events.log import (
    UNREADABLE,
    Head,
    NoSuchEncounterError,
    Store,
    StoreAwayError,
    StoreDamagedError,
)
from getaway_events.wire.http import Listed, Origin
from getaway_server.access import tokens
from getaway_server.access.addresses import link_url
from getaway_server.history.copies import COPIED
from getaway_server.history.summary import EMPTY, Summary
from getaway_server.room.damage import DAMAGED, DamagedEncounterError, mark_damaged
from getaway_server.room.log import SLICE, load, load_secret, read_commit

_SUMMARY: Final = "summary"  # its name among an encounter's values


async def list_encounters(store: Store, base: str) -> list[Listed]:
    """List the encounters, the last played or made first. `base` is their links' address."""
    rows = []
    for encounter in await store.encounters():
        with suppress(NoSuchEncounterError):  # deleted meanwhile
            rows.append(await listed(store, encounter, base))
    return sorted(rows, key=lambda row: -max(row.played, row.origin.at if row.origin else 0))


async def listed(store: Store, encounter: str, base: str) -> Listed:
    """Return an encounter's row. One that will not open has one too, so that it can be deleted."""
    values = await _values(store, encounter)
    known = _noted(values)
    summary, all_read = await _bring_up_to_date(store, encounter, known)
    damage = ""
    if not all_read or DAMAGED in values or tokens.SECRET not in values:
        damage = await _damage(store, encounter)
        await mark_damaged(store, encounter, damaged=bool(damage))
    if all_read and summary != known:
        note = msgspec.json.encode(summary).decode()
        with suppress(StoreAwayError):  # a full store must be listed, to delete something from it
            await store.swap(encounter, _SUMMARY, values.get(_SUMMARY), note)
    secret, gm = values.get(tokens.SECRET), tokens.link_identity(summary.roster, "gm")
    title, progress = summary.roster.title or summary.title, summary.progress_at(summary.seq)
    return Listed(
        id=encounter,
        title=visible(title) or ("" if all_read else "Cannot be read by this Getaway"),
        ruleset=summary.ruleset,
        played=summary.played,
        archived=summary.roster.archived,
        link=link_url(base, encounter, "gm", tokens.token(secret, gm)) if secret else "",
        damage=damage,
        origin=_origin(values, summary),
        players=tuple(map(visible, summary.players.values())),
        session=progress.session,
        scene=progress.scene,
        scene_title=visible(progress.title),
        started=progress.started,
        round=progress.round,
        outcome=progress.outcome,
    )


async def recognise_unloaded(store: Store, encounter: str, token: str) -> tokens.Identity | None:
    """Return which link of an encounter a token belongs to, without folding the log.

    Commits after a damaged one count too, so that a link which they replace stays withdrawn.
    """
    values = await _values(store, encounter)
    summary, _ = await _bring_up_to_date(store, encounter, _noted(values))
    secret = values.get(tokens.SECRET)
    return tokens.recognise(secret, summary.roster, token) if secret else None


async def _values(store: Store, encounter: str) -> dict[str, str]:
    try:
        return await store.values(encounter)
    except StoreDamagedError:
        return {}


def _noted(values: dict[str, str]) -> Summary:
    try:
        return msgspec.json.decode(values.get(_SUMMARY, "{}"), type=Summary)
    except msgspec.DecodeError:
        return EMPTY


async def _damage(store: Store, encounter: str) -> str:
    """Load the encounter, and return what is damaged in it, if anything is."""
    try:
        with suppress(NewerFormatError):
            await load(store, encounter)
        await load_secret(store, encounter)
    except DamagedEncounterError as damage:
        return str(damage)
    return ""


async def _bring_up_to_date(store: Store, encounter: str, summary: Summary) -> tuple[Summary, bool]:
    """Return the summary of all that can be read, and whether that was every new commit."""
    all_read = True
    try:
        last = await store.read(encounter, summary.seq - 1, 1) if summary.seq else []
        if [Head.at(summary.seq, entry).digest for entry in last] != [summary.digest]:
            summary = EMPTY
        while entries := await store.read(encounter, summary.seq, SLICE):
            for seq, entry in enumerate(entries, summary.seq + 1):
                try:
                    summary = summary.after(read_commit(entry, seq))
                except (ValueError, RecursionError):
                    all_read = False
            summary = replace(summary, seq=seq, digest=Head.at(seq, entries[-1]).digest)
            if set(entries) == {UNREADABLE}:  # A damaged seq can make a gap that has no end.
                break
    except StoreDamagedError:
        all_read = False
    return summary, all_read


def _origin(values: dict[str, str], summary: Summary) -> Origin | None:
    with suppress(msgspec.DecodeError):
        origin = msgspec.json.decode(values.get(COPIED, ""), type=Origin)
        return replace(origin, title=visible(origin.title))
    return Origin(how="scenario", at=summary.opened) if summary.opened else None
