"""Powers that last: putting one on its recipient, and taking it off (SW-44).

A power is one effect on its recipient's card. Its `parts` do the work, its `source` is the caster,
its `amount` is 2 after a raise and otherwise 1, and `of` holds the power's name and its subject.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec.structs import replace

from getaway_events.effects import Effect, EffectsChanged
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.effects.vocabulary import SUBJECT, squash
from getaway_rules.marks import marked
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule

from .. import stats
from ..conditions import has, tire
from ..sheets import person
from ..traits import title
from ..vocabulary import roll_word
from .definitions import Power, all_powers

POWER: Final = "power"  # the kind of such an effect
ASLEEP: Final = "asleep"  # a mark on somebody who is Incapacitated only by a power


class Active(NamedTuple):
    bearer: str
    effect: Effect


@per_cast
def active_powers(game: Game) -> list[Active]:
    actors = (*game.characters.values(), *game.vehicles.values())
    return [Active(a.name, e) for a in actors if a.effects for e in a.effects if e.kind == POWER]


def cast_by(game: Game, caster: str) -> list[Active]:
    return [each for each in active_powers(game) if each.effect.source == caster]


def power_of(game: Game, effect: Effect) -> Power | None:
    """Return the definition of an active power, unless it is one that is not listed."""
    return all_powers(game).get(squash(effect.of[0]))


def is_sleep(game: Game, effect: Effect) -> bool:
    power = power_of(game, effect) if effect.kind == POWER else None
    return power is not None and power.form.rule == "sleep"


def _filled(effect: Effect, power: Power, subject: str) -> Effect:
    word = roll_word(subject) if power.form.subject == "trait" else subject

    def fill(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(word if w == SUBJECT else w.replace(SUBJECT, squash(subject)) for w in words)

    return replace(effect, rolls=fill(effect.rolls), when=fill(effect.when))


def _with_what_follows(game: Game, name: str, effect: Effect, trait: str) -> Iterator[Effect]:
    """Yield a step of a trait, together with what it does to Parry or Toughness.

    The first step up from unskilled gives a d4, so it cancels the penalty and raises no die.
    """
    sheet = person(game, name)
    was, steps, unskilled = sheet.die(trait), effect.amount, sheet.is_unskilled(trait)
    if unskilled and steps > 0:
        yield replace(effect, kind="ignore", amount=-was.bonus, of=("unskilled",))
        steps -= 1
    if steps:
        yield replace(effect, amount=steps)
    gain = was.stepped(steps).half - (0 if unskilled and effect.amount > 0 else was.half)
    follows = {"vigor": "toughness"}
    if sheet.parry is not None or unskilled:  # otherwise Parry is worked out from the stepped die
        follows["fighting"] = "parry"
    if gain and trait in follows:
        yield Effect(name=effect.name, kind="number", amount=gain, of=(follows[trait],))


def as_effect(game: Game, bearer: str, power: Power, subject: str, *, raised: bool) -> Effect:
    """Return the effect for somebody's card, with no caster and no duration yet."""
    text, effects, _ = power.outcome(raised=raised)
    parts = [_filled(effect, power, subject) for effect in effects]
    if power.form.subject == "trait" and bearer in game.characters:
        parts = [
            each
            for part in parts
            for each in (
                _with_what_follows(game, bearer, part, subject) if part.kind == "step" else [part]
            )
        ]
    mentions = any(SUBJECT in word for effect in effects for word in (*effect.rolls, *effect.when))
    named = title(subject) if power.form.subject == "trait" else subject
    if power.form.shake_off:
        text += f", until it is shaken off with {title(power.form.shake_off)}"
    return Effect(
        name=f"{power.name} ({named})" if mentions else power.name,
        kind=POWER,
        amount=1 + raised,
        # Casting it again with another option replaces it. With another trait or weapon, it adds.
        of=(power.name, subject if power.form.subject else ""),
        parts=tuple(parts),
        text=text or "in effect",
    )


def put_on(context: Context, bearer: str, effect: Effect) -> Rule[None]:
    """Put a power on somebody. If they have it, the better result takes the new duration."""
    had = [e for e in context.game.actor(bearer).effects if e.kind == POWER and e.of == effect.of]
    best = max([effect, *had], key=lambda each: each.amount)
    yield from lifetime.remove(context.game, bearer, had.__contains__)
    yield lifetime.give(context.game, bearer, with_timing_of(effect, best))


def with_timing_of(model: Effect, effect: Effect) -> Effect:
    """Return the effect with the caster and the duration of another."""
    return replace(effect, id=model.id, source=model.source, left=model.left, lasts=model.lasts)


def update(context: Context, active: Active, new: Effect) -> Rule[None]:
    game, bearer = context.game, active.bearer
    effects = tuple(new if each == active.effect else each for each in game.actor(bearer).effects)
    yield EffectsChanged(bearer, effects, audience=game.knowing(bearer))


def end(context: Context, ending: list[Active], why: str) -> Rule[None]:
    for bearer, effect in ending:
        if context.game.has(bearer):
            yield from lifetime.remove(context.game, bearer, effect.__eq__, why)
            if is_sleep(context.game, effect):
                yield from wake(context, bearer)


def backlash(context: Context, caster: str) -> Rule[None]:
    yield happen.narrate(context.game, f"{caster} suffers Backlash", caster)
    yield from tire(context, caster, "Backlash")
    yield from end(context, cast_by(context.game, caster), "Backlash")


def fall_asleep(context: Context, name: str) -> Rule[None]:
    yield happen.narrate(context.game, f"{name} falls asleep", name)
    yield from happen.mark(context.game, name, ASLEEP, True)
    yield from happen.condition(context.game, name, INCAPACITATED, on=True)


def wake(context: Context, name: str) -> Rule[None]:
    game = context.game
    yield from happen.mark(game, name, ASLEEP, None)
    if name in game.characters and game.characters[name].wounds <= stats.wounds_borne(game, name):
        yield from happen.condition(game, name, INCAPACITATED, on=False, why="awake")


def end_orphans(context: Context) -> Rule[None]:
    """End the powers of casters who are down or gone, and match sleep to the GM's corrections."""
    game = context.game
    if not (active := active_powers(game)) and not marked(game, ASLEEP):
        return
    fallen = [
        each
        for each in active
        if each.effect.source not in game.characters or has(game, each.effect.source, INCAPACITATED)
    ]
    yield from end(context, fallen, "its caster is out")
    asleep = [each for each in active if each not in fallen and is_sleep(game, each.effect)]
    yield from end(context, [a for a in asleep if not has(game, a.bearer, INCAPACITATED)], "awake")
    sleepers = [each.bearer for each in asleep]
    for name in context.game.characters:
        if name in sleepers and has(context.game, name, INCAPACITATED):
            yield from happen.mark(context.game, name, ASLEEP, True)  # a new scene has no marks
        elif context.game.mark(name, ASLEEP):
            yield from wake(context, name)
