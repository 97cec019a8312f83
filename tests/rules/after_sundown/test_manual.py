import re
import tomllib
from pathlib import Path

from getaway_rules.rulesets.after_sundown.catalogue import core_powers
from getaway_rules.rulesets.after_sundown.effects import VOCABULARY
from tests.rules.after_sundown.scenes import hunter, scenario
from tests.support.play import Play

HERE = Path(__file__).parent
MANUAL = (HERE.parents[2] / "docs" / "rules" / "after-sundown-characters.md").read_text("utf-8")


def test_its_samples_load():
    sheet, own = map(tomllib.loads, re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
    play = Play(scenario("long-chase", *sheet["characters"], hunter()) | own)
    assert play.game.character("Ferryman").counters == {"Power Points": 13}


def test_it_names_every_kind_and_rule_of_effect():
    assert [
        w for w in (*VOCABULARY.kinds, *VOCABULARY.kinds["rule"]) if f"`{w}`" not in MANUAL
    ] == []


def test_it_says_of_each_described_power_whether_getaway_or_the_gm_plays_it():
    played, left = " ".join(MANUAL.split()).split("### Left to the GM")
    for power in core_powers().values():
        if power.text and power.disciplines and power.name not in power.disciplines:
            name = power.name.partition(" (")[0]
            assert name in (played if power.is_automated or name == "Beast Form" else left)
