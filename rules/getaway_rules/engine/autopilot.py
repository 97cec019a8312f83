"""Finds whose choice it is, and what the autopilot would choose. Each ruleset gives the advice."""

from collections.abc import Sequence
from functools import partial

from getaway_projections.game import Game
from getaway_projections.viewer import GM, Viewer
from getaway_rules.ruleset import Move, Ruleset
from getaway_rules.steps import Offer


def awaited(offers: Sequence[Offer]) -> list[str | None]:
    """Return those whom the game waits for. Others may have offers too, such as to interrupt."""
    return list(dict.fromkeys(offer.actor for offer in offers if offer.passes))


def movers(offers: Sequence[Offer]) -> list[str | None]:
    """Return those who would usually act unasked, as a passenger assists, and then the awaited."""
    waited_for = awaited(offers)
    volunteers = (offer.actor for offer in offers if offer.usual and offer.actor not in waited_for)
    return [*dict.fromkeys(volunteers), *waited_for]


def choose(ruleset: Ruleset, game: Game, offers: Sequence[Offer], actor: str | None) -> Move:
    """Choose a move for one of the `movers`, knowing only what that character's player would."""
    own = [offer for offer in offers if offer.actor == actor]
    if not any(offer.passes for offer in own):
        own = [offer for offer in own if offer.usual]
    if len(own) == 1 and not own[0].fields:  # for real dice, no faces means the server rolls
        return own[0], {}
    viewer = GM if actor is None else Viewer("player", None, (actor,))
    return ruleset.advise(game, partial(viewer.knows, game), own)
