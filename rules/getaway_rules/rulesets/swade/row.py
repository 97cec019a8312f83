"""The row of Chase Cards, and where the parties stand on it (CH-1, CH-4).

The scene's track is the row itself. A party's place is the number of its card, from 1 at the rear.
"""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec.structs import replace

from getaway_events.event import EVERYONE
from getaway_events.scene import Hazard, Track, TrackLaid
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule, draw
from getaway_rules.systems.savage_worlds.cards import CARDS, JOKER
from getaway_rules.systems.savage_worlds.parties import kind, rivals

from .settings import settings

FACE_DOWN: Final = ""
CRITICAL_FAILURE: Final = "Critical Failure"
BUMPED: Final = "Bumped"
BUMPED_TWO: Final = "Bumped two"
_HAZARDS: Final = (  # CH-14
    Hazard("S", 0, CRITICAL_FAILURE),
    Hazard("H", 0, BUMPED),
    Hazard("D", -2, BUMPED),
    Hazard("C", -2, CRITICAL_FAILURE),
    Hazard(JOKER, 2, BUMPED_TWO),
)
_FIRST_DEAL: Final = 9
_NEW_ROW: Final = Track("cards", (FACE_DOWN,) * _FIRST_DEAL, hazards=_HAZARDS)


def row(game: Game) -> Track:
    return game.scene.track or _NEW_ROW


def lay_row(context: Context) -> Rule[None]:
    """Lay the first cards face down, since nothing can be drawn while a scene is being set.

    Parties that come from a fight have places already, and the row has to reach all of those.
    """
    places, finish = context.game.scene.places.values(), settings(context.game).finish
    shift = 1 - min([1, *places])
    cards = (FACE_DOWN,) * max([_FIRST_DEAL, *(place + shift for place in places)])
    track = replace(_NEW_ROW, labels=cards, length=finish and finish + shift)
    yield TrackLaid(track, shift, audience=EVERYONE)


def _deck_without(dealt: Sequence[str]) -> list[str]:
    """Return the cards left in the second deck. A row that has used it up goes on with another."""
    deck = [*CARDS, JOKER]
    decks = len(dealt) // len(deck) + 1
    return [card for card in CARDS for _ in range(deck.count(card) * decks - dealt.count(card))]


def turn_up(context: Context) -> Rule[None]:
    """Deal a card for each one that is face down."""
    track = row(context.game)
    if FACE_DOWN not in track.labels:
        return
    cards = list(track.labels)
    while FACE_DOWN in cards:
        cards[cards.index(FACE_DOWN)] = yield from draw(None, _deck_without([*filter(None, cards)]))
    yield TrackLaid(replace(track, labels=tuple(cards)), audience=EVERYONE)


def put(context: Context, parties: Iterable[str], to: int, why: str = "") -> Rule[None]:
    """Put parties on a card. Past either end the row grows, face down until `turn_up`.

    Cards are always numbered from 1, so growth at the rear raises every number, the finish's too.
    """
    track = row(context.game)
    rear, front = max(0, 1 - to), max(0, to - len(track.labels))
    if rear or front:
        cards = (FACE_DOWN,) * rear + track.labels + (FACE_DOWN,) * front
        grown = replace(track, labels=cards, length=track.length and track.length + rear)
        yield TrackLaid(grown, rear, audience=EVERYONE)
    for party in parties:
        yield from happen.move(context.game, party, to + rear, why)


def move(context: Context, parties: Iterable[str], to: int, why: str = "") -> Rule[None]:
    """Put parties on a card, and once the scene has started deal any cards that this adds."""
    yield from put(context, parties, to, why)
    if context.game.scene.started:
        yield from turn_up(context)


def place(game: Game, party: str) -> int:
    if party not in game.scene.places:
        raise GoneError(party)
    return game.scene.places[party]


def card_under(game: Game, party: str) -> str:
    return row(game).labels[place(game, party) - 1]


def hazard_under(game: Game, party: str) -> Hazard:
    return next(hazard for hazard in _HAZARDS if card_under(game, party).endswith(hazard.suit))


def to_nearest_rival(game: Game, party: str) -> int | None:
    """Return how many cards ahead the nearest rival is, or behind if negative. Ahead wins a tie."""
    gaps = (place(game, other) - place(game, party) for other in rivals(game, party))
    return min(gaps, key=lambda gap: (abs(gap), -gap), default=None)


@per_cast
def increment(game: Game) -> int:
    """Return the inches from one card to the next."""
    all_fly = game.sides and all(kind(game, party) == "plane" for party in game.sides)
    return settings(game).increment or (25 if all_fly else 5)


def inches(game: Game, party: str, other: str) -> float:
    return abs(place(game, party) - place(game, other)) * increment(game)
