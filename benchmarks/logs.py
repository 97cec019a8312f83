"""Long logs: one real chase, played over and over as new scenes, so that all of it is live."""

from functools import cache
from itertools import chain, count, cycle, islice

from getaway_events.commit import FORMAT, Commit, encode_commit
from getaway_events.table import Said
from getaway_events.wire.http import Created
from getaway_server.access import tokens
from getaway_server.catalogue import examples
from getaway_server.room.log import create_log
from tests.support.play import Play


@cache
def chase():
    """The first of the seeded plays of Ring Road that lasts 100 commits or more."""
    return next(play for play in map(_played_out, count()) if play.seq >= 100)


def _played_out(seed):
    play = Play(examples()["ring-road"], seed)
    while play.offers():
        play.take(min(play.offers(), key=lambda offer: (not offer.usual, not offer.passes)))
    return play


def _long_log(size):
    """Every size ends at the same point of the chase, so that the screens there are alike."""
    played = [chase().timeline[seq].commit.events for seq in range(1, chase().seq + 1)]
    again = [played[0][1:], *played[1:]]
    left = (size - len(played) // 2) % len(played)
    chats = [(Said(None, "Ready?"),)] * left
    events = chain([played[0]], chats, played[1:], islice(cycle(again), size - left - len(played)))
    return [
        encode_commit(
            Commit(format=FORMAT, seq=seq, id=f"{seq:032x}", by="gm", at=seq, events=some)
        )
        for seq, some in enumerate(events, 1)
    ]


async def stored(store, size):
    encounter = await create_log(store, _long_log(size))
    secret = (await store.values(encounter))[tokens.SECRET]
    roles = "gm", "player", "spectator"
    return Created(
        encounter, {role: tokens.token(secret, tokens.Identity(role)) for role in roles}, {}
    )
