"""Rules that put actors on and off stage, and aboard: their secrecy, seats, sides and arrival."""

from typing import Final

from msgspec.structs import replace

from getaway_events import cast
from getaway_events.action import Values
from getaway_events.cast import Secrecy
from getaway_events.event import EVERYONE, GM_ONLY
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.forms import MAX_ITEMS
from getaway_rules.marks import forget, worded
from getaway_rules.ruleset import Ruleset
from getaway_rules.steps import Context, RefusedError, Rule

# A mark on a hidden party: the lead at which the GM has said that it will arrive.
PLANNED_LEAD: Final = "planned-lead"


def seat(game: Game, name: str, values: Values, why: str = "") -> Rule[None]:
    vehicle, drives = values["vehicle"] or None, values["seat"] == "driver"
    if vehicle and not happen.has_room(game, name, vehicle, drives=drives):
        raise RefusedError(f"A vehicle holds at most {MAX_ITEMS} passengers.", "vehicle")
    return happen.seat(game, name, vehicle, drives=drives, why=why)


def take_side(game: Game, name: str, side: cast.Side) -> Rule[None]:
    if (who := game.character(name)).side != side:
        yield cast.CharacterEdited(replace(who, side=side), audience=game.seeing(name))


def arrive(ruleset: Ruleset, context: Context, name: str, lead: str) -> Rule[None]:
    """Bring a party in at a lead, or else at the planned one. A hidden one keeps it for later."""
    game = context.game
    if name not in game.parties():
        if lead and name not in game.rides:
            yield from happen.mark(game, name, PLANNED_LEAD, lead)
        return
    driver = game.vehicles[name].driver if name in game.vehicles else None
    # Reveal the driver too, or the vehicle would arrive with nobody at its wheel.
    if driver and game.hidden(driver):
        secrecy: Secrecy = "open" if game.character(driver).player else "masked"
        yield from _change_secrecy(game, driver, secrecy)
    yield from happen.mark(game, name, PLANNED_LEAD, None)
    if lead := lead or worded(game, name, PLANNED_LEAD):
        yield from ruleset.scene(context.game).arrive(context, name, lead)


def reveal_or_hide(
    ruleset: Ruleset, context: Context, name: str, secrecy: Secrecy, lead: str = ""
) -> Rule[None]:
    was_hidden = context.game.hidden(name)
    yield from _change_secrecy(context.game, name, secrecy)
    if was_hidden or context.game.hidden(name):
        yield from arrive(ruleset, context, name, lead)


def _change_secrecy(game: Game, name: str, secrecy: Secrecy) -> Rule[None]:
    if secrecy != game.actor(name).secrecy:
        in_hidden_vehicle = name in game.rides and game.hidden(game.rides[name])
        seen = GM_ONLY if in_hidden_vehicle else EVERYONE
        yield cast.SecrecyChanged(name, secrecy, audience=seen, why=RULING)


def set_secrecy(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    return reveal_or_hide(ruleset, context, values["target"], values["secrecy"], values["lead"])


def set_crew(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    """Seat somebody. A GM's character on foot who joins the players' vehicle is usually an ally."""
    game, name, vehicle = context.game, values["target"], values["vehicle"]
    with_players = vehicle and any(game.character(n).player for n in game.vehicle(vehicle).crew)
    is_ally = with_players and not (name in game.rides or game.character(name).player)
    yield from seat(game, name, values, RULING)
    if vehicle and (values["side"] == "vehicle" or (is_ally and not values["side"])):
        yield from take_side(context.game, name, game.vehicle(vehicle).side)


def remove(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    game, name = context.game, values["target"]
    if name in game.vehicles and game.hidden(name):
        # Hide the crew, who would otherwise appear once their hidden vehicle is gone.
        for member in game.vehicle(name).crew:
            yield from _change_secrecy(context.game, member, "hidden")
    yield from forget(context, name, ruleset.naming_marks)
    yield cast.ActorRemoved(name, audience=game.seeing(name), why=RULING)
