"""Whatever the GM's tools make of a game can be saved as a scenario that loads."""

from random import Random

import pytest
import tomli_w

from getaway_rules import happen
from getaway_rules.scenario.loader import open_encounter, parse
from getaway_rules.scenario.saving import scenario_of
from getaway_rules.steps import RefusedError
from getaway_server.catalogue import examples
from tests.support.play import Play
from tests.support.random_play import correct_at_random, example, seeds_of
from tests.support.rooftops import chimney_row


def load_saved(play):
    return open_encounter(parse(tomli_w.dumps(scenario_of(play.game)).encode(), "toml"))


def crowd(size, **keys):
    return [{"name": f"P{n}", "side": "quarry"} | keys for n in range(size)]


@pytest.fixture
def full_bus():
    bus = {"name": "Bus", "side": "quarry", "top_speed": "20 mph", "driver": "P50"}
    bus["passengers"] = [f"P{n}" for n in range(50)]
    return Play(chimney_row() | {"characters": crowd(52), "vehicles": [bus]})


@pytest.mark.parametrize(
    ("tool", "values"),
    [
        ("set-crew", {"target": "P51"}),
        ("set-crew", {"target": "P51", "seat": "driver"}),
        ("set-crew", {"target": "P50"}),
        ("add-character", {"character": {"name": "Late"}}),
    ],
)
def test_no_tool_seats_a_51st_passenger(full_bus, tool, values):
    with pytest.raises(RefusedError, match="at most 50 passengers"):
        full_bus.act(tool, vehicle="Bus", **values)


def test_those_aboard_a_full_vehicle_can_still_swap_seats(full_bus):
    load_saved(full_bus.act("set-crew", target="P0", vehicle="Bus", seat="driver"))


def test_a_move_onto_a_full_vehicle_goes_on_without_the_seat(full_bus):
    (told,) = happen.seat(full_bus.game, "P51", "Bus", drives=False)
    assert told.text == "Bus has no room for P51"


def test_no_tool_makes_the_saved_file_too_large():
    notes = "\U0001f697" * 4000
    play = Play(chimney_row() | {"characters": [*crowd(65, notes=notes), *crowd(66)[65:]]})
    with pytest.raises(RefusedError, match="larger than 1 MiB"):
        play.act("add-character", character={"name": "Late", "notes": notes})
    with pytest.raises(RefusedError, match="larger than 1 MiB"):
        play.act("edit-character", target="P65", character={"notes": notes})
    load_saved(play.act("add-character", character={"name": "Late"}))


@pytest.mark.parametrize("name", examples())
def test_the_scenario_loads_after_any_tools(name):
    for seed in seeds_of(name):
        play, random = Play(example(name, seed), seed), Random(seed)
        for _ in range(8):
            for _ in range(5):
                correct_at_random(play, random)
            try:
                load_saved(play)
            except RefusedError as fault:  # A file with an empty side is refused for that alone.
                manned = {who.side for who in play.game.characters.values()}
                if len(manned) == 2 or "side has nobody" not in str(fault):
                    raise
