"""The `Store` protocol, which every backend for the logs implements, with its types and errors."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha1
from typing import Final, Protocol, Self

from msgspec import Struct

# The most entries that count as a short read. A store may queue a longer read behind other bulk
# work, so a node that is only checking for new commits asks for this many.
GLANCE: Final = 10

Swaps = Mapping[str, tuple[bytes | None, bytes | None]]  # each id's old and new value, or None


class StoreAwayError(Exception):
    """The store did not answer. A write that ends this way may or may not have happened."""


class StoreFullError(StoreAwayError):
    """The store's disk took no more data, most likely because it has no room."""


class StoreDamagedError(StoreAwayError):
    """The store answers, but the part of it that this call needs is damaged."""


class UnsafeStoreError(Exception):
    """The store answers, but is set up so that it could lose an acknowledged write."""


class NoSuchEncounterError(LookupError):
    pass


class EncounterExistsError(ValueError):
    pass


class Entry(Struct, frozen=True):
    """A commit as a store sees it: an opaque payload under its command's key."""

    key: str
    payload: bytes


# Takes the place of an entry that is missing or unreadable, so that the later ones keep their seqs.
UNREADABLE: Final = Entry("", b"")


class Head(Struct, frozen=True):
    """Identifies the last entry of a log, for conditional appends.

    The seq and the key are not enough. If a store loses its last entries, a resent command or an
    autopilot's move can get the same seq and key with different dice. The digest tells them apart.
    """

    seq: int
    key: str
    digest: str  # of the payload; SHA-1, because Redis's Lua scripts have no other hash

    @classmethod
    def at(cls, seq: int, last: Entry) -> Self:
        return cls(seq, last.key, sha1(last.payload, usedforsecurity=False).hexdigest())


class Store(Protocol):
    """Stores one log for each encounter, and beside it named values that are never exported.

    Any call can raise StoreAwayError. If there is no such encounter, `read`, `head`, `values` and
    `swap` raise NoSuchEncounterError, `append` returns False, and `delete` does nothing.
    """

    async def create(
        self, encounter: str, entries: Sequence[Entry], values: dict[str, str]
    ) -> None:
        """Create a log with its values, atomically.

        It needs at least one entry and no key twice (ValueError), and never replaces another
        log (EncounterExistsError).
        """

    async def append(self, encounter: str, after: Head, entries: Sequence[Entry]) -> bool:
        """Durably add all of the entries and return True, or add none and return False.

        It returns False when the log does not end at `after`, or already holds one of the keys.
        """

    async def read(self, encounter: str, after: int, limit: int) -> list[Entry]:
        """Return up to `limit` entries, from seq `after + 1` on. A lost one is `UNREADABLE`."""

    async def head(self, encounter: str) -> Head: ...

    async def encounters(self) -> list[str]: ...

    async def delete(self, encounter: str) -> None: ...

    async def values(self, encounter: str) -> dict[str, str]: ...

    async def swap(self, encounter: str, name: str, old: str | None, new: str | None) -> bool:
        """Set a value (None deletes it) if it is still `old`, and return whether it was."""

    async def setting(self, name: str, default: str) -> str:
        """Return a store-wide setting. If it is not set yet, set it to `default` for all nodes."""

    async def library(self) -> dict[str, bytes]:
        """Return the items of the host's library by their ids. A lost one is empty."""

    async def swap_library(self, swaps: Swaps) -> bool:
        """Make all of the changes if each item still has its old value, and return whether so."""

    async def announce(self, encounter: str, node: str, presence: str, seconds: float) -> list[str]:
        """Store who is connected to this node for `seconds`, and return the other nodes' notes."""

    def watch(self, encounter: str, wake: Callable[[], None]) -> Callable[[], None]:
        """Call `wake` soon after another node changes the log or its values.

        Returns a function that stops the watching. Wake-ups can be lost or spurious, so a reader
        must also poll.
        """

    async def ping(self, encounter: str | None = None) -> None:
        """Raise unless the store would accept a write to this encounter, or with None to all."""

    async def close(self) -> None: ...


def in_order(found: Mapping[int, Entry], after: int, limit: int) -> list[Entry]:
    """Return the entries that a read has found by their seqs, with `UNREADABLE` in each gap."""
    last = min(max(found, default=after), after + limit)
    return [found.get(seq, UNREADABLE) for seq in range(after + 1, last + 1)]


def keys_differ(entries: Sequence[Entry]) -> bool:
    return len({entry.key for entry in entries}) == len(entries)


def check_new_log(entries: Sequence[Entry]) -> None:
    if not entries:
        raise ValueError("a log needs at least one commit")
    if not keys_differ(entries):
        raise ValueError("the log holds the same command twice")
