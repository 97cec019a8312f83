"""Keeps one encounter's log folded in memory, and in step with the store."""

import asyncio
import re
import secrets
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from getaway_events.checksum import with_checksum
from getaway_events.commit import (
    FORMAT,
    Commit,
    Event,
    NewerFormatError,
    command_key,
    decode_commit,
    encode_commit,
)
from getaway_events.log import Entry, Head, Store, StoreAwayError, StoreDamagedError
from getaway_projections.timeline import Moment, Timeline
from getaway_server.access.tokens import SECRET
from getaway_server.room.damage import DamagedEncounterError
from getaway_server.scheduling import paced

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
        try:
            entries = await self._store.read(self._encounter, max(known - 1, 0), most)
        except StoreDamagedError as error:
            raise self._damage() from error
        # Read on to the command's last commit, so that half of a fix is never shown.
        if len(entries) == most and (remaining := _REMAINING.match(entries[-1].key)):
            return await self.read_more(most + int(remaining[1]))
        if known and entries[:1] != [self._last]:
            raise LostTailError("The store has lost commits that it had")
        for entry in entries[1:] if known else entries:
            try:
                moment = self.timeline.append(read_commit(entry, self.timeline.head.seq + 1))
            except NewerFormatError:
                raise
            except Exception as error:  # The folds trust their log, and can raise anything.
                raise self._damage() from error
            self._seqs[entry.key], self._last = moment.seq, entry
        if not self.timeline.head.seq:
            raise self._damage()
        return len(entries) == most

    def _damage(self) -> DamagedEncounterError:
        """Return the error for damage just after the head, with only whole commands as good."""
        whole = (seq for key, seq in reversed(self._seqs.items()) if not _REMAINING.match(key))
        good = self.timeline.until(next(whole, 0))
        return DamagedEncounterError.at_commit(self._encounter, self.timeline.head.seq + 1, good)

    def draft(
        self, by: str, command_id: str, at: float, batches: Sequence[Sequence[Event]]
    ) -> list[Draft]:
        """Make a commit of each batch of events, to follow the head, without storing any.

        Only the last has the command's own key, so a repeated command is answered with its seq.
        Each is folded from its encoded form, so nothing is stored that could not be loaded again.
        """
        last, drafts = self.timeline.head, []
        for remaining, events in zip(range(len(batches) - 1, -1, -1), batches, strict=True):
            commit = Commit(
                format=FORMAT, seq=last.seq + 1, id=command_id, by=by, at=at, events=tuple(events)
            )
            key = f"{remaining}+{commit.key}" if remaining else commit.key
            entry = Entry(key, with_checksum(encode_commit(commit)))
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


def read_commit(entry: Entry, seq: int) -> Commit:
    """Decode the entry that is stored at `seq`. Raises ValueError if it is damaged or too new."""
    commit = decode_commit(entry.payload)
    if commit.seq != seq:
        raise ValueError("it is out of place")
    return commit


async def load_secret(store: Store, encounter: str) -> str:
    """Return the secret from which an encounter's tokens are derived."""
    try:
        return (await store.values(encounter))[SECRET]
    except (StoreDamagedError, KeyError) as error:
        raise DamagedEncounterError.in_links(encounter) from error


async def load(store: Store, encounter: str) -> EncounterLog:
    """Read a whole log from the store, letting other tables run between slices."""
    log = EncounterLog(store, encounter)
    while await log.read_more():
        await asyncio.sleep(0)
    return log


async def create_log(store: Store, commits: Iterable[bytes], **values: str) -> str:
    """Store commits as a new encounter with a new secret and these values, and return its id.

    The commits get new keys, since a fork would otherwise take a new command for a repeated one.
    """
    encounter = secrets.token_hex(8)
    numbered = paced(enumerate(commits, 1))
    entries = [Entry(f"#{seq}", with_checksum(commit)) async for seq, commit in numbered]
    await store.create(encounter, entries, {**values, SECRET: secrets.token_urlsafe(32)})
    return encounter
