"""Describes an encounter that cannot be opened, because part of what was stored is damaged."""

from contextlib import suppress
from typing import Final, Self

from getaway_events.log import NoSuchEncounterError, Store, StoreAwayError
from getaway_projections.timeline import Timeline

DAMAGED: Final = "damaged"  # the name of the value that marks such an encounter for the list
# Only the GM and the host are told more, since a commit's number would count the secret moves.
PUBLIC_REASON: Final = "Part of what the server stored for this encounter is damaged."


class DamagedEncounterError(ValueError):
    """Names the encounter and the damage, and holds the commits that come before the damage."""

    def __init__(self, encounter: str, cause: str, good: Timeline) -> None:
        super().__init__(f"Encounter {encounter} is damaged: {cause}.")
        self.encounter = encounter
        self.good = good

    @classmethod
    def at_commit(cls, encounter: str, seq: int, good: Timeline) -> Self:
        last = good.head.seq
        rest = f"The log is good up to commit {last}" if last else "No commit before it is left"
        return cls(encounter, f"commit {seq} cannot be read. {rest}", good)

    @classmethod
    def in_links(cls, encounter: str) -> Self:
        cause = "its links are lost. Save its log with `getaway export`, and import that"
        return cls(encounter, cause, Timeline())


async def mark_damaged(store: Store, encounter: str, *, damaged: bool = True) -> None:
    """Set or clear the mark, if the store allows. The list does not read old commits again."""
    old, new = (None, "yes") if damaged else ("yes", None)
    with suppress(StoreAwayError, NoSuchEncounterError):
        await store.swap(encounter, DAMAGED, old, new)
