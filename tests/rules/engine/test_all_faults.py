"""A scenario's or a form's faults are all reported at once, and each mistake only once."""

import tomllib

import pytest
from typer.testing import CliRunner

from getaway_clients import RefusedError
from getaway_rules.scenario import spelling
from getaway_rules.scenario.faults import MOST_FAULTS, listed
from getaway_rules.scenario.loader import open_encounter
from getaway_rules.scenario.spelling import FaultError
from getaway_server.cli import app
from tests.support.play import Play

SOUND = """\
title = "Toll Road"
ruleset = "steel-horizons"

[scene]
kind = "chase"
lead = "short"

[options]
dice = "server"

[[characters]]
name = "Marlow"
traits = { driving = "d8", shooting = "d6" }
toughness = "7 (1)"
size = "1 (Normal)"
weapons = [{ name = "Pistol", damage = "2d6", range = "12/24/48" }]

[[characters]]
name = "Quill"

[[characters]]
name = "Warden"
side = "pursuer"

[[vehicles]]
name = "Van"
side = "quarry"
top_speed = "90 mph"
driver = "Marlow"
passengers = ["Quill"]
"""
MISTAKES = [
    ('"Toll Road"', '" "', "title"),
    ('"short"', '"wide"', "scene.lead"),
    ('"server"', '"loaded"', "options.dice"),
    ('"7 (1)"', '"7 (one)"', "characters[0].toughness"),
    ('"d8"', '"d7"', "characters[0].traits.driving"),
    ('"d6"', "6", "characters[0].traits.shooting"),
    ('"2d6"', '"lots"', "characters[0].weapons[0].damage"),
    ('"12/24/48"', '"12/24"', "characters[0].weapons[0].range"),
    ('name = "Quill"', 'name = "Quill"\nwounds = 19', "characters[1].wounds"),
    ('"90 mph"', '"fast"', "vehicles[0].top_speed"),
    ('driver = "Marlow"', 'driver = "Marlo"', "vehicles[0].driver"),
    ('side = "pursuer"', "", "characters[2].side"),
]


def with_mistakes():
    text = SOUND
    for right, wrong, _ in MISTAKES:
        text = text.replace(right, wrong)
    return text


def places(work, *args, **values):
    with pytest.raises(FaultError) as error:
        work(*args, **values)
    return [fault.place for fault in error.value.faults]


def test_every_fault_is_listed():
    assert places(Play, with_mistakes()) == [place for *_, place in MISTAKES]


@pytest.mark.parametrize(
    ("right", "wrong", "place"),
    [
        *MISTAKES,
        ("title", "titel", ""),
        ("[[characters]]", "[[character]]", ""),
        ("steel-horizons", "steel", "ruleset"),
        ('[scene]\nkind = "chase"\nlead = "short"', "", "scene"),
        ('name = "Marlow"', 'nmae = "Marlow"', "characters[0]"),
        ('name = "Marlow"', "", "characters[0].name"),
        ('name = "Marlow"', "name = 7", "characters[0].name"),
        ('name = "Quill"', 'name = "Quill"\nrace = "Elf"', "characters[1]"),
        ('name = "Van"', "", "vehicles[0].name"),
        ("damage", "damgae", "characters[0].weapons[0]"),
        ("driver", "drivr", "vehicles[0]"),
        ('driver = "Marlow"', 'driver = "Somebody"', "vehicles[0].driver"),
        ('driver = "Marlow"', 'driver = ["Marlow"]', "vehicles[0].driver"),
        ('["Quill"]', '"Quill"', "vehicles[0].passengers"),
        ('["Quill"]', '["Quill", "Quill", "Quill"]', "vehicles[0].passengers"),
        ('side = "quarry"', 'side = "prey"', "vehicles[0].side"),
        ('"Quill"', '"Marlow"', "characters[1].name"),
        ("[[vehicles]]", "[vehicles]", "vehicles"),
    ],
)
def test_one_mistake_is_one_fault(right, wrong, place):
    assert places(Play, SOUND.replace(right, wrong)) == [place]


def test_an_entry_with_an_unknown_key_is_still_read():
    text = SOUND.replace('"d8"', '"d7"').replace("size =", "hat = 1\nboots = 2\nsize =")
    assert places(Play, text) == [*["characters[0]"] * 2, "characters[0].traits.driving"]


MANY = range(50_000)


@pytest.mark.parametrize(
    "flood",
    [
        {f"key{n}": 1 for n in MANY},
        {"characters": [*MANY]},
        {"characters": [{"name": "A", **{f"key{n}": 1 for n in MANY}}]},
        {"characters": [{"name": "A", "weapons": [{f"key{n}": 1 for n in range(40)}] * 30}] * 200},
        {"vehicles": [{"name": "A", "passengers": ["Nobody"] * 50}] * 190},
    ],
    ids=["keys", "entries", "an entry's keys", "nested", "crews"],
)
def test_reading_stops_soon_after_the_last_fault_that_is_listed(flood, monkeypatch):
    made, make = [], FaultError.__init__
    monkeypatch.setattr(spelling.FaultError, "__init__", lambda *a: made.append(make(*a)))
    with pytest.raises(FaultError) as error:
        open_encounter(tomllib.loads(SOUND) | flood)
    shown, more = listed(error.value)
    assert (len(shown), more) == (MOST_FAULTS, True)
    assert len(made) < 100 * MOST_FAULTS


def test_crews_far_larger_than_the_cast_are_not_all_looked_up(monkeypatch):
    asked, find = [], spelling.find
    monkeypatch.setattr(spelling, "find", lambda *args: asked.append(args[0]) or find(*args))
    van = {"side": "quarry", "top_speed": "9 mph", "passengers": ["Nobody"] * 50}
    cast = {"characters": [{}], "vehicles": [van | {"name": f"Van {n}"} for n in range(199)]}
    assert places(open_encounter, tomllib.loads(SOUND) | cast) == ["characters[0].name"]
    assert asked.count("Nobody") < 500


def test_the_gms_tools_list_every_fault():
    play = Play(SOUND)
    van = {"name": "van", "top_speed": "fast", "driver": "Nobody"}
    assert places(play.act, "add-vehicle", vehicle=van) == [
        f"vehicle.{key}" for key in ("side", "top_speed", "name", "driver")
    ]
    changes = {"name": "Other", "hat": 1, "pace": "slow"}
    assert places(play.act, "edit-character", target="Quill", character=changes) == [
        "character",
        "character.name",
        "character.pace",
    ]


def test_getaway_check_prints_a_line_for_each_and_says_when_there_are_more(tmp_path):
    def check(text):
        (file := tmp_path / "road.toml").write_text(text, encoding="utf-8")
        result = CliRunner().invoke(app, ["check", str(file)])
        assert result.exit_code == 1
        return [line.removeprefix(f"{file}: ") for line in result.output.splitlines()]

    assert [line.split(": ")[0] for line in check(with_mistakes())] == [m[2] for m in MISTAKES]
    flooded = check(SOUND + "".join(f"key{n} = 1\n" for n in range(99)))
    assert flooded[MOST_FAULTS:] == [f"there are more faults than these {MOST_FAULTS}"]


async def test_the_api_names_the_first_fault_and_lists_them_all(server):
    async with server.host() as host:
        with pytest.raises(RefusedError) as refusal:
            await host.check(tomllib.loads(with_mistakes()))
    error = refusal.value
    assert (error.status, error.field, error.message) == (400, "title", "title: it cannot be empty")
    assert [fault.field for fault in error.faults] == [place for *_, place in MISTAKES]
    assert error.faults[0].message == error.message
