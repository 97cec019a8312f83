import json
import tomllib

import pytest

from getaway_rules.scenario.loader import open_encounter, parse
from getaway_rules.scenario.spelling import FaultError
from tests.support.play import Play

CLEAN = """\
title = "Café Row"
ruleset = "rooftops"

[scene]
kind = "dash"

[[vehicles]]
name = "Cart"
side = "quarry"
top_speed = "12.5 km/h"
driver = "René"

[[characters]]
name = "René"
player = true
notes = '''One
two'''
legs = 2

[[characters]]
name = "Watchman"
side = "pursuer"
"""


def load(text):
    return open_encounter(parse(text if isinstance(text, bytes) else text.encode(), "toml"))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("title", "\ufefftitle"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("é", "e\u0301"),
        ("rooftops", " Rooftops "),
        ("kind = ", "KIND = "),
        ("top_speed", '"Top Speed"'),
        ("12.5 km/h", "12,5KPH"),
        ("12.5 km/h", "12.5\u00a0Km / H"),
        ('driver = "René"', 'driver = " RENÉ"'),
        ("legs = 2", 'legs = "+2"'),
        ("legs = 2", "legs = 2.0"),
        ("true", '"Yes"'),
        ('"quarry"', '"Quarry"'),
    ],
)
def test_a_file_as_people_type_it_is_the_clean_one(clean, typed):
    assert load(CLEAN.replace(clean, typed)) == load(CLEAN)


def test_json_of_the_same_shape_is_the_same():
    source = json.dumps(tomllib.loads(CLEAN)).encode("utf-8-sig")
    assert open_encounter(parse(source, "json")) == load(CLEAN)


def test_secrecy_and_sides_follow_from_who_is_aboard():
    game = Play(CLEAN).game
    secrecy = {name: game.actor(name).secrecy for name in ("Cart", "René", "Watchman")}
    assert secrecy == {"Cart": "open", "René": "open", "Watchman": "masked"}
    assert game.character("René").side == "quarry"


@pytest.mark.parametrize(
    ("clean", "typed", "place", "cause"),
    [
        ("legs", "leggs", "characters[0]", '"leggs" is not a known key. Did you mean "legs"'),
        ("title", "tilte", "", '"tilte" is not a known key'),
        ("legs = 2", "legs = 2\nLegs = 3", "characters[0]", '"Legs" is given twice'),
        ("legs = 2", "legs = 2.5", "characters[0].legs", 'whole number, not 2.5 (in "René")'),
        ("legs = 2", "legs = nan", "characters[0].legs", "not between 0 and 3"),
        ("legs = 2", f"legs = {'9' * 40}", "characters[0].legs", "a huge number"),
        ('driver = "René"', 'driver = "Bob"', "vehicles[0].driver", '"Bob" is not one of the'),
        ('driver = "René"', "", "characters[0].side", '"René" is in no vehicle'),
        ('driver = "René"', 'passengers = ["René", "rené"]', "vehicles[0].passengers", "twice"),
        ('"Watchman"', '"cart"', "vehicles[0].name", '"Cart" is already in use'),
        ('"Watchman"', '" "', "characters[1].name", "cannot be empty"),
        ('"Watchman"', f'"{"x" * 61}"', "characters[1].name", "longer than 60"),
        ("12.5 km/h", "fast", "vehicles[0].top_speed", '"fast" is not a speed'),
        ("12.5 km/h", "1,200 km/h", "vehicles[0].top_speed", "thousands or decimals"),
        ("12.5 km/h", "1.200 km/h", "vehicles[0].top_speed", "thousands or decimals"),
        ("rooftops", "gurps", "ruleset", '"gurps" is not a ruleset'),
        ('kind = "dash"', "", "scene.kind", "missing"),
        ("[[vehicles]]", "[vehicles]", "vehicles", "double brackets"),
        ('kind = "dash"', "kind = dash", "", "line 5"),
    ],
)
def test_a_fault_has_its_place_and_cause(clean, typed, place, cause):
    with pytest.raises(FaultError) as fault:
        load(CLEAN.replace(clean, typed))
    assert fault.value.place == place
    assert cause in fault.value.cause


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (CLEAN.encode("cp1252"), "line 1 is not UTF-8"),
        (CLEAN.encode("utf-16"), "save the file as UTF-8"),
        (b"a = " + b"[" * 100_000, "nested too deeply"),
        (b"#" * (1024 * 1024 + 1), "larger than 1 MiB"),
        (b"", '"title" is missing'),
        (b"```toml\n" + CLEAN.encode(), 'That line reads "```toml"'),
        (CLEAN.replace("legs = ", "legs =\u00a0").encode(), "with a no-break space"),
        ("title = \u201cChase\u201d".encode(), "with curly quotes"),
    ],
    ids=["ANSI", "UTF-16", "deep", "large", "empty", "fence", "space", "quotes"],
)
def test_a_file_that_cannot_be_read_says_why(source, cause):
    with pytest.raises(FaultError, match=cause):
        load(source)


def test_a_phones_apostrophe_names_the_same_character():
    typed = CLEAN.replace('name = "René"', 'name = "O\'Hara"').replace('"René"', '"O\u2019Hara"')
    assert "O'Hara" in Play(typed).game.rides


def test_a_cast_past_the_limit_is_refused():
    crowd = "".join(f'[[characters]]\nname = "{n}"\nside = "quarry"\n' for n in range(200))
    with pytest.raises(FaultError, match="at most 200"):
        load(CLEAN + crowd)
