"""Random play by After Sundown casts with random powers, weaknesses, weapons and armour."""

from random import Random
from typing import get_args

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.rulesets.after_sundown.catalogue import core_powers
from getaway_rules.rulesets.after_sundown.gear import ARMOUR, stock_weapons
from getaway_rules.rulesets.after_sundown.sheets import Subtype
from getaway_server.catalogue import examples
from tests.conformance.test_any_abilities import play_as_advised
from tests.support.play import Play, player
from tests.support.random_play import (
    check_offers,
    correct_at_random,
    example,
    play_at_random,
    seeds_of,
    turn_time_at_random,
)

MOVES = 150
WORKING = [p.name for p in core_powers().values() if p.disciplines and (p.is_automated or p.pools)]
NAMES = [name for name, each in examples().items() if each["ruleset"] == "after-sundown"]


def outfitted(name, seed):
    scenario, random = example(name, seed), Random(seed)
    for who in scenario["characters"]:
        who["powers"] = random.sample(WORKING, random.choice([3, 10, 30]))
        who["advantages"] = ["Fighting Finesse", "Swarming", "Tunnel Vision"][: random.randrange(4)]
        who["subtype"], who["potency"] = random.choice(get_args(Subtype)), random.randrange(4)
        who["wears"] = random.choice([None, *ARMOUR])
        who["weapons"] = [
            {"name": each, "silencer": random.random() < 0.2}
            for each in random.sample([*stock_weapons()], random.randrange(4))
        ]
    return scenario


@pytest.mark.parametrize("name", NAMES)
def test_no_mix_of_powers_corrections_and_rewinds_leads_to_a_dead_end(name):
    for seed in seeds_of(name):
        play, random = Play(outfitted(name, seed), seed), Random(seed)
        for _ in range(MOVES):
            check_offers(play)
            for viewer in (SPECTATOR, player(random.choice([*play.game.characters] or [""]))):
                play.panels(viewer)
            playing = bool(play.offers())
            moves = [correct_at_random, turn_time_at_random, play_at_random, play_as_advised]
            random.choices(moves, [1.5, 0.5, 10 * playing, 3 * playing])[0](play, random)
        assert play.lines(SPECTATOR)
