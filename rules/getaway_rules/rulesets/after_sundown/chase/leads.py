"""Who chases whom and at what lead (AS-25, AS-33), and the fates that follow from it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Final

from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from ..conditions import WIPED_OUT, can_move, contenders, has, is_wrecked, remaining
from ..settings import Chase, settings

CAUGHT, NARROW, WIDE, ESCAPED = LEADS = ("caught", "narrow", "wide", "escaped")
RUNNING: Final = (NARROW, WIDE)
OUTRUN: Final = "outrun"
# The fates of those who have no part in a scene, and of those who rejoin after a short chase.
ELSEWHERE: Final = "elsewhere"
STILL_FIGHTING: Final = "still-fighting"
_BROKEN_DOWN: Final = ("wrecked", "stopped")  # fates that last only while their cause does
_SIGHTED: Final = "sighted"  # a mark: the pursuers have had their chance to pick this quarry


def quarry_of(game: Game, pursuer: str) -> str | None:
    return next((quarry for quarry, behind in game.scene.leads if behind == pursuer), None)


def lead_on(game: Game, pursuer: str) -> str | None:
    return next((lead for (_, behind), lead in game.scene.leads.items() if behind == pursuer), None)


def pursuers(game: Game, quarry: str, at: Sequence[str] = RUNNING) -> list[str]:
    """Return a quarry's pursuers that are at these leads and still in the scene, in cast order."""
    leads, fates = game.scene.leads, game.scene.fates
    after = (party for party in game.parties("pursuer") if leads.get((quarry, party)) in at)
    return [party for party in after if party not in fates]


def is_after(game: Game, quarry: str, pursuer: str) -> bool:
    fates = game.scene.fates
    running = game.scene.leads.get((quarry, pursuer)) in RUNNING
    return running and quarry not in fates and pursuer not in fates


def stepped(lead: str, quarrys: float, pursuers: float) -> str:
    """Return the lead moved one step in favour of the higher number. A tie leaves it."""
    return LEADS[LEADS.index(lead) + (quarrys > pursuers) - (quarrys < pursuers)]


def set_lead(context: Context, quarry: str, pursuer: str, lead: str, why: str = "") -> Rule[None]:
    """Set a pursuer's lead, dropping any other quarry. At `escaped`, the pursuer is out."""
    if (former := quarry_of(context.game, pursuer)) not in (None, quarry):
        yield from happen.lead(context.game, str(former), pursuer, None)
    yield from happen.lead(context.game, quarry, pursuer, lead, why)
    if lead == ESCAPED and context.game.scene.started and pursuer not in context.game.scene.fates:
        yield from happen.fate(context.game, pursuer, _how_lost(context.game, pursuer))


def _how_lost(game: Game, pursuer: str) -> str:
    if is_wrecked(game, pursuer):
        return "wrecked"
    if has(game, pursuer, WIPED_OUT):
        return WIPED_OUT
    return OUTRUN if can_move(game, pursuer) else "stopped"


def pair_up(context: Context, quarries: list[str], chasers: list[str], lead: str) -> Rule[None]:
    """Drop the leads of parties that are gone, and give each free pursuer a quarry.

    A pursuer takes the quarry that has the fewest after it, preferring one that can move.
    """
    kept = {
        pursuer: was for (_, pursuer), was in context.game.scene.leads.items() if was in RUNNING
    }
    for quarry, pursuer in context.game.scene.leads:
        if quarry not in quarries or pursuer not in chasers:
            yield from happen.lead(context.game, quarry, pursuer, None)
    for pursuer in chasers:
        game = context.game
        free = [quarry for quarry in quarries if quarry not in game.scene.fates]
        if free and pursuer not in game.scene.fates and quarry_of(game, pursuer) is None:
            quarry = min(free, key=partial(_pick_order, game))
            yield from happen.lead(game, quarry, pursuer, kept.get(pursuer, lead))


def _pick_order(game: Game, quarry: str) -> tuple[bool, int]:
    return not can_move(game, quarry), len(pursuers(game, quarry, LEADS))


def arrive(context: Context, party: str, lead: str) -> Rule[None]:
    game = context.game
    if game.actor(party).side == "quarry":
        yield from happen.mark(game, party, "arrives-at", lead)
    elif quarries := remaining(game, "quarry"):
        yield from set_lead(context, min(quarries, key=partial(_pick_order, game)), party, lead)


def judge_pursuers(context: Context) -> Rule[None]:
    for (quarry, pursuer), lead in context.game.scene.leads.items():
        game = context.game
        fate, able = game.scene.fates.get(pursuer), can_move(game, pursuer)
        if fate in _BROKEN_DOWN and able and quarry not in game.scene.fates:
            yield from happen.fate(game, pursuer, None)
            yield from set_lead(context, quarry, pursuer, NARROW)
        elif fate is None and (lead == ESCAPED or (lead in RUNNING and not able)):
            yield from set_lead(context, quarry, pursuer, ESCAPED)


def judge(context: Context) -> Rule[None]:
    game = context.game
    lead = settings(game, Chase).lead
    yield from pair_up(context, contenders(game, "quarry"), contenders(game, "pursuer"), lead)
    if not game.scene.started:
        return
    yield from judge_pursuers(context)
    for quarry in fleeing(context.game):
        if not can_move(context.game, quarry):
            for pursuer in pursuers(context.game, quarry):
                yield from set_lead(context, quarry, pursuer, CAUGHT, "it cannot go on")
        if pursuers(context.game, quarry, [CAUGHT]):
            yield from happen.fate(context.game, quarry, CAUGHT)
        elif not pursuers(context.game, quarry):
            yield from happen.fate(context.game, quarry, ESCAPED)


def fleeing(game: Game) -> list[str]:
    return [quarry for quarry in remaining(game, "quarry") if game.mark(quarry, _SIGHTED)]


def outcome(game: Game, lost: str = CAUGHT) -> str | None:
    if remaining(game, "quarry"):
        return None
    fates = {game.scene.fates[quarry] for quarry in contenders(game, "quarry")}
    away = {fate == ESCAPED for fate in fates - {ELSEWHERE, STILL_FIGHTING}}
    return "mixed" if len(away) == 2 else lost if away == {False} else ESCAPED


def pick_quarries(context: Context, quarries: list[str]) -> Rule[bool]:
    """Let each pursuer pick again when there is a new quarry, and return whether there was."""
    fresh = [quarry for quarry in quarries if not context.game.mark(quarry, _SIGHTED)]
    for pursuer in remaining(context.game, "pursuer") if fresh else ():
        with suppress(GoneError):
            if driver := context.game.driver(pursuer):
                options = partial(_quarry_options, pursuer, driver, quarries)
                answer = yield from ask(Ask(driver, "quarry", "to pick a quarry", options))
                if quarry := answer.values.get("target"):
                    lead = context.game.mark(quarry, "arrives-at") or lead_on(context.game, pursuer)
                    yield from set_lead(context, quarry, pursuer, str(lead))
    for quarry in fresh:
        yield from happen.mark(context.game, quarry, _SIGHTED, True)
    return bool(fresh)


def _quarry_options(pursuer: str, driver: str, quarries: list[str], game: Game) -> list[Offer]:
    present, left = quarry_of(game, pursuer), remaining(game, "quarry")
    others = [quarry for quarry in quarries if quarry != present and quarry in left]
    if not others or present is None or not is_after(game, present, pursuer):
        return []
    target = (choice("target", "Whom", others),)
    return [
        Offer("keep", f"Stay after {present}", driver, passes=True, usual=True, cite="AS-33"),
        Offer("pursue", "Go after somebody else", driver, fields=target, cite="AS-33"),
    ]
