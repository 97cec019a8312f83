"""A casting's options: the fields that offer them, and the casting that their values come to.

One form serves all of a caster's powers. So an option that does not suit the chosen power is left
out and not paid for, and the odds say that it was.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Final, NamedTuple

from msgspec import Struct

from getaway_events.action import Values
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_projections.journal.rolls import count
from getaway_rules.fields import advanced, choice, flag, number, titled

from ..actions.turn import Turn
from ..attacks.arms import arms
from ..attacks.options import THEIR_COVER
from ..checks import Check
from ..parties import are_foes
from ..rolls import Result
from ..sheets import MOST_COST, Cover, person
from ..traits import TRAITS, title
from ..weapons import Blast
from . import points
from .definitions import LONGEST, Power
from .known import USUAL_COST, Known, known_powers
from .targets import Reach

_MOST_RECIPIENTS: Final = 6
_MORE_DAMAGE_COST: Final = 2
_HEAVY_COST: Final = 2
_AP_PER_POINT: Final = 2

_DAMAGE_FIELDS: Final = (
    advanced(flag("more_damage", f"Another d6 of damage: {_MORE_DAMAGE_COST} points")),
    advanced(choice("ap", "AP", {0: "None", 2: "2: 1 point", 4: "4: 2 points", 6: "6: 3 points"})),
    advanced(flag("heavy", f"Heavy Weapon: {_HEAVY_COST} points")),
    THEIR_COVER,
)
_ROUNDS: Final = advanced(number("rounds", "Rounds: for a power that is not listed", 0, 0, LONGEST))
_POINTS: Final = number("points", "Its cost: 0 for the usual one", 0, 0, MOST_COST)
_UNPAID: Final = advanced(
    number("unpaid", "Points left unpaid: -1 each, and a failure is critical", 0, 0, 20)
)


class Casting(Struct, frozen=True, kw_only=True):
    name: str
    known: Known
    targets: tuple[str, ...]  # none for a power that is not listed, unless one was named
    subject: str = ""  # its trait, weapon or option
    area: Blast | None = None
    more_damage: bool = False
    ap: int = 0
    heavy: bool = False
    cover: Cover | None = None
    rounds: int = 0
    cost: int = 0  # what is paid if it works
    unpaid: int = 0
    caveats: tuple[str, ...] = ()  # each way in which it is not quite what was chosen

    @property
    def power(self) -> Power:
        return self.known.power


class Cast(NamedTuple):
    """A casting that has worked, with its roll."""

    casting: Casting
    check: Check
    result: Result


class CastingForm:
    """The fields of one caster's `cast` offer."""

    def __init__(self, turn: Turn) -> None:
        self._game, self._name, self.reach = turn.game, turn.name, Reach(turn)
        known = known_powers(turn.game, turn.name)
        self.powers = {key: each for key, each in known.items() if self.reach.usual(each)}

    @cached_property
    def _targets(self) -> list[str]:
        reach, powers = self.reach, self.powers.values()
        return [n for n in reach.everybody if any(reach.can_take(each, n) for each in powers)]

    def fields(self) -> Iterator[Field]:
        known = self.powers.values()
        forms = [each.power.form for each in known]
        labels = {
            key: key if each.cost is None else f"{key}: {count(each.cost, 'point')}"
            for key, each in self.powers.items()
        }
        yield choice("power", "Power", labels, next((f.name for f in forms if f.damage), None))
        yield choice("target", "Target", {"": "As suits the power"} | {n: n for n in self._targets})
        if options := [option for form in forms for option in form.options]:
            owners = " or ".join(form.name for form in forms if form.options)
            yield advanced(choice("option", f"For {owners}", titled(options)))
        if any(form.subject == "trait" for form in forms):
            own = person(self._game, self._name).traits
            yield choice("trait", "Trait", {t: title(t) for t in (*TRAITS, *own)}, "fighting")
        if any(form.subject == "weapon" for form in forms):
            yield advanced(choice("weapon", "Weapon", {"": "Their first"} | self._weapons()))
        yield from self._additions()
        yield from [_ROUNDS] * any(not each.is_listed for each in known)
        yield _POINTS if any(each.cost is None for each in known) else advanced(_POINTS)
        yield _UNPAID

    def _allies(self) -> list[str]:
        game = self._game
        return [n for n in self._targets if not are_foes(game, self._name, n)]

    def _weapons(self) -> dict[str, str]:
        """Return the weapons of the caster, and of the allies whose sheets anybody may read."""
        game = self._game
        people = (n for n in self._allies() if n in game.characters)
        known = (n for n in people if n == self._name or game.is_open(n))
        return {each.name: each.name for n in known for each in person(game, n).weapons}

    def _additions(self) -> Iterator[Field]:
        forms = [each.power.form for each in self.powers.values()]
        if any(form.damage for form in forms):
            yield from _DAMAGE_FIELDS
        if areas := [area for form in forms for area in form.areas]:
            yield advanced(choice("area", "Area", {"": "As usual"} | titled(areas)))
        if any(form.recipient is not None for form in forms):
            others = {"": "Nobody"} | {ally: ally for ally in self._allies()}
            for nth in range(2, min(len(others) - 1, _MOST_RECIPIENTS) + 1):
                yield advanced(choice(f"target_{nth}", f"Recipient {nth}", others))

    def read(self, values: Values) -> Casting:
        known, caveats = self.powers[values["power"]], list[str]()
        form = known.power.form

        def taken(field: str, suits: object, what: str) -> bool:
            if values.get(field) and not suits:
                caveats.append(f"{form.name} takes no {what}")
            return bool(values.get(field) and suits)

        targets = self._read_targets(known, values, caveats)
        stretch = int(max([1, *(self.reach.stretch(known, target) for target in targets)]))
        if stretch > 1:
            caveats.append(f"{form.name} takes {('double', 'triple')[stretch - 2]} range to reach")
        other_area = values.get("area") != form.area and taken(
            "area", values.get("area") in form.areas, "such area"
        )
        more_damage, heavy = (taken(f, form.damage, "damage") for f in ("more_damage", "heavy"))
        ap = values["ap"] if taken("ap", form.damage, "AP") else 0
        cost = (
            (values["points"] or (USUAL_COST if known.cost is None else known.cost))
            + (stretch - 1)
            + (form.recipient or 0) * len(targets[1:])
            + (form.areas[values["area"]] if other_area else 0)
            + _MORE_DAMAGE_COST * more_damage
            + _HEAVY_COST * heavy
            + ap // _AP_PER_POINT
        )
        paid = max(0, min(cost - values["unpaid"], points.left(self._game, self._name)))
        own_rounds = taken("rounds", not known.is_listed, "other duration")
        return Casting(
            name=self._name,
            known=known,
            targets=targets or (self._name,) * own_rounds,
            subject=self._read_subject(known, values),
            area=values["area"] if other_area else form.area,
            more_damage=more_damage,
            ap=ap,
            heavy=heavy,
            cover=None if values.get("cover", "usual") == "usual" else values["cover"],
            rounds=values["rounds"] if own_rounds else form.rounds,
            cost=paid,
            unpaid=cost - paid,
            caveats=tuple(dict.fromkeys(caveats)),
        )

    def _read_targets(self, known: Known, values: Values, caveats: list[str]) -> tuple[str, ...]:
        """Return the recipients. The usual target stands in for one whom the power cannot reach."""
        reach, name, named = self.reach, known.power.name, values["target"]
        if not (named or known.is_listed):
            return ()
        targets = [str((named and reach.meant(known, named)) or reach.usual(known))]
        if named and targets != [named]:
            caveats.append(f"{name} cannot go to {named}, so it goes to {targets[0]}")
        for other in (values.get(f"target_{nth}") for nth in range(2, _MOST_RECIPIENTS + 1)):
            if other and known.power.form.recipient is not None and reach.can_take(known, other):
                targets.append(other)
            elif other:
                caveats.append(f"{name} cannot also go to {other}")
        return tuple(dict.fromkeys(targets))

    def _read_subject(self, known: Known, values: Values) -> str:
        form = known.power.form
        if form.options:
            return str(values["option"] if values["option"] in form.options else form.options[0])
        return str(values[form.subject]) if form.subject else ""


def subject_for(game: Game, casting: Casting, recipient: str) -> str:
    """Return the power's subject for one recipient, who may not have the weapon that was named."""
    if casting.power.form.subject != "weapon":
        return casting.subject
    own = [arm.weapon.name for arm in arms(game, recipient).values()]
    return casting.subject if casting.subject in own else own[0]
