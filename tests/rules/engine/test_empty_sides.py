"""A scene that would be over as it starts, for want of a side, is refused when it is set."""

from copy import deepcopy

import pytest

from getaway_rules.scenario.spelling import FaultError
from getaway_server.catalogue import examples
from tests.rules.steel_horizons.road import chase, cruiser
from tests.support.play import Play


def all_on(side, name):
    scenario = deepcopy(examples()[name])
    for entry in (*scenario.get("characters", ()), *scenario.get("vehicles", ())):
        entry["side"] = side
    return scenario


@pytest.mark.parametrize(("side", "empty"), [("quarry", "pursuer"), ("pursuer", "quarry")])
@pytest.mark.parametrize("name", examples())
def test_a_file_with_one_side_is_refused_unless_its_scene_needs_no_other(name, side, empty):
    scenario = all_on(side, name)
    kind, runs_alone = scenario["scene"]["kind"], name == "chimney-row"
    if kind == "race" or (side == "quarry" and (kind == "drive" or runs_alone)):
        assert Play(scenario).act("start").game.scene.outcome is None
    else:
        with pytest.raises(FaultError, match=f"the {empty} side has nobody"):
            Play(scenario)


def test_a_new_scene_needs_somebody_on_each_side_who_can_still_act():
    road = chase().wound("Cruiser", 4).pass_questions()
    with pytest.raises(FaultError, match="pursuer side has nobody who can still act"):
        road.act("new-scene", scene={"kind": "chase"})
    road.wound("Cruiser", 0).act("new-scene", scene={"kind": "chase"})
    assert road.start().outcome is None


def test_an_empty_vehicle_is_nobody():
    with pytest.raises(FaultError, match="pursuer side has nobody, so"):
        chase().act("remove", target="Cop").act("new-scene", scene={"kind": "chase"})


def test_a_side_that_lies_in_wait_has_somebody():
    assert chase(cruiser(secrecy="hidden")).game.hidden("Cruiser")
