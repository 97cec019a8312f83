"""In every ruleset, what lasts from scene to scene survives a saved cast and a loaded scenario."""

import tomllib
from random import Random

import pytest
import tomli_w
from msgspec.structs import asdict, replace

from getaway_rules.campaign.party import party_of
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario.saving import scenario_of
from getaway_server.catalogue import examples
from tests.support.play import Play
from tests.support.random_play import (
    SEEDS,
    check_offers,
    correct_at_random,
    example,
    play_at_random,
)

MOVES = 50
# These fields of an actor say who it is and where it is. Play may change any other, so a field
# that is added later is compared without being named here.
_NOT_HARM = {"name", "side", "secrecy", "sheet", "notes", "top_speed", "player", "group"}
_NOT_HARM |= {"driver", "passengers", "handling"}

pytestmark = pytest.mark.parametrize("name", examples())


def battered(name, seed):
    """The example after some play and many rulings, with its scene decided."""
    play, random = Play(example(name, seed), seed), Random(seed)
    for _ in range(MOVES):
        moves = random.choices([correct_at_random, play_at_random], [1, bool(play.offers())])
        moves[0](play, random)
    return play.act("end-scene").pass_questions()


def harm(game, names):
    """What these actors would still carry after a few minutes, whatever its ids and order."""
    ruleset, found = rulesets()[game.ruleset], {}
    kinds = (*ruleset.vocabulary.kinds, "injury")
    for actor in map(game.actor, names):
        effects = (e for e in actor.effects if e.ends == "never" and not e.source)
        found[actor.name] = {k: v for k, v in asdict(actor).items() if k not in _NOT_HARM} | {
            "conditions": {*actor.conditions} - {*ruleset.downtime.passing},
            "effects": [replace(e, id=0) for e in effects if e.kind in kinds],
        }
    return found


def test_a_saved_cast_and_a_loaded_scenario_keep_all_that_lasts(name):
    others = [e for e in examples().values() if e["ruleset"] == examples()[name]["ruleset"]]
    was_harmed = False
    for seed in SEEDS:
        play = battered(name, seed)
        game, party = play.game, party_of(play.game)
        everybody = [*game.characters, *game.vehicles]
        was_harmed |= any(game.actor(each).wounds for each in everybody)

        saved = tomllib.loads(tomli_w.dumps(scenario_of(game)))
        saved["party"] = "quarry"  # so that it opens even if the rulings have emptied a side
        assert harm(Play(saved).game, everybody) == harm(game, everybody)

        for scenario in (examples()[name], others[seed % len(others)]):
            play.act("load-scenario", scenario=scenario, keep=everybody[: seed % 3])
            assert harm(play.game, party) == harm(game, party)
            check_offers(play.act("start"))
            assert play.undo().undo().game == game
    assert was_harmed
