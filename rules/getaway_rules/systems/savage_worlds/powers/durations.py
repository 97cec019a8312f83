"""How lasting powers run out: the countdown, renewing, shaking off and disruption (SW-44)."""

from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from getaway_projections.game import Game, GoneError
from getaway_projections.journal.rolls import count
from getaway_rules import happen
from getaway_rules.fields import flag
from getaway_rules.marks import listed, marked
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from ..abilities import rule
from ..checks import Plan, trait_check
from ..conditions import SHAKEN, has
from ..parties import STUNNED
from ..rolls import attempt
from ..setting import switches
from . import ongoing, points
from .ongoing import Active, active_powers, cast_by, power_of

_COUNTED: Final = "powers-counted"  # a mark: the last round by which a caster's powers ran down
_HARM: Final = "harm-while-casting"  # a mark: a caster's harm when disruption was last looked at


def duration(game: Game, caster: str, rounds: int) -> int:
    return rounds * 2 if rule(game, caster, "concentration") else rounds


def end_of_turn(context: Context, name: str) -> Rule[None]:
    """Let somebody shake off what is on them, and count down what they have cast."""
    game = context.game
    for bearer, effect in active_powers(game):
        if name in game.characters and game.in_play(name) and name == _roller(game, bearer):
            with suppress(GoneError):
                yield from _shake_off(context, name, Active(bearer, effect))
    yield from _count_down(context, name)


def end_of_round(context: Context) -> Rule[None]:
    """Count down for the casters whose turn did not end in this round, such as those on Hold."""
    if context.game.initiative.round:
        for caster in dict.fromkeys(each.effect.source for each in active_powers(context.game)):
            yield from _count_down(context, caster)


def _roller(game: Game, bearer: str) -> str | None:
    """Return who rolls to shake a power off. A mount has no traits, so its rider does."""
    return game.vehicles[bearer].driver if bearer in game.vehicles else bearer


def _shake_off(context: Context, name: str, active: Active) -> Rule[None]:
    effect, power = active.effect, power_of(context.game, active.effect)
    if power is None or power.form.shake_off is None:
        return
    plan = Plan(trait_check(context.game, name, power.form.shake_off, "resist-power"))
    result = yield from attempt(context, plan, "roll to shake off a power")
    if not result.success:
        return
    if power.form.in_stages and result.degrees < effect.amount:
        lesser = ongoing.as_effect(context.game, active.bearer, power, effect.of[1], raised=False)
        yield from ongoing.update(context, active, ongoing.with_timing_of(effect, lesser))
    else:
        yield from ongoing.end(context, [active], "shaken off")


def _count_down(context: Context, caster: str) -> Rule[None]:
    game = context.game
    timed = [each for each in cast_by(game, caster) if each.effect.left]
    if not timed or game.mark(caster, _COUNTED) == game.initiative.round:
        return
    yield from happen.mark(game, caster, _COUNTED, game.initiative.round)
    for active in timed:
        if active.effect.left > 1:
            yield from ongoing.update(
                context, active, replace(active.effect, left=active.effect.left - 1)
            )
    ending = [each for each in timed if each.effect.left == 1]
    renewed: list[Active] = []
    with suppress(GoneError):
        renewed = yield from _renew(context, caster, ending)
    yield from ongoing.end(context, [each for each in ending if each not in renewed], "it ran out")


def _renew(context: Context, caster: str, ending: list[Active]) -> Rule[list[Active]]:
    """Ask a caster which of the ending powers to keep up, and return those that were paid for."""

    def renewable(game: Game) -> dict[str, Active]:
        still = [a for a in ending if a in active_powers(game) and not game.hidden(a.bearer)]
        return {_label(game, each): each for each in still}

    def options(game: Game) -> list[Offer]:
        found, affordable = renewable(game), points.left(game, caster)
        them = "it" if len(found) == 1 else "them"
        offers = [Offer("decline", f"Let {them} end", caster, passes=True, cite="SW-44")]
        if paid := list(found)[:affordable]:
            label = f"Renew {', '.join(paid)} for {count(len(paid), 'Power Point')}"
            fields = tuple(flag(key, key, default=key in paid) for key in found if len(found) > 1)
            offers.append(Offer("renew", label, caster, fields=fields, usual=True, cite="SW-44"))
        return offers

    if not (ending and context.game.in_play(caster)) or len(options(context.game)) == 1:
        return []
    private = not context.game.is_open(caster)
    answer = yield from ask(Ask(caster, "renew", "to renew a power or not", options, private))
    if answer.action == "decline":
        return []
    game = context.game
    picked = [each for key, each in renewable(game).items() if answer.values.get(key, True)]
    renewed = picked[: points.left(game, caster)]
    yield from points.change(context, caster, -len(renewed), "renewing")
    for active in renewed:
        yield from ongoing.update(context, active, replace(active.effect, left=active.effect.lasts))
    return renewed


def _label(game: Game, active: Active) -> str:
    """Name a power and its recipient. A weapon is left out, since it may be its owner's secret."""
    effect, power = active.effect, power_of(game, active.effect)
    names_weapon = power is not None and power.form.subject == "weapon"
    alike = [each for each in game.actor(active.bearer).effects if each.of[:1] == effect.of[:1]]
    nth = f" {alike.index(effect) + 1}" if alike[1:] else ""
    return f"{effect.of[0] + nth if names_weapon else effect.name} on {active.bearer}"


def check_disruption(context: Context) -> Rule[None]:
    """Have each caster who has newly been Shaken, Stunned or Wounded roll to keep their powers."""
    game = context.game
    casters = dict.fromkeys(each.effect.source for each in active_powers(game))
    for name in marked(game, _HARM):
        if name not in casters:
            yield from happen.mark(game, name, _HARM, None)
    for caster in casters if casters and switches(game).disruption else ():
        harm = [each for each in (SHAKEN, STUNNED) if has(game, caster, each)]
        harm += [f"wound {n}" for n in range(game.characters[caster].wounds)]
        is_new = game.mark(caster, _HARM) is None
        is_worse = not is_new and not set(harm) <= set(listed(game, caster, _HARM))
        yield from happen.mark(context.game, caster, _HARM, tuple(harm))
        if is_worse and context.game.in_play(caster):
            plan = Plan(trait_check(context.game, caster, "smarts"))
            if not (yield from attempt(context, plan, "concentration")).success:
                yield from ongoing.end(context, cast_by(context.game, caster), "disrupted")
