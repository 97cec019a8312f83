"""Support: a bonus on one trait of one ally (SH-10, SW-4), or of several with an Edge."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.effects import Effect
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_rules.effects import lifetime
from getaway_rules.fields import advanced, choice
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Offer, Rule

from ..abilities import followers, rule, rule_amount
from ..attacks.arms import arms
from ..checks import Plan
from ..parties import drives, maneuvering_skill
from ..rolls import Result, attempt, attempt_each
from ..sheets import person
from ..traits import TRAITS, title
from ..turns import use
from ..vocabulary import roll_word
from .feats import UNSTABLE, feat_check, skill_choice
from .turn import LIMITED, Turn

_SUPPORT: Final = "Support"
_USUAL: Final = {"": "A driver's maneuvering, or anybody else's attack"}
_TRAITS: Final = {trait: title(trait) for trait in TRAITS}
_CROWD_SKILLS: Final = ("performance", "persuasion")  # with which Work the Room helps several


def offers(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    people, foes = filter(game.characters.__contains__, turn.within_reach), set(turn.foes)
    if not (allies := [other for other in people if other not in foes]):
        return
    allies.sort(key=lambda other: game.party_of(other) != turn.party)
    trait, is_unused = _helped_trait(game, *allies), LIMITED not in turn.used
    most = min(rule_amount(game, name, "support-more"), len(allies)) if is_unused else 1
    others = {"": "Nobody"} | {ally: ally for ally in allies} if most > 1 else {}
    more = (advanced(choice(f"target_{n}", "And also", others)) for n in range(2, most + 1))
    yield turn.roll(
        "support",
        "Support",
        "SW-4",
        _plan,
        _support,
        *(choice("target", "Whom", allies), trait, skill_choice(game, name), *more, UNSTABLE),
        says=lambda values: f"{name} tries to Support {' and '.join(_allies(values))}",
    )
    if is_unused and (edge := rule(game, name, "inspire")) and followers(game, name):
        yield turn.roll(
            "inspire",
            edge.name,
            "SW-4",
            lambda game, name, values: Plan(feat_check(game, name, "battle", values, "support")),
            _inspire,
            *(trait, UNSTABLE),
            says=f"{name} tries to Support all who follow them",
        )


@per_cast
def _helped_trait(game: Game, *allies: str) -> Field:
    """Return the choice of trait. A masked ally's own skills are not given away in it."""
    own = {t: title(t) for ally in allies if game.is_open(ally) for t in person(game, ally).traits}
    return choice("trait", "With their", _USUAL | _TRAITS | own)


def _allies(values: Values) -> list[str]:
    keys = [key for key in values if key.startswith("target")]
    named = (
        [values[key] for key in keys] if values["skill"] in _CROWD_SKILLS else [values["target"]]
    )
    return list(dict.fromkeys(filter(None, named)))


def _plan(game: Game, name: str, values: Values) -> Plan:
    check = feat_check(game, name, values["skill"], values, "support")
    first, *others = (Plan(replace(check, against=ally)) for ally in _allies(values))
    dropped = values.get("target_2") and values["skill"] not in _CROWD_SKILLS
    caveat = "only Performance and Persuasion help several allies" if dropped else ""
    return replace(first, others=tuple(others), caveat=caveat)


def _support(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    allies = _allies(values)
    yield from use(context, name, *[LIMITED] * (len(allies) > 1))
    whats = [f"{_SUPPORT} for {ally}" for ally in allies] if allies[1:] else [_SUPPORT]
    for ally, result in zip(allies, (yield from attempt_each(context, plan, whats)), strict=True):
        yield from _help(context.game, ally, values["trait"], result)


def _inspire(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    yield from use(context, name, LIMITED)
    result = yield from attempt(context, plan, _SUPPORT)
    for ally in followers(context.game, name):
        yield from _help(context.game, ally, values["trait"], result)


def _usual_trait(game: Game, ally: str) -> str:
    if drives(game, ally):
        return maneuvering_skill(game, game.party_of(ally))
    return next(iter(arms(game, ally).values())).weapon.attack_skill


def _help(game: Game, ally: str, trait: str, result: Result) -> Rule[None]:
    if (bonus := -2 if result.critical else min(result.degrees, 2)) and game.has(ally):
        rolls = (roll_word(trait or _usual_trait(game, ally)),)
        effect = Effect(
            name=_SUPPORT, amount=bonus, rolls=rolls, of=("support",), uses="once", ends="turn-end"
        )
        yield lifetime.give(game, ally, effect)
