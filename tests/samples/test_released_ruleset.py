"""A ruleset that was written from a released manual must play in every later Getaway.

Each `manual-*` folder holds that release's example ruleset, byte for byte. Never edit one: if it
stops working, a name that the manual showed has been taken away.
"""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.rulesets import rulesets
from tests.support.play import Play, player
from tests.support.random_play import SEEDS, check_offers, correct_at_random, play_at_random

RELEASED = ("0.1",)


@pytest.fixture(params=RELEASED)
def scenario(request, monkeypatch):
    """The saved example's text, with the saved ruleset in the place of today's."""
    folder = Path(__file__).parent / f"manual-{request.param}" / "rooftops"
    spec = spec_from_file_location("released_rooftops", folder / "__init__.py")
    monkeypatch.setitem(sys.modules, spec.name, module := module_from_spec(spec))
    spec.loader.exec_module(module)
    monkeypatch.setitem(rulesets(), module.RULESET.id, module.RULESET)
    text = (folder / "examples" / "chimney-row.toml").read_text("utf-8")
    assert Play(text).offer_index.engine.ruleset is module.RULESET
    return text


def test_the_quarry_escapes_by_dice_and_a_question(scenario):
    play = Play(scenario).act("start")
    assert play.offer("leap", viewer=player("Burglar")).preview.odds.success == 0.5
    play.dice(1).act("leap").act("scramble")
    for _ in range(3):
        play.act("end-turn", "Watchman").dice(6).act("leap", "Burglar")
    assert play.game.scene.outcome == "escaped"
    assert "Burglar scrambles across" in play.story(SPECTATOR)


def test_the_gms_corrections_reach_its_rules(scenario):
    play = Play(scenario).act("start").act("set-wounds", target="Burglar", wounds=1)
    assert play.game.characters["Burglar"].wounds == 1
    play.act("set-condition", target="Burglar", condition="incapacitated")
    assert play.game.scene.outcome == "caught"


def test_random_play_reaches_an_outcome(scenario):
    for seed in SEEDS:
        play, random = Play(scenario, seed), Random(seed)
        while not play.game.scene.outcome:
            assert play.seq < 1000
            check_offers(play)
            random.choices([play_at_random, correct_at_random], [9, 1])[0](play, random)
        assert play.lines(SPECTATOR)
