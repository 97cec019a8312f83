import re
import tomllib
from pathlib import Path

from getaway_rules.systems.savage_worlds.traits import TRAITS
from getaway_rules.systems.savage_worlds.vocabulary import VOCABULARY
from tests.rules.steel_horizons.road import Road, person, scenario

PAGE = (Path(__file__).parents[3] / "docs/rules/savage-worlds-abilities.md").read_text("utf-8")


def test_the_manual_explains_every_word_that_an_effect_can_use():
    sorts = (word for words in VOCABULARY.kinds.values() for word in words)
    words = {*VOCABULARY.rolls, *VOCABULARY.facts, *VOCABULARY.kinds, *sorts} - {*TRAITS}
    assert words - set(re.findall(r"`([a-z-]+)`", PAGE)) == set()


def test_the_manuals_own_edges_work_as_written():
    defined = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    hero = person("Hero", edges=["street racer", "Wheel Spirit"], bennies=1)
    road = Road(scenario([hero], {"kind": "chase"}, {}) | defined).start()
    assert road.modifiers("change-position") == {"Street Racer": 2}
    assert road.act("deal-damage", target="Car", damage=15).actions("Hero") == {"soak", "decline"}
