"""The odds on an offer are those of the roll that is then made, by icepool's reckoning."""

from functools import cache
from random import Random

import icepool
import pytest

from getaway_events.dice import Rolled
from tests.rules.savage_worlds.firing_line import LAUNCHER, SHOTGUN, SMG, applied, runner
from tests.rules.steel_horizons.road import KNIFE, StackedDeck, car, chase, cruiser, person

TRAITS = (
    "agility",
    "smarts",
    "spirit",
    "strength",
    "athletics",
    "driving",
    "fighting",
    "shooting",
    "taunt",
)
EDGES = (
    "Ace",
    "Dodge",
    "Marksman",
    "Steady Hands",
    "Rock and Roll!",
    "Nerves of Steel",
    "Double Tap",
    "Strong Willed",
    "Block",
    "Undead",
    "Low Light Vision",
    "Infravision",
)
FOES = ("Cruiser", "Cop", "Mate", "Scout")
CRITICAL = -1
PLENTY = 60  # for an opposed roll; a die passes it less than once in 100,000 throws


class Aces(StackedDeck):
    """Starts with so many aces that the defender of an opposed roll has to roll too."""

    left = 8

    def throw(self, throw):
        self.left -= 1
        return throw.sides if self.left >= 0 else super().throw(throw)


def sheet(randomness):
    def die():
        return randomness.choice(["d4", "d6", "d8", "d10", "d12"])

    known = [trait for trait in TRAITS if randomness.random() < 0.9]
    wild_card = randomness.random() < 0.65
    return {
        "traits": {trait: die() + randomness.choice(["", "", "+1", "+2", "-1"]) for trait in known},
        "wild_dice": {trait: die() for trait in known if randomness.random() < 0.3},
        "wild_card": wild_card,
        "wounds": randomness.choice([0, 0, 1, 3]) * wild_card,
        "fatigue": randomness.choice([0, 0, 1, 2]),
        "size": randomness.choice([0, 0, 0, -2, 4]),
        "edges": randomness.sample(EDGES, 3),
    }


def random_scene(randomness, name, *weapons, edges=(), lead="close"):
    """Hero drives Pal, or runs. The foes are Cruiser with Cop and Mate, and Scout on foot."""
    people = {each: person(each) | sheet(randomness) for each in ("Hero", "Pal", "Cop", "Mate")}
    people[name]["weapons"] = list(weapons)
    people[name]["edges"] += edges
    ride = [
        car(
            "Pal",
            handling=randomness.randint(-2, 2),
            top_speed=randomness.choice(["100 mph", "200 mph"]),
        )
    ]
    if name == "Hero" and randomness.random() < 0.5 and weapons:
        ride, people["Hero"]["side"], people["Pal"]["side"] = [], "quarry", "quarry"
    cover = randomness.choice(["none", "light", "medium"])
    foes = (
        cruiser("Mate", cover=cover, handling=randomness.randint(-2, 2)),
        runner("Scout") | sheet(randomness),
    )
    road = chase(*ride, *people.values(), *foes, lead=lead, conviction=True).until(name)
    road.act("set-light", light=randomness.choice(["normal", "normal", "dim", "dark"]))
    for each in (name, "Cop", "Scout"):
        if randomness.random() < 0.3:
            road.give(each, randomness.choice(["distracted", "vulnerable"]))
        if randomness.random() < 0.25:
            road.act("set-conviction", target=each, points=1).act("conviction", each)
    if randomness.random() < 0.3:
        road.act("add-modifier", target=name, value=randomness.choice([-1, 2]))
    return road


def made(road, action, values):
    """Returns the preview, and the trait rolls that taking the offer makes."""
    preview = road.preview(action, **values)
    road.act(action, **values)
    return preview, [event for event in road.events(Rolled) if event.purpose == "test"]


@cache
def acing(sides, most):
    """Any total above `most` counts as that."""
    return icepool.d(sides).explode(depth=most // sides).clip(max_outcome=most).simplify()


def dice_of(rolls):
    """Returns the sides of the trait die, of any Wild Die, and of the dice that are added."""
    (wild,) = [die.sides for roll in rolls for die in roll.dice if die.wild] or [None]
    trait, *added = (die.sides for die in rolls[0].dice if not die.wild)
    return trait, wild, added


def best_degree(rolls):
    """Returns the best of the rolls' results, as a die: critical, 0, a success 1, or a raise 2."""
    trait, wild, added = dice_of(rolls)
    needs = [roll.target - applied(roll) for roll in rolls]
    most = max(2, max(needs) + 4)

    def degree(n, face, bonus):
        return (face + bonus >= needs[n]) + (face + bonus >= needs[n] + 4)

    def given(bonus):
        """The state is the lowest die and its place, the best of the others, and the 1s."""
        state = acing(trait, most).map(lambda face: (face, 0, 0, int(face == 1)))
        for n in range(1, len(rolls)):

            def add(so_far, face, n=n):
                low, place, best, ones = so_far
                if face < low:
                    return face, n, max(best, degree(place, low, bonus)), ones + (face == 1)
                return low, place, max(best, degree(n, face, bonus)), ones + (face == 1)

            state = icepool.map(add, state, acing(trait, most), star=False)

        def finish(so_far, last):
            low, place, best, ones = so_far
            if last == 1 and 2 * (ones + bool(wild)) > len(rolls) + bool(wild):
                return CRITICAL
            return max(best, degree(place, max(low, last) if wild else low, bonus))

        return icepool.map(finish, state, acing(wild, most) if wild else icepool.d6, star=False)

    return sum((acing(sides, most) for sides in added), icepool.Die([0])).map(given)


def totals(roll):
    """Returns a die of whether the roll is a Critical Failure, and its total."""
    trait, wild, added = dice_of([roll])
    other = acing(wild, PLENTY) if wild else icepool.d6
    die = icepool.map(
        lambda a, b: (a == b == 1, max(a, b) if wild else a), acing(trait, PLENTY), other
    )
    bonus = sum((acing(sides, PLENTY) for sides in added), icepool.Die([applied(roll)]))
    return icepool.map(lambda kept, more: (kept[0], kept[1] + more), die, bonus, star=False)


def opposed_degree(mine, theirs):
    def degree(actor, defender):
        if actor[0]:
            return CRITICAL
        if actor[1] < 4 or (defender[1] >= actor[1] and not defender[0]):
            return 0
        return 1 + (actor[1] - defender[1] >= 4)

    return icepool.map(degree, totals(mine), totals(theirs), star=False)


def chances(degrees):
    return [
        float(p)
        for p in (
            degrees.probability(">=", 1),
            degrees.probability(2),
            degrees.probability(CRITICAL),
        )
    ]


def shown(preview):
    return [preview.odds.success, preview.odds.raised, preview.odds.critical_failure]


def own_options(randomness):
    return {
        "modifier": randomness.randint(-1, 6),
        "reason": "Luck",
        "actions": randomness.choice([1, 1, 2]),
    }


@pytest.mark.parametrize("seed", range(60))
def test_sw_2_the_odds_of_an_attack_are_those_of_its_roll(seed):
    randomness = Random(seed)
    weapon = (SMG | {"rof": 4}, SMG, KNIFE, KNIFE, SHOTGUN, LAUNCHER)[seed % 6]
    lead = "close" if weapon is KNIFE else randomness.choice(["close", "short", "medium"])
    edges = randomness.choice([[], ["Frenzy"], ["Improved Frenzy"]])
    road = random_scene(
        randomness, randomness.choice(["Hero", "Pal"]), weapon, edges=edges, lead=lead
    )
    values = own_options(randomness) | {
        "called_shot": randomness.choice(["none", "none", "none", "limb", "head", "gap"]),
        "cover": randomness.choice(["usual", "usual", "usual", "none", "heavy"]),
        "wild_attack": randomness.random() < 0.4,
        "rof": randomness.choice([*road.choices("attack", "rof"), weapon.get("rof", 1)]),
    }
    for field in road.offer("attack").fields:
        if field.name.startswith("target"):
            values[field.name] = randomness.choice(FOES)
    attacker = road.up
    if seed < 8:  # or few bursts at several targets would have it
        road.act("set-conviction", target=attacker, points=1)
        if "conviction" in road.actions():
            road.act("conviction", attacker)
    preview, events = made(road, "attack", values)
    rolls = [event.roll for event in events if event.name == attacker]
    assert preview.modifiers == rolls[0].modifiers
    for roll in rolls:
        assert roll.total == sum(sum(die.faces) for die in roll.dice if die.counts) + applied(roll)
    assert shown(preview) == pytest.approx(chances(best_degree(rolls)), abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_sw_1_the_odds_of_a_plain_roll_are_those_of_its_roll(seed):
    randomness = Random(seed)
    action, key = [("other", "trait"), ("support", "skill"), ("change-position", "bands")][seed % 3]
    road = random_scene(randomness, "Hero")
    values = own_options(randomness) | {key: randomness.choice(road.choices(action, key))}
    preview, (event,) = made(road, action, values)
    assert preview.modifiers == event.roll.modifiers
    assert shown(preview) == pytest.approx(chances(best_degree([event.roll])), abs=1e-9)


@pytest.mark.parametrize("seed", range(16))
def test_sh_4_the_odds_of_an_opposed_roll_are_those_of_its_two_rolls(seed):
    randomness = Random(seed)
    action = ("test", "force", "ram", "flee")[seed % 4]
    road = random_scene(randomness, "Hero", lead="medium" if action == "flee" else "close")
    values = own_options(randomness)
    if action != "flee":
        values["target"] = randomness.choice(road.choices(action, "target"))
    if action == "test":
        values["skill"] = randomness.choice(road.choices(action, "skill"))
    road.randomness = Aces(seed)
    preview, (mine, theirs, *_) = made(road, action, values)
    assert (preview.modifiers, theirs.roll.target) == (mine.roll.modifiers, mine.roll.total)
    assert shown(preview) == pytest.approx(
        chances(opposed_degree(mine.roll, theirs.roll)), abs=1e-4
    )


@pytest.mark.parametrize("seed", range(3))
def test_each_option_of_an_attack_shows_the_odds_that_picking_it_gives(seed):
    road = random_scene(Random(seed), "Pal", SMG)
    fields = {field.name: field for field in road.offer("attack").fields}
    for name in ("target", "called_shot", "rof", "cover"):
        assert fields[name].choices
        for choice in fields[name].choices:
            assert choice.odds == road.preview("attack", **{name: choice.value}).odds
