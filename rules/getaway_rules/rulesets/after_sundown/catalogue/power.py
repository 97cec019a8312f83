"""A power as data (AS-70): its effects, its price, and what activating it does."""

from typing import Final, Literal

from getaway_events.effects import Ability, Effect

from ..gear import Weapon
from ..traits import Attribute

# "none" takes no action and needs no turn. A "reactive" power is offered only by its `answers`.
Action = Literal["none", "free", "simple", "complex", "reactive"]
Trigger = Literal["initiative", "hit", "ally-hit", "damage", "soaked", "wounded", "put-down"]
Occasion = Literal["fight", "chase", "hiding", "hurt"]

ACTION_COSTS: Final[dict[Action | None, int]] = {"simple": 1, "complex": 2}  # in Simple Actions


class Strike(Weapon, frozen=True):
    """A power's attack, with the exceptions that no ordinary weapon has."""

    damage_from: Attribute | None = None  # in place of a fixed damage
    adds: Literal["net-hits", "hits", "one-die", "nothing"] = "net-hits"
    threshold: int | None = None  # in place of the range's
    dodged: bool = True
    soaked_with: Attribute | Literal["nothing"] = "strength"
    armoured: bool = True  # armour counts against it
    kills: bool = True
    drains: bool = False  # each point of damage moves a Power Point to the attacker
    poison: str = ""  # the condition that a hit causes


class Power(Ability, frozen=True, kw_only=True):
    """A power, a discipline or a kind of creature. Its on-request effects need it active."""

    disciplines: tuple[str, ...] = ()
    level: int = 0  # from 1, Basic, to 3, Elder
    source: str = ""  # of a sorcery, or of a creature (AS-50)
    part_of: str = ""  # the discipline that is activated as a whole, in its place

    action: Action | None = None  # None if there is nothing to activate
    cost: int = 0
    edge: int = 0  # its cost in Edge
    repeats: bool = False  # it can be paid for several times at once
    limit: int | None = None  # on those repeats in one scene, before Potency is added
    once_a_round: bool = False
    free_when: str = ""  # a condition in which it costs nothing, and is a Simple Action
    protean: bool = False
    lasts: Literal["instant", "scene", "until-ended", "potency-rounds"] = "instant"
    excludes: tuple[str, ...] = ()  # powers that it ends
    answers: tuple[Trigger, ...] = ()  # the moments at which its user is asked
    matters: tuple[Occasion, ...] = ()  # when it has a button of its own

    pools: tuple[tuple[str, str], ...] = ()
    needs: int = 0  # hits, where nobody resists
    against: tuple[Attribute, ...] = ()  # the target resists with the best of these
    target: Literal["self", "friend", "foe", "foes", "everybody"] = "self"
    target_a_hit: bool = False  # it reaches one target for each hit

    scales: bool = False  # amounts are multiplied by the points paid, or by the net hits
    sprint: int = 0  # metres a round, in place of the user's own
    weapon: Strike | None = None  # that the user gains
    attack: Strike | None = None  # that activating it makes, as in AS-11
    blast: Strike | None = None  # damage that needs no roll to hit
    inflicts: tuple[Effect, ...] = ()  # on its targets, for the scene
    causes: str = ""  # the condition that those effects stand for
    stuns: Literal["", "a-round", "net-rounds"] = ""
    holds: bool = False
    heals: bool = False
    gives_points: bool = False
    cancels: bool = False  # the hit that it answers misses, or is taken in an ally's place
    departs: bool = False  # its target, or else its user, leaves this world
    conceals: Literal["", "presence", "identity", "position"] = ""  # under the limits of Veil
    wards: bool = False  # attackers must first equal its hits

    @property
    def is_hostile(self) -> bool:
        return self.target not in ("self", "friend")

    @property
    def is_automated(self) -> bool:
        """Whether Getaway applies some part of it, beyond its price and its roll."""
        strikes = self.weapon or self.attack or self.blast
        others = self.stuns or self.holds or self.heals or self.gives_points or self.cancels
        stays = self.effects or self.inflicts or self.conceals or self.wards or self.sprint
        return bool(strikes or others or stays or self.departs)
