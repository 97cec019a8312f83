"""Random play by Savage Worlds casts with random abilities, weapons and house rules."""

from random import Random

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.engine.autopilot import choose, movers
from getaway_rules.engine.randomness import FairDice
from getaway_rules.rehearsal.playout import MAX_ROUNDS, play_out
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
    seeds_of,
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
    "name", [name for name, each in examples().items() if rulesets()[each["ruleset"]].system]
)


def outfitted(name, seed, scene=None):
    scenario, random = example(name, seed), Random(seed)
    scenario["scene"] = scene or scenario["scene"] | {"lead": "close"}
    scenario["options"] |= {"conviction": True, "bystanders": True, "wound_cap": seed % 3 > 0}
    for who in scenario["characters"]:
        who["edges"] = [each + random.choice(SUBJECTS) for each in random.sample(WORKING, 25)]
        who["weapons"] = random.sample(ARSENAL, random.randint(0, 4))
    for vehicle in scenario.get("vehicles", ()):
        vehicle["heavy_armor"] = random.random() < 0.2
    return scenario


def play_as_advised(play, random):
    offers = play.offer_index.engine.plays
    offer, values = choose(play.offer_index.engine.ruleset, play.game, offers, movers(offers)[0])
    (offer_id,) = (key for key, each in play.offer_index.plays.items() if each is offer)
    play.take(next(row for row in play.offers() if row.id == offer_id), values)


def play_with_corrections(play, random):
    for _ in range(MOVES):
        check_offers(play)
        check_engagements(play.game)
        for viewer in (SPECTATOR, player(random.choice([*play.game.characters] or [""]))):
            play.panels(viewer)
        playing = bool(play.offers())
        moves = [correct_at_random, turn_time_at_random, play_at_random, play_as_advised]
        random.choices(moves, [2, 0.5, 8 * playing, 3 * playing])[0](play, random)
    assert play.lines(SPECTATOR)


def check_engagements(game):
    pairs = [frozenset(pair) for pair in game.scene.engaged]
    assert len(set(pairs)) == len(pairs), "two are engaged twice"
    assert not any(game.hidden(name) for pair in pairs for name in pair)


def test_no_mix_of_abilities_corrections_and_rewinds_leads_to_a_dead_end(name):
    for seed in SEEDS:
        play_with_corrections(Play(outfitted(name, seed), seed), Random(seed))


def test_nor_does_any_in_a_fight(name):
    for seed in seeds_of(name):
        random = Random(seed)
        scene = {"kind": "fight", "lead": random.choice(["close", "short"])}
        scene["ambush"] = random.choice([None, "quarry", "pursuer"])
        play_with_corrections(Play(outfitted(name, seed, scene), seed), random)


def test_the_autopilot_fights_to_the_end_after_a_chase_with_any_sheets(name):
    for seed in seeds_of(name):
        play = Play(outfitted(name, seed, {"kind": "chase"}), seed).act("start-fight")
        game, rounds = play_out(play.timeline.head.position, FairDice(Random(seed)))
        assert game.scene.kind == "fight"
        assert game.scene.outcome or rounds == MAX_ROUNDS  # some sheets cannot hurt each other
