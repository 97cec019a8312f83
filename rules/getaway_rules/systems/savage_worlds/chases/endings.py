"""How parties drop out of a chase or a race, and how that decides the scene (SH-15)."""

from typing import Final

from getaway_projections.game import INCAPACITATED, WON, Game
from getaway_rules import happen
from getaway_rules.steps import Context, Offer, RefusedError, Rule

from .. import turns
from ..harm.crashes import WRECKED
from ..parties import able, driver, is_race, kind, mover, running
from ..turns import UNMANNED

ESCAPED: Final = "escaped"
RIDERLESS: Final = "riderless"
ABANDONED: Final = "abandoned"  # a vehicle that nobody got back into after a fight
CALLED_OFF: Final = "called-off"  # the outcome when nobody is left to escape or to win
CHASE_OUTCOMES: Final = (ESCAPED, "caught", "mixed", CALLED_OFF)
RACE_OUTCOMES: Final = (WON, CALLED_OFF)
_FOLLOWING_FROM_DAMAGE: Final = (WRECKED, INCAPACITATED, RIDERLESS, UNMANNED)


def disabled(game: Game, party: str) -> str | None:
    """Return the fate of a party that cannot go on, or None if it can."""
    if party in game.characters:
        return None if driver(game, party) else INCAPACITATED
    vehicle = game.vehicles[party]
    if vehicle.wrecked:
        return WRECKED
    if INCAPACITATED in vehicle.conditions:  # a mount that Fatigue has worn out
        return INCAPACITATED
    if driver(game, party):
        return None
    crew = able(game, party)
    if kind(game, party) == "mount" and not game.members(party):
        return RIDERLESS
    if vehicle.side == "quarry" and not is_race(game):
        manned = any(game.characters[n].side == "quarry" for n in crew)
        return None if manned or not game.scene.started else UNMANNED
    # Any other vehicle runs on until its card comes up (SH-18).
    return UNMANNED if not crew and game.scene.fates.get(party) == UNMANNED else None


def judge_damage(context: Context) -> Rule[None]:
    """Put out the parties that cannot go on, and bring back those whom the GM has mended."""
    game = context.game
    for party in game.parties():
        if game.scene.fates.get(party) in (None, *_FOLLOWING_FROM_DAMAGE):
            yield from happen.fate(game, party, disabled(game, party))


def require_fit(game: Game, party: str) -> None:
    """Refuse to bring back a party that `judge_damage` would put out again."""
    if cause := disabled(game, party):
        raise RefusedError(f"{party} is {cause}. Set its Wounds or its crew to bring it back.")


def quit_offer(game: Game, name: str) -> Offer:
    """Return a driver's offer to take their party out of the scene."""
    party = game.party_of(name)
    if game.actor(party).side == "quarry" and not is_race(game):
        action, label, fate = "surrender", "Surrender", "surrendered"
        says = f"{name} surrenders"
    else:
        action, label, fate = "give-up", "Give up", "gave-up"
        says = f"{name} gives up"
    cost = f"This takes {party} out of the scene."
    return Offer(
        action,
        label,
        name,
        lambda t, _: happen.fate(t.game, party, fate),
        cite="SH-15",
        confirm=cost,
        says=says,
    )


def chase_outcome(game: Game) -> str | None:
    """Return the outcome once every quarry is out. One left empty does not make it `mixed`."""
    fates = {game.scene.fates.get(quarry) for quarry in game.parties("quarry")}
    if None in fates:
        return None
    if not fates:
        return CALLED_OFF
    if ESCAPED not in fates:
        return "caught"
    return "mixed" if fates - {ESCAPED, RIDERLESS, ABANDONED} else ESCAPED


def _leader(game: Game) -> str:
    """Return the racer who is farthest ahead. A tie goes to the higher Action Card."""

    def standing(party: str) -> tuple[int, int]:
        slot = game.initiative.slots.get(mover(game, party))
        return game.scene.places[party], slot.rank if slot else -1

    return max(running(game), key=standing)


def judge_race(context: Context, finish: int) -> Rule[None]:
    """Give the race to whoever has reached the place `finish`, or is the last one left."""
    game, racers = context.game, running(context.game)
    if not game.scene.started or not racers or WON in game.scene.fates.values():
        return
    if game.scene.places[_leader(game)] >= finish:
        yield from happen.fate(game, _leader(game), WON)
    elif len(racers) == 1 and set(game.scene.fates.values()) - {RIDERLESS}:
        yield from happen.fate(game, racers[0], WON, "the last one left")


def is_time_up(game: Game, round_limit: int | None) -> bool:
    is_last_round = round_limit is not None and game.initiative.round >= round_limit
    return is_last_round and turns.is_round_over(game)


def award_on_time(context: Context) -> Rule[None]:
    game = context.game
    return happen.fate(game, _leader(game), WON, "in the lead after the last round")


def race_outcome(game: Game) -> str | None:
    if WON in game.scene.fates.values():
        return WON
    return None if running(game) else CALLED_OFF
