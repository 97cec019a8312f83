"""The contract between Getaway and the place where its logs live."""

from collections.abc import Callable, Sequence
from hashlib import sha1
from typing import Final, Protocol, Self

from msgspec import Struct

GLANCE: Final = 10  # entries; a store may make a longer read queue behind other long ones


class StoreAwayError(Exception):
    """The store did not answer. A write that ends this way may or may not have happened."""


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


class Head(Struct, frozen=True):
    """The end of a log.

    Once a store has lost its tail, another commit can take the same seq, and even the same key:
    a command that is sent again, or the autopilot's move, is rolled anew. Hence the digest.
    """

    seq: int
    key: str
    digest: str  # SHA-1, which is the one that Redis's scripts have

    @classmethod
    def at(cls, seq: int, last: Entry) -> Self:
        return cls(seq, last.key, sha1(last.payload, usedforsecurity=False).hexdigest())


class Store(Protocol):
    """Logs, and beside each a few named values that must never be exported with it.

    Any call can raise StoreAwayError. Where there is no such encounter, `read`, `head`, `values`
    and `swap` raise NoSuchEncounterError, `append` says False, and `delete` has nothing to do.
    """

    async def create(
        self, encounter: str, entries: Sequence[Entry], values: dict[str, str]
    ) -> None:
        """Make a whole new log with its values, or leave nothing behind.

        It needs at least one entry and no key twice (ValueError), and never replaces another
        log (EncounterExistsError).
        """

    async def append(self, encounter: str, after: Head, entries: Sequence[Entry]) -> bool:
        """Durably add all of the entries and say True, or add none and say False.

        It says False when the log does not end at `after`, or already holds one of the keys.
        """

    async def read(self, encounter: str, after: int, limit: int) -> list[Entry]:
        """Up to `limit` entries, from seq `after + 1` on."""

    async def head(self, encounter: str) -> Head: ...

    async def encounters(self) -> list[str]: ...

    async def delete(self, encounter: str) -> None: ...

    async def values(self, encounter: str) -> dict[str, str]: ...

    async def swap(self, encounter: str, name: str, old: str | None, new: str | None) -> bool:
        """Set a value, or drop it with None, provided that it is still `old`."""

    async def setting(self, name: str, default: str) -> str:
        """A store-wide value. The first node to ask sets it to its `default`, for all nodes."""

    async def announce(self, encounter: str, node: str, presence: str, seconds: float) -> list[str]:
        """Note for a while who is connected to this node, and give the other nodes' notes."""

    def watch(self, encounter: str, wake: Callable[[], None]) -> Callable[[], None]:
        """Call `wake` soon after another node changes the log or its values; gives the way to stop.

        Wake-ups can be lost or spurious, so a reader also checks the head now and then.
        """

    async def ping(self, encounter: str | None = None) -> None:
        """Raise unless the store would take a write, to this encounter or else to any."""

    async def close(self) -> None: ...


def keys_differ(entries: Sequence[Entry]) -> bool:
    return len({entry.key for entry in entries}) == len(entries)


def check_new_log(entries: Sequence[Entry]) -> None:
    if not entries:
        raise ValueError("a log needs at least one commit")
    if not keys_differ(entries):
        raise ValueError("the log holds the same command twice")
