"""Creates encounters that begin with another's commits: imports and forks."""

from typing import Final

from msgspec.structs import replace

from getaway_events.commit import FORMAT, Commit, encode_commit
from getaway_events.log import NoSuchEncounterError, Store
from getaway_events.table import SeatsCleared
from getaway_projections.timeline import Moment, Timeline
from getaway_rules.steps import RefusedError
from getaway_server.room.log import create_log
from getaway_server.scheduling import paced

MAX_FORKS: Final = 100  # of one encounter, the forks of its forks included

# The keys of these records among an encounter's stored values.
_FORKS: Final = "forks"
_ORIGIN: Final = "origin"


async def store_copy(store: Store, timeline: Timeline, last: Moment, now: float) -> str:
    """Store the commits up to `last` as a new encounter with no seats, and return its id.

    Each commit keeps its seq. A future time is cut to `now`, since delayed spectators would
    otherwise wait for it.
    """
    commits = (timeline[seq].commit for seq in range(1, last.seq + 1))
    payloads = [encode_commit(replace(c, at=min(max(c.at, 0), now))) async for c in paced(commits)]
    if last.roster.after(cleared := SeatsCleared()) != last.roster:
        commit = Commit(
            format=FORMAT, seq=last.seq + 1, id="", by="host", at=now, events=(cleared,)
        )
        payloads.append(encode_commit(commit))
    return await create_log(store, payloads)


async def fork(store: Store, encounter: str, timeline: Timeline, at: Moment, now: float) -> str:
    """Copy an encounter up to a moment. Forks are limited, since they need no host key."""
    origin = await _origin(store, encounter)
    await _forks(store, origin)
    new = await store_copy(store, timeline, at, now)
    try:
        await store.swap(new, _ORIGIN, None, origin)
        while True:
            noted, forks = await _forks(store, origin)
            if await store.swap(origin, _FORKS, noted, " ".join([*forks, new])):
                return new
    except (RefusedError, NoSuchEncounterError):  # another request got there meanwhile
        await store.delete(new)
        raise


async def _origin(store: Store, encounter: str) -> str:
    origin = (await store.values(encounter)).get(_ORIGIN, encounter)
    return origin if await _exists(store, origin) else encounter


async def _forks(store: Store, origin: str) -> tuple[str | None, list[str]]:
    """Return the stored list of forks, raw and parsed. Refuse if there is no room for another."""
    noted = (await store.values(origin)).get(_FORKS)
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
