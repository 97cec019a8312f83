"""Whom a power can reach, and whom it usually goes to (SW-43)."""

from functools import cached_property
from math import ceil, inf
from typing import Final

from .. import stats
from ..actions.turn import Turn
from ..attacks.blasts import is_shut_in
from ..conditions import DEAD, has
from ..engagement import engaged_with
from ..parties import are_foes, driver, is_machine
from ..setting import inches, is_fight
from ..traits import SIDES
from .definitions import Power
from .known import Known

LONGEST_STRETCH: Final = 3  # a range in inches can be doubled or tripled
_CONE: Final = 9  # inches
_TIMES_SMARTS: Final = {"smarts": 1, "smarts-x2": 2}
_ON_PACE: Final = {"half-pace", "double-pace"}


def is_hostile(turn: Turn, power: Power) -> bool:
    """Return whether a power usually goes to a foe. In a chase a barrier goes in a foe's way."""
    return power.form.hostile or (power.form.rule == "barrier" and not is_fight(turn.game))


class Reach:
    """The people and vehicles around a caster."""

    def __init__(self, turn: Turn) -> None:
        self._turn, self._game, self._name = turn, turn.game, turn.name

    @cached_property
    def everybody(self) -> dict[str, float]:
        """The inches to each possible target: the caster, foes, allies, and then vehicles."""
        game, name, near = self._game, self._name, self._turn.within_reach
        fallen = (n for n in game.characters if not (game.hidden(n) or game.in_play(n)))
        down = {n: inches(game, name, n) for n in fallen if self._is_down(n)}
        engaged = engaged_with(game, name)
        found = {n: far for n, far in (near | down).items() if far < inf}
        order = sorted(
            (n for n in found if not is_shut_in(game, n, name)),
            key=lambda n: (n in game.vehicles, not are_foes(game, name, n), n not in engaged),
        )
        return {name: 0} | {other: found[other] for other in order}

    def _is_down(self, name: str) -> bool:
        """Return whether somebody lies wounded in the scene, so that healing could help."""
        game, party = self._game, self._game.party_of(name)
        has_left = party != name and party in game.scene.fates
        wounds = game.characters[name].wounds
        return wounds > stats.wounds_borne(game, name) and not (has_left or has(game, name, DEAD))

    def stretch(self, known: Known, target: str) -> float:
        """Return by what the power's range must be multiplied to reach. It may be infinite."""
        form, distance = known.power.form, self.everybody[target]
        if target == self._name or not known.is_listed:
            return 1
        if times := _TIMES_SMARTS.get(form.range):
            smarts = stats.die(self._game, self._name, "smarts")
            size = smarts.sides + (max(smarts.bonus, 0) if smarts.sides == SIDES[-1] else 0)
            return max(1, ceil(distance / (times * size)))
        return 1 if distance <= {"self": -1, "touch": 0, "cone": _CONE}[form.range] else inf

    def can_take(self, known: Known, target: str) -> bool:
        game, power = self._game, known.power
        if target not in self.everybody or self.stretch(known, target) > LONGEST_STRETCH:
            return False
        if target in game.characters:
            is_harm = power.form.hostile and power.form.rule != "dispel"
            return (game.in_play(target) or power.form.heals) and not (
                is_harm and target == self._name
            )
        if is_machine(game, target):
            return bool(power.form.damage or not known.is_listed) and target != self._turn.party
        return any(_ON_PACE.intersection(effect.of) for effect in power.effects)

    def meant(self, known: Known, target: str) -> str | None:
        """Return the target, or a vehicle's driver if the power only works on people."""
        if self.can_take(known, target):
            return target
        behind_wheel = driver(self._game, target) if target in self._game.vehicles else None
        return behind_wheel if behind_wheel and self.can_take(known, behind_wheel) else None

    def usual(self, known: Known) -> str | None:
        """Return the nearest foe, the ally who needs the power most, or the caster."""
        game, name, form = self._game, self._name, known.power.form
        able = (other for other in self.everybody if self.can_take(known, other))
        if is_hostile(self._turn, known.power):
            foe = next((other for other in able if are_foes(game, name, other)), None)
            return foe or (name if self.can_take(known, name) else None)
        if not (form.heals or form.removes):
            return name

        def need(ally: str) -> int:
            ailing = has(game, ally, *form.removes) and self.stretch(known, ally) == 1
            return game.actor(ally).wounds * form.heals + ailing

        return max((other for other in able if not are_foes(game, name, other)), key=need)
