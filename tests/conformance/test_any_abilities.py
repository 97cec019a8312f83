"""Random play by Savage Worlds casts with random abilities, weapons and house rules."""

from random import Random

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.engine.autopilot import choose, movers
from getaway_rules.rulesets import rulesets
from getaway_rules.systems.savage_worlds.catalogue import core_abilities
from getaway_server.catalogue import examples
from tests.support.play import Play, player
from tests.support.random_play import (
    SEEDS,
    check_offers,
    correct_at_random,
    example,
    play_at_random,
    turn_time_at_random,
)

MOVES = 120
WORKING = [ability.name for ability in core_abilities() if ability.effects]
SUBJECTS = ("", " (Major)", " (shooting)", " (fire)", " (sabre)")
ARSENAL = [
    {"name": "Sabre", "damage": "str+d8", "deals": "fire"},
    {"name": "Carbine", "damage": "2d8", "range": "12/24/48", "rof": 4, "shots": 22, "reload": 2},
    {"name": "Shotgun", "damage": "1-3d6", "range": "12/24/48", "notes": ["double-barrel"]},
    {"name": "Bomb", "damage": "3d6", "range": "5/10/20", "skill": "athletics", "area": True},
    {"name": "Flamer", "damage": "2d6", "blast": "cone", "notes": ["evadable"], "heavy": True},
    {"name": "Pike", "damage": "str+d6", "notes": ["two-handed"], "shots": 1},
]

pytestmark = pytest.mark.parametrize(
    "name", [name for name, each in examples().items() if rulesets()[each["ruleset"]].catalogue]
)


def outfitted(name, seed):
    scenario, random = example(name, seed), Random(seed)
    scenario["scene"]["lead"] = "close"
    scenario["options"] |= {"conviction": True, "bystanders": True, "wound_cap": seed % 3 > 0}
    for who in scenario["characters"]:
        who["edges"] = [each + random.choice(SUBJECTS) for each in random.sample(WORKING, 25)]
        who["weapons"] = random.sample(ARSENAL, random.randint(0, 4))
    for vehicle in scenario["vehicles"]:
        vehicle["heavy_armor"] = random.random() < 0.2
    return scenario


def play_as_advised(play, random):
    offers = play.offer_index.engine.plays
    offer, values = choose(play.offer_index.engine.ruleset, play.game, offers, movers(offers)[0])
    (offer_id,) = (key for key, each in play.offer_index.plays.items() if each is offer)
    play.take(next(row for row in play.offers() if row.id == offer_id), values)


def test_no_mix_of_abilities_corrections_and_rewinds_leads_to_a_dead_end(name):
    for seed in SEEDS:
        play, random = Play(outfitted(name, seed), seed), Random(seed)
        for _ in range(MOVES):
            check_offers(play)
            for viewer in (SPECTATOR, player(random.choice([*play.game.characters] or [""]))):
                play.panels(viewer)
            playing = bool(play.offers())
            moves = [correct_at_random, turn_time_at_random, play_at_random, play_as_advised]
            random.choices(moves, [2, 0.5, 8 * playing, 3 * playing])[0](play, random)
        assert play.lines(SPECTATOR)
