"""The short chase (AS-21 to AS-24): one round, one stunt by whoever is losing, and its match."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_events.event import EVERYONE
from getaway_events.scene import RoundBegan, Track
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.forms import as_form
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Offer, Rule

from ..conditions import FALLEN, WIPED_OUT, remaining, unhidden
from ..paces import SPRINT, metres
from ..pools import Test, eased
from ..round import budget
from ..round.fray import score
from ..round.movement import go_faster_offers
from ..round.turns import roll_initiative
from ..settings import OUTCOMES, Chase
from ..sheets import Switches
from ..staging import lay
from ..teamwork import assist_offers
from . import leads
from .leads import CAUGHT, ESCAPED, LEADS, is_after, pursuers, set_lead
from .stunts import DRIVING, ask_driver, attempt, driver_of, match_offers, stunt_offer

_FALLS_BY: Final = 2
_STANDING: Final = "standing"  # a mark: the last narration of whether this pursuer is gaining


def _is_quicker(game: Game, quarry: str, pursuer: str) -> bool:
    return score(game, driver_of(game, pursuer)) > score(game, driver_of(game, quarry))


def _is_gaining(game: Game, quarry: str, pursuer: str) -> bool:
    return _is_quicker(game, quarry, pursuer) or metres(game, pursuer) > metres(game, quarry)


def contest(game: Game, quarry: str) -> tuple[str, list[str]]:
    """Return the party that is losing, and the parties that it is losing to.

    The quarry must first deal with all the pursuers who are gaining on it.
    """
    after = pursuers(game, quarry)
    gaining = [pursuer for pursuer in after if _is_gaining(game, quarry, pursuer)]
    return (quarry, gaining) if gaining else (after[0], [quarry])


def stunt_test(game: Game, party: str, threshold: int | None = None) -> Test:
    """Return a party's test for a stunt, or for a match if a threshold is given."""
    what = "match" if threshold else "stunt"
    traits = DRIVING if party in game.vehicles else ("agility", "athletics")
    return Test(driver_of(game, party), what, traits, threshold=threshold, wipes_out=_FALLS_BY)


def _skills(test: Test) -> tuple[str, str]:
    return test.traits[1], "stealth"


def offers(game: Game) -> Iterator[Offer]:
    for quarry in leads.fleeing(game):
        loser, winners = contest(game, quarry)
        test = stunt_test(game, loser)
        name, fleeing = test.name, loser == quarry
        says = f"{name} {'makes a break for it' if fleeing else 'goes all out to catch up'}"
        rule = partial(_stunt, loser, winners, test)
        stunt = Offer("stunt", "Try a stunt", name, rule, usual=True, cite="AS-22", says=says)
        yield stunt_offer(game, test, stunt, (), _skills(test))
        label = "No stunt: be caught" if fleeing else f"No stunt: let {quarry} go"
        rule, says = partial(_decline, loser, winners), f"{name} tries no stunt"
        yield Offer("decline", label, name, rule, passes=True, cite="AS-21", says=says)
        speed_matters = not (fleeing and all(_is_quicker(game, quarry, p) for p in winners))
        if loser == name and speed_matters and budget.left(game, name) >= budget.COMPLEX:
            yield from go_faster_offers(game, name, SPRINT)
        for party in (loser, *winners):
            yield from assist_offers(game, party, DRIVING)


def _pair(game: Game, one: str, other: str) -> tuple[str, str]:
    return (one, other) if game.actor(one).side == "quarry" else (other, one)


def _beats(context: Context, winner: str, loser: str) -> Rule[None]:
    with suppress(GoneError):
        quarry, pursuer = _pair(context.game, winner, loser)
        if is_after(context.game, quarry, pursuer):
            yield from set_lead(context, quarry, pursuer, ESCAPED if winner == quarry else CAUGHT)


def _decline(loser: str, winners: list[str], context: Context, values: Values) -> Rule[None]:
    for winner in winners:
        yield from _beats(context, winner, loser)


def _stunt(
    party: str, rivals: list[str], test: Test, context: Context, values: Values
) -> Rule[None]:
    threshold = values["threshold"]
    yield from budget.spend(context, test.name, budget.SIMPLE)
    lowered_by = threshold - eased(context.game, test.chosen(values)).needed
    hits = yield from attempt(context, test.chosen(values))
    if hits < threshold:
        yield from _stumble(context, party, threshold - hits)
        return (yield from _decline(party, rivals, context, values))
    by_hits = as_form(context.game.options, Switches).match_hits
    needed = max(threshold, hits - lowered_by) if by_hits else threshold
    matched = []  # a catch ends the chase, so it waits until all have answered
    for rival in rivals:
        with suppress(GoneError):
            if (yield from _match(context, rival, party, needed)):
                matched.append(rival)
            else:
                yield from _beats(context, party, rival)
    yield from _decline(party, matched, context, values)


def _match(context: Context, party: str, rival: str, needed: int) -> Rule[bool]:
    def options(game: Game) -> list[Offer]:
        quarry, pursuer = _pair(game, party, rival)
        if not is_after(game, quarry, pursuer):
            return []
        test = stunt_test(game, party, needed)
        price = "be caught" if party == quarry else f"let {quarry} go"
        return match_offers(game, test, "AS-23", price, skills=_skills(test))

    answer = yield from ask_driver(context, party, "match", "to match the stunt", options)
    if answer.action == "concede":
        return False
    test = stunt_test(context.game, party, needed).chosen(answer.values)
    hits = yield from attempt(context, test)
    if hits <= needed:
        yield from budget.spend(context, test.name, budget.SIMPLE)
    if hits >= needed:
        cost = "a Simple Action" if hits == needed else "only a Free Action"
        yield happen.narrate(context.game, f"The match costs {test.name} {cost}", test.name)
    yield from _stumble(context, party, needed - hits)
    return hits >= needed


def _stumble(context: Context, party: str, missed_by: int) -> Rule[None]:
    if missed_by >= _FALLS_BY:
        mishap = WIPED_OUT if party in context.game.vehicles else FALLEN
        yield from happen.condition(context.game, party, mishap, on=True)


def advance(context: Context) -> Rule[None]:
    game, slots = context.game, context.game.initiative.slots
    if not game.initiative.round:
        yield RoundBegan(1, audience=EVERYONE)
    elif (yield from leads.pick_quarries(context, remaining(game, "quarry"))):
        return
    elif unrolled := [n for n in unhidden(game) if game.in_play(n) and n not in slots]:
        yield from roll_initiative(context, unrolled)
    else:
        yield from _tell_standings(context)


def _tell_standings(context: Context) -> Rule[None]:
    game = context.game
    for quarry in leads.fleeing(game):
        for pursuer in pursuers(game, quarry):
            text = f"{quarry} is getting away: {pursuer} is neither quicker nor faster"
            if _is_gaining(game, quarry, pursuer):
                how = "the higher score" if _is_quicker(game, quarry, pursuer) else "more speed"
                text = f"{pursuer} is catching {quarry}, with {how}"
            if game.mark(pursuer, _STANDING) != text:
                yield from happen.mark(context.game, pursuer, _STANDING, text)
                yield happen.narrate(game, text, quarry, pursuer)


SCENE: Final = SceneKind(
    label="Short chase",
    settings=Chase,
    outcomes=OUTCOMES,
    offers=offers,
    outcome=leads.outcome,
    set_up=lambda context: lay(context, Track("leads", LEADS)),
    judge=leads.judge,
    advance=advance,
)
