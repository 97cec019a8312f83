"""A power as the catalogue or a scenario's `[[powers]]` defines it."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any, Final, Literal, NamedTuple

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_projections.stored_form import form_key
from getaway_rules.effects.definitions import EffectForm, read_ability
from getaway_rules.effects.vocabulary import SUBJECT, squash
from getaway_rules.forms import parse_form, read_form, store_form
from getaway_rules.scenario.faults import Faults

from .. import catalogue
from ..sheets import MOST_COST
from ..traits import DamageText, TraitName, damage_dice
from ..vocabulary import VOCABULARY
from ..weapons import Blast

Range = Literal["self", "touch", "cone", "smarts", "smarts-x2"]
Condition = Literal[
    "shaken", "distracted", "vulnerable", "stunned", "prone", "entangled", "bound", "$"
]  # fmt: skip
Coded = Literal["barrier", "dispel", "fear", "havoc", "sleep"]

LONGEST: Final = 100  # rounds
_KINDS_OF_ATTACK: Final = ("ranged", "melee")

_Name = Annotated[str, Meta(min_length=1, max_length=60)]
_Cost = Annotated[int, Meta(ge=0, le=MOST_COST)]
_Option = Literal[
    "ranged", "melee", "shaken", "distracted", "vulnerable", "stunned", "prone", "entangled"
]  # fmt: skip


class Outcome(Struct, frozen=True, kw_only=True):
    """What a power does to each one whom it affects."""

    text: Annotated[str, Meta(max_length=200)] = ""
    effects: Annotated[tuple[EffectForm, ...], Meta(max_length=12)] = ()
    conditions: tuple[Condition, ...] = ()


class PowerForm(Outcome, frozen=True, kw_only=True):
    name: _Name
    also: Annotated[tuple[_Name, ...], Meta(max_length=12)] = ()
    cost: _Cost
    range: Range = "smarts"
    hostile: bool = False
    rounds: Annotated[int, Meta(ge=0, le=LONGEST)] = 0
    shake_off: TraitName | None = None
    in_stages: bool = False  # shaking it off without a raise undoes only the caster's raise
    resist: TraitName | None = None
    damage: DamageText | None = None
    deals: str = ""
    heals: bool = False
    removes: tuple[Condition, ...] = ()
    rule: Coded | None = None
    area: Blast | None = None
    areas: dict[Blast, _Cost] = {}  # the others that it can have, with what each adds to the cost
    recipient: _Cost | None = None  # what each further one adds to the cost
    subject: Literal["trait", "weapon"] | None = None  # what "$" stands for, unless it has options
    options: tuple[_Option, ...] = ()
    raised: Outcome = field(name="raise", default=Outcome())  # each key replaces the usual one

    def __post_init__(self) -> None:
        outcomes = (self, self.raised)
        in_effects = any(
            SUBJECT in word for o in outcomes for e in o.effects for word in (*e.rolls, *e.when)
        )
        in_conditions = any(SUBJECT in outcome.conditions for outcome in outcomes)
        attacks = [option in _KINDS_OF_ATTACK for option in self.options]
        faults = {
            "a name needs a letter or a digit": not squash(self.name),
            'with "$" in its effects, it needs a "subject", or "ranged" and "melee" as "options"': (
                in_effects and not (self.subject or (attacks and all(attacks)))
            ),
            'with "$" in its conditions, it needs conditions as its "options"': (
                in_conditions and (not attacks or any(attacks))
            ),
            'it has a "subject" or "options", but not both': self.subject and self.options,
            'a power that deals damage is "hostile"': self.damage and not self.hostile,
            "a power's damage is plain dice, such as 2d6": (
                self.damage and (damage_dice(self.damage).strength or "-3d6" in self.damage)
            ),
            'with a range of "self", it is not "hostile"': self.hostile and self.range == "self",
        }
        if fault := next((fault for fault, applies in faults.items() if applies), ""):
            raise ValueError(fault)


class Power(NamedTuple):
    form: PowerForm
    effects: tuple[Effect, ...] = ()
    raised_effects: tuple[Effect, ...] = ()

    @property
    def name(self) -> str:
        return self.form.name

    def outcome(self, *, raised: bool) -> tuple[str, tuple[Effect, ...], tuple[str, ...]]:
        """Return its text, its effects and its conditions."""
        form, better = self.form, self.form.raised
        if not raised:
            return form.text, self.effects, form.conditions
        effects = self.raised_effects or self.effects
        return better.text or form.text, effects, better.conditions or form.conditions


def _with_effects(form: PowerForm, place: str) -> Power:
    def effects(outcome: Outcome, where: str) -> tuple[Effect, ...]:
        typed = {"name": form.name, "effects": store_form(outcome)["effects"]}
        return read_ability(typed, VOCABULARY, where).effects

    faults = Faults()
    usual = faults.attempt(effects, form, place)
    raised = faults.attempt(effects, form.raised, f"{place}.raise")
    return Power(form, faults.require(usual), faults.require(raised))


def read_power(typed: object, place: str) -> dict[str, Any]:
    """Return one of a scenario's powers as it is stored, or raise `FaultError`."""
    return store_form(_with_effects(read_form(typed, PowerForm, place), place).form)


@cache
def core_powers() -> tuple[Power, ...]:
    listed = tomllib.loads((files(catalogue) / "powers.toml").read_text("utf-8"))
    return tuple(
        _with_effects(read_form({"name": name, **keys}, PowerForm, name), name)
        for name, keys in listed.items()
    )


@lru_cache(maxsize=256)
def _all_powers(defined: tuple[bytes, ...]) -> dict[str, Power]:
    found = {squash(power.name): power for power in core_powers()}
    for form in (parse_form(key, PowerForm) for key in defined):
        if was := found.get(squash(form.name)):
            form = replace(form, also=was.form.also + form.also)
        found[squash(form.name)] = _with_effects(form, form.name)
    return found


def all_powers(game: Game) -> dict[str, Power]:
    """Return the powers by their squashed names. A scenario's own take the place of the core's."""
    return _all_powers(tuple(map(form_key, game.powers)))
