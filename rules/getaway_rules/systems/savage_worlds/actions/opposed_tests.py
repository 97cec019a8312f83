"""Tests, which leave a foe Distracted or Vulnerable (SH-10), and the Edges that add to them."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.effects.vocabulary import ACTION, squash
from getaway_rules.fields import advanced, choice, flag, titled
from getaway_rules.steps import Ask, Context, Offer, Rule, ask

from .. import conditions, stats
from ..abilities import rule
from ..cards import UNTIL_A_JOKER
from ..checks import Check, Plan, at_word, trait_check, vulnerable
from ..conditions import DISTRACTED, SHAKEN, VULNERABLE
from ..parties import able, are_foes, beside, running
from ..rolls import Contest, contest_each
from ..traits import linked_attribute
from ..turns import use
from .feats import UNSTABLE, feat_check, skill_choice
from .turn import LIMITED, Turn, used

_EFFECT: Final = choice("effect", "To leave them", titled((DISTRACTED, VULNERABLE)))
_FEINT: Final = advanced(flag("feint", "Feint: Smarts resists a Fighting Test", default=True))
_CROWD: Final = flag("crowd", "Rabble-Rouser: Test the foes beside them too", default=True)
_SPOKEN: Final = ("intimidation", "taunt")
_IN_A_BLAST: Final = 3  # people in a medium blast (SW-23)
_PROVOKE: Final = "provoke"


def offers(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    if not (foes := [other for other in turn.foes if other in game.characters]):
        return
    extras = [_FEINT] if rule(game, name, "feint") else []
    extras += [_CROWD] if rule(game, name, "rabble-rouser") and LIMITED not in turn.used else []
    yield turn.roll(
        "test",
        "Test",
        "SH-10",
        _plan,
        _test,
        *(choice("target", "Whom", foes), skill_choice(game, name), _EFFECT, *extras, UNSTABLE),
        says=lambda values: f"{name} Tests {' and '.join(_targets(game, name, values))}",
    )


def _targets(game: Game, name: str, values: Values) -> list[str]:
    target = values["target"]
    if not (values.get("crowd") and values["skill"] in _SPOKEN):
        return [target]
    return [target, *(n for n in beside(game, target) if are_foes(game, name, n))][:_IN_A_BLAST]


def _resisting(game: Game, name: str, values: Values) -> Check:
    skill = values["skill"]
    attribute = "smarts" if skill == "fighting" and values.get("feint") else linked_attribute(skill)
    if skill == "athletics" and rule(game, name, "resist-with-strength"):
        attribute = max(attribute, "strength", key=lambda trait: stats.die(game, name, trait))
    check = trait_check(game, name, attribute, "resist", "resist-test")
    return check.plus(facts=[f"vs-{squash(skill)}"])


def _plan(game: Game, name: str, values: Values) -> Plan:
    check = feat_check(game, name, values["skill"], values, "test")
    first, *others = (
        Plan(check.plus(vulnerable(game, foe)).at(foe), defender=_resisting(game, foe, values))
        for foe in _targets(game, name, values)
    )
    caveat = f"the odds are those against {values['target']}" if others else ""
    return replace(first, others=tuple(others), one_die=True, caveat=caveat)


def _test(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    yield from use(context, name, *[LIMITED] * bool(plan.others))
    results = yield from contest_each(context, plan, "Test")
    for part, result in zip(plan.parts, results, strict=True):
        if part.check.against and context.game.has(part.check.against):
            yield from _settle(context, name, part.check.against, values, result)
    if any(result.won for result in results) and rule(context.game, name, "bolster"):
        yield from _bolster(context, name)


def _settle(context: Context, name: str, foe: str, values: Values, result: Contest) -> Rule[None]:
    if result.won:
        yield from conditions.gain(context, foe, values["effect"])
    if result.raises:
        yield from conditions.gain(context, foe, SHAKEN)
    if result.raises and values["skill"] == "taunt":
        yield from _provoke(context, name, foe)
    retort = rule(context.game, foe, "retort")
    if retort and result.defender_raises and values["skill"] in _SPOKEN:
        yield from conditions.gain(context, name, DISTRACTED)
        yield happen.confide(context.game, f"That is {foe}'s {retort.name}", foe)


def _provoke(context: Context, name: str, foe: str) -> Rule[None]:
    if not rule(context.game, name, _PROVOKE) or _PROVOKE in used(context.game, name):
        return
    yield from use(context, name, _PROVOKE)
    yield from lifetime.remove(context.game, foe, lambda effect: UNTIL_A_JOKER in effect.of)
    provoked = Effect(
        name="Provoked",
        amount=-2,
        rolls=(ACTION,),
        when=("targeted", f"not-{at_word(name)}"),
        of=(UNTIL_A_JOKER,),
        ends="scene",
        text=f"-2 against anybody but {name}, until a Joker is dealt",
    )
    yield lifetime.give(context.game, foe, provoked)


def _troubles(game: Game, name: str) -> dict[str, tuple[str, str]]:
    """Return each condition of an ally that Bolster can end, under its label."""
    return {
        f"{ally}: {condition}": (ally, condition)
        for party in running(game)
        for ally in able(game, party)
        for condition in (DISTRACTED, VULNERABLE)
        if ally != name and not are_foes(game, name, ally) and conditions.has(game, ally, condition)
    }


def _bolster(context: Context, name: str) -> Rule[None]:
    def options(game: Game) -> list[Offer]:
        fields = (choice("which", "Ends", list(left)),) if (left := _troubles(game, name)) else ()
        return [Offer("concede", "Bolster an ally", name, fields=fields, passes=True, usual=True)]

    picked = next(iter(troubles := _troubles(context.game, name)), None)
    if len(troubles) > 1:
        question = Ask(
            name, "bolster", "to Bolster an ally", options, not context.game.is_open(name)
        )
        picked = (yield from ask(question)).values.get("which")
    if picked in (troubles := _troubles(context.game, name)):
        yield from conditions.lose(context, *troubles[picked])
        yield happen.confide(context.game, f"That is {name}'s Bolster", name)
