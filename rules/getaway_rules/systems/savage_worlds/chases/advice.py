"""The autopilot's judgements about ramming and boarding, which hold in every chase."""

from collections.abc import Sequence

from getaway_projections.game import Game
from getaway_rules.steps import Offer

from ..autopilot import targets_of
from ..parties import drives, is_machine
from ..stats import wounds_borne


def crossing(game: Game, offers: Sequence[Offer]) -> Offer | None:
    """Return the offer to cross over, for a pursuing passenger who can get aboard the quarry."""
    for offer in offers:
        if offer.action == "cross" and offer.actor and not drives(game, offer.actor):
            side = game.characters[offer.actor].side
            if side == "pursuer" != game.vehicles[targets_of(offer)[0]].side:
                return offer
    return None


def can_afford_a_ram(game: Game, party: str) -> bool:
    return is_machine(game, party) and game.vehicles[party].wounds < wounds_borne(game, party)
