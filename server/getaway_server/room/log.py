"""Keeps one encounter's log folded in memory, and in step with the store."""

import asyncio
import re
import secrets
from collections.abc import Sequence
from typing import Final, NamedTuple

from getaway_events.commit import FORMAT, Commit, Event, command_key, decode_commit, encode_commit
from getaway_events.log import Entry, Head, Store, StoreAwayError
from getaway_projections.timeline import Moment, Timeline
from getaway_server.access.tokens import SECRET

SLICE: Final = 250  # commits to work on before other tables get a turn
_REMAINING: Final = re.compile(r"(\d+)\+")  # "2+" in a key: its command has two more commits


class LostTailError(StoreAwayError):
    """The store no longer holds the last commit that it gave out, as after a bad failover."""


class Draft(NamedTuple):
    """A commit that is ready to be stored, and the moment that it leads to."""

    entry: Entry
    moment: Moment


class EncounterLog:
    """Holds an encounter's timeline, and the seq of each command that has been stored."""

    def __init__(self, store: Store, encounter: str) -> None:
        self.timeline = Timeline()
        self._store = store
        self._encounter = encounter
        self._seqs: dict[str, int] = {}  # by command key
        self._last = Entry("", b"")

    def seq_of(self, by: str, command_id: str) -> int | None:
        return self._seqs.get(command_key(by, command_id))

    async def read_more(self, most: int = SLICE) -> bool:
        """Fold up to `most` more of the store's commits, and return whether others may follow."""
        known = self.timeline.head.seq
        entries = await self._store.read(self._encounter, max(known - 1, 0), most)
        # Read on to the command's last commit, so that half of a fix is never shown.
        if len(entries) == most and (remaining := _REMAINING.match(entries[-1].key)):
            return await self.read_more(most + int(remaining[1]))
        if known and entries[:1] != [self._last]:
            raise LostTailError("The store has lost commits that it had")
        for entry in entries[1:] if known else entries:
            self._seqs[entry.key] = self.timeline.append(decode_commit(entry.payload)).seq
            self._last = entry
        return len(entries) == most

    def draft(
        self, by: str, command_id: str, at: float, batches: Sequence[Sequence[Event]]
    ) -> list[Draft]:
        """Make a commit of each batch of events, to follow the head, without storing any.

        Only the last has the command's own key, so a repeated command is answered with its seq.
        Each is folded from its encoded form, so nothing is stored that could not be loaded again.
        """
        last, drafts = self.timeline.head, []
        at = max(at, last.commit.at)
        for remaining, events in zip(range(len(batches) - 1, -1, -1), batches, strict=True):
            commit = Commit(
                format=FORMAT, seq=last.seq + 1, id=command_id, by=by, at=at, events=tuple(events)
            )
            entry = Entry(
                f"{remaining}+{commit.key}" if remaining else commit.key, encode_commit(commit)
            )
            last = self.timeline.following(last, decode_commit(entry.payload))
            drafts.append(Draft(entry, last))
        return drafts

    async def append(self, drafts: list[Draft]) -> bool:
        """Store the drafts and add them to the timeline. Return False if another node was first."""
        head = Head.at(self.timeline.head.seq, self._last)
        if not await self._store.append(self._encounter, head, [entry for entry, _ in drafts]):
            return False
        for self._last, moment in drafts:
            self._seqs[self._last.key] = moment.seq
        self.timeline.extend([moment for _, moment in drafts])
        return True


async def load(store: Store, encounter: str) -> EncounterLog:
    """Read a whole log from the store, letting other tables run between slices."""
    log = EncounterLog(store, encounter)
    while await log.read_more():
        await asyncio.sleep(0)
    return log


async def create_log(store: Store, commits: Sequence[bytes]) -> str:
    """Store commits as a new encounter with a new secret, and return its id.

    The commits get new keys, since a fork would otherwise take a new command for a repeated one.
    """
    encounter = secrets.token_hex(8)
    entries = [Entry(f"#{seq}", commit) for seq, commit in enumerate(commits, 1)]
    await store.create(encounter, entries, {SECRET: secrets.token_urlsafe(32)})
    return encounter
