"""Vehicle damage: Wounds, Out of Control and Critical Hits (SH-29 to SH-34)."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.cast import VehicleImpaired, VehicleWounded
from getaway_events.dice import Die, Purpose, Roll
from getaway_events.event import GM_ONLY
from getaway_events.scene import Narrated
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.steps import Ask, Context, Offer, Rule, ask, draw, throw

from .. import conditions
from ..checks import WORST_HANDLING
from ..conditions import DISTRACTED, SHAKEN, VULNERABLE
from ..odds import RAISE
from ..parties import able, driver, is_machine
from ..setting import setting_of, switches
from ..sheets import machine
from ..stats import armor, wounds_borne
from ..weapons import Weapon
from .damage import Blow, defense
from .soak import soak_for_vehicle
from .wounds import excess, hurt_person

WRECKED: Final = "wrecked"
_SLOWEST: Final = 60  # per cent of the original top speed


class Chart(Struct, frozen=True):
    name: str
    purpose: Purpose
    rows: dict[int, str]  # by the highest total of 2d6 that gives each


OUT_OF_CONTROL: Final = Chart(
    "Out of Control",
    "out-of-control",
    {2: "Major Collision", 4: "Minor Collision", 9: "Distracted", 11: "Vulnerable", 12: "Glitch"},
)
CRITICAL_HIT: Final = Chart(
    "Critical Hit",
    "critical-hit",
    {
        2: "Scratch and Dent",
        3: "Guidance",
        5: "Locomotion",
        8: "Chassis",
        10: "Crew",
        11: "Weapon",
        12: "System",
    },
)


class Hit(Struct, frozen=True):
    """The damage behind a Critical Hit."""

    blow: Blow
    damage: int


def hurt_vehicle(context: Context, blow: Blow, name: str, damage: int) -> Rule[None]:
    """Apply damage that has been rolled. Wounds that an Ace Soaks roll no Critical Hit."""
    if not context.game.in_play(name):
        return
    if (over := (yield from excess(context, blow, name, damage, "undamaged"))) is None:
        return
    if not (wounds := over // RAISE and (yield from _wound(context, name, over // RAISE))):
        yield happen.narrate(context.game, f"{name} is jolted, but takes no Wound", name)
    yield from setting_of(context.game).after_vehicle_damage(context, name, blow.dealer)
    for _ in range(wounds if switches(context.game).crit_per_wound else min(wounds, 1)):
        yield from critical_hit(context, name, Hit(blow, damage))


def set_wounds(context: Context, name: str, wounds: int, why: str = "") -> Rule[None]:
    borne, seen = wounds_borne(context.game, name), context.game.seeing(name)
    wounds = min(wounds, borne + 1)
    yield VehicleWounded(name, wounds, wrecked=wounds > borne, audience=seen, why=why)


def _wound(context: Context, name: str, wounds: int) -> Rule[int]:
    """Deal Wounds, and return how many were left after any Soak."""
    if wounds := (yield from soak_for_vehicle(context, name, wounds)):
        yield from set_wounds(context, name, context.game.vehicle(name).wounds + wounds)
    if context.game.vehicle(name).wrecked and name in context.game.scene.places:
        yield from setting_of(context.game).after_wreck(context, name)
        yield from happen.fate(context.game, name, WRECKED)
    return wounds


def roll_for(
    context: Context, party: str, purpose: Purpose, sides: Sequence[int], what: str
) -> Rule[int]:
    """Roll dice that do not ace for a party, and return their sum."""
    roller = driver(context.game, party)
    faces = yield from throw(roller, purpose, sides, what)
    dice = tuple(Die(size, (face,)) for size, face in zip(sides, faces, strict=True))
    yield happen.rolled(
        context.game, roller or party, purpose, Roll(what=what, dice=dice, total=sum(faces))
    )
    return sum(faces)


def _look_up(context: Context, party: str, chart: Chart) -> Rule[str]:
    total = yield from roll_for(context, party, chart.purpose, (6, 6), chart.name)
    row = next(row for highest, row in chart.rows.items() if total <= highest)
    yield happen.resolved(context.game, party, f"{chart.name} roll", row, None)
    return row


def _afflict_crew(context: Context, party: str, condition: str) -> Rule[None]:
    for name in able(context.game, party):
        yield from conditions.gain(context, name, condition)


def out_of_control(context: Context, party: str) -> Rule[None]:
    if not context.game.in_play(party):
        return
    row = yield from _look_up(context, party, OUT_OF_CONTROL)
    if row in ("Major Collision", "Distracted"):
        yield from _afflict_crew(context, party, DISTRACTED)
    if row == "Vulnerable":
        yield from conditions.gain(context, party, VULNERABLE)
        yield from _afflict_crew(context, party, VULNERABLE)
    elif row == "Glitch" and is_machine(context.game, party):
        yield from critical_hit(context, party, glitch=True)
    elif row.endswith("Collision"):
        yield from collide(context, party, major=row == "Major Collision")


def collide(context: Context, party: str, *, major: bool) -> Rule[None]:
    if not is_machine(context.game, party):
        yield from _afflict_crew(context, party, SHAKEN)
        return
    wounds = (yield from roll_for(context, party, "other", (4,), "Wounds")) if major else 1
    if (yield from _wound(context, party, wounds)):
        yield from critical_hit(context, party)
    else:
        yield happen.narrate(context.game, f"{party} comes through without a Wound", party)


def critical_hit(
    context: Context, name: str, hit: Hit | None = None, *, glitch: bool = False
) -> Rule[None]:
    if not context.game.in_play(name):
        return
    row = yield from _look_up(context, name, CRITICAL_HIT)
    while glitch and row == "Crew":
        yield happen.narrate(context.game, "A Glitch spares the crew, so that is rolled again")
        row = yield from _look_up(context, name, CRITICAL_HIT)
    if row == "Crew":
        yield from _hit_crew(context, name, hit)
    elif row in ("Weapon", "System"):
        if part := (yield from (_pick_weapon if row == "Weapon" else _pick_system)(context, name)):
            yield from _impair(context.game, name, lost=(part,))
        else:
            text = f"{name} has no {row.lower()} to lose, so the Chassis takes it"
            yield happen.confide(context.game, text, name)
    else:
        handling, speed = int(row == "Guidance"), 10 * (row == "Locomotion")
        yield from _impair(context.game, name, handling=handling, speed=speed)


def _impair(
    game: Game, name: str, *, handling: int = 0, speed: int = 0, lost: tuple[str, ...] = ()
) -> Rule[None]:
    was = game.vehicle(name)
    handling = handling if (was.current_handling or 0) > WORST_HANDLING else 0
    speed = speed if was.speed_percent > _SLOWEST else 0
    if handling or speed or lost:
        now = was.handling_lost + handling, was.speed_percent - speed, was.lost + lost
        yield VehicleImpaired(name, *now, audience=game.knowing(name))


def working_weapons(game: Game, name: str) -> list[Weapon]:
    lost = game.vehicle(name).lost
    return [weapon for weapon in machine(game, name).weapons if weapon.name not in lost]


def _pick_weapon(context: Context, name: str) -> Rule[str | None]:
    weapons = [weapon.name for weapon in working_weapons(context.game, name)]
    return (yield from draw(None, weapons)) if weapons else None


def _pick_system(context: Context, name: str) -> Rule[str | None]:
    def left(game: Game) -> list[str]:
        return [part for part in machine(game, name).systems if part not in game.vehicle(name).lost]

    def options(game: Game) -> list[Offer]:
        fields = (choice("system", "System", left(game)),) if left(game) else ()
        label = f"Knock out a system of {name}"
        return [Offer("concede", label, None, fields=fields, passes=True, usual=True, cite="SH-34")]

    if len(systems := left(context.game)) < 2:
        return systems[0] if systems else None
    answer = yield from ask(Ask(None, "system", "to pick a system", options, private=True))
    return answer.values.get("system")


def _hit_crew(context: Context, name: str, hit: Hit | None) -> Rule[None]:
    """Play out a Crew result. One that comes from a collision has no `hit`."""
    if hit is None or hit.blow.crew == "shaken":
        yield from _afflict_crew(context, name, SHAKEN)
    elif hit.blow.crew == "spared":
        yield happen.narrate(
            context.game, "The blast has had its turn at the crew: that is Chassis"
        )
    elif crew := able(context.game, name):
        victim = crew[0] if len(crew) == 1 else (yield from draw(None, crew))
        damage = hit.damage - armor(context.game, name) + defense(context.game, hit.blow, victim)
        yield happen.narrate(context.game, f"The hit gets through to {victim}", victim)
        yield Narrated(f"{damage} damage is left after the Armor", audience=GM_ONLY)
        yield from hurt_person(context, replace(hit.blow, bypasses_armor=False), victim, damage)
