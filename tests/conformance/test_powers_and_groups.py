"""Random play by Savage Worlds casts in which anybody casts, and Extras come in groups."""

from random import Random

import pytest

from getaway_projections.game import INCAPACITATED
from getaway_rules.engine.randomness import FairDice
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario.saving import scenario_of
from getaway_rules.systems.savage_worlds.powers import points
from getaway_rules.systems.savage_worlds.powers.definitions import core_powers
from getaway_rules.systems.savage_worlds.powers.ongoing import active_powers
from getaway_server.catalogue import examples
from tests.conformance.test_any_abilities import ARSENAL, WORKING, play_as_advised
from tests.conformance.test_every_example import check_playing
from tests.support.play import Play
from tests.support.random_play import (
    check_offers,
    correct_at_random,
    example,
    play_at_random,
    random_values,
    seeds_of,
    turn_time_at_random,
)

MOVES = 100
POWERS = [power.name for power in core_powers()] + ["Telekinesis (5)", "Quickness", "Sloth/Speed"]
CASTING_EDGES = [
    *("Arcane Resistance", "Channeling", "Concentration", "Extra Effort", "Gadgeteer"),
    *("Holy Warrior", "Power Surge", "Soul Drain"),
]


def outfitted(name, seed, fight):
    scenario, random = example(name, seed), Random(seed)
    if fight:
        scenario["scene"] = {"kind": "fight", "ambush": random.choice([None, "quarry", "pursuer"])}
    scenario["options"]["disruption"] = True
    for side in ("quarry", "pursuer"):
        mob = {"name": f"Mob {side}", "side": side, "count": random.randint(2, 4)}
        scenario["characters"].append(mob)
    for who in scenario["characters"]:
        who["powers"], who["power_points"] = random.sample(POWERS, 5), random.randint(0, 30)
        who["edges"] = random.sample(CASTING_EDGES, 2) + random.sample(WORKING, 3)
        who["weapons"] = random.sample(ARSENAL, random.randint(0, 2))
        arcane = {random.choice(["focus", "psionics"]): "d12", "smarts": "d12"}
        who["traits"] = who.get("traits", {}) | arcane
    return scenario


def cast_at_random(play, random):
    """Casts with a few options changed, since all at once would leave most points unpaid."""
    if not (offer := next((each for each in play.offers() if each.action == "cast"), None)):
        return play_at_random(play, random)
    values = random_values(offer, random)
    kept = [key for key in values if key in ("power", "target") or random.random() < 0.15]
    return play.take(offer, {key: values[key] for key in kept})


def check_powers(play):
    game = play.game
    for name, who in game.characters.items():
        assert 0 <= who.counters.get(points.POWER_POINTS, 0) <= points.full(game, name)
    if game.scene.outcome is None and not play.timeline.head.position.open:
        for _, effect in active_powers(game):
            assert INCAPACITATED not in game.characters[effect.source].conditions
            assert 0 <= effect.left <= effect.lasts
    acting = [slot for slot in game.initiative.slots.values() if slot.status == "acting"]
    assert len(acting) <= 1, "two are acting at once"


@pytest.mark.parametrize("fight", [False, True], ids=["as-written", "fight"])
@pytest.mark.parametrize(
    "name", [name for name, each in examples().items() if rulesets()[each["ruleset"]].read_power]
)
def test_no_mix_of_powers_groups_corrections_and_rewinds_leads_to_a_dead_end(name, fight):
    for seed in seeds_of(name):
        play, random = Play(outfitted(name, seed, fight), seed), Random(seed)
        for _ in range(MOVES):
            check_offers(play)
            check_powers(play)
            if offers := list(play.offer_index.plays.values()):
                check_playing(play, random.choice(offers), FairDice(random))
            moves = [correct_at_random, turn_time_at_random]
            moves += [play_at_random, cast_at_random, play_as_advised] if offers else []
            random.choices(moves, [1, 0.3, 3, 4, 3][: len(moves)])[0](play, random)
        assert len(Play(scenario_of(play.game)).game.characters) == len(play.game.characters)
