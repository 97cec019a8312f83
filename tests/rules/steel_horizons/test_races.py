import pytest

from tests.rules.steel_horizons.road import car, cruiser, race, vehicle


def tokens(road):
    return {row.name: row.place for row in road.panels().chase.parties}


@pytest.mark.parametrize(
    ("difficulty", "switch", "length"),
    [
        ("challenging", "per-band", "16 tokens, about 13 rounds"),
        ("difficult", "per-band", "24 tokens, about 20 rounds"),
        ("complex", "per-band", "32 tokens, about 27 rounds"),
        ("difficult", "total", "6 tokens, about 5 rounds"),
    ],
)
def test_sh_16_a_race_shows_its_goal_and_expected_length(difficulty, switch, length):
    road = race(scene={"difficulty": difficulty}, race_tokens=switch)
    assert road.panels().chase.facts[0].text.startswith(length)


@pytest.mark.parametrize(
    ("had", "faces", "has"),
    [(2, (3, 2), 2), (2, (4, 2), 3), (2, (8, 2, 4), 5), (2, (1, 1), 1), (0, (1, 1), 0)],
)
def test_sh_16_each_success_and_raise_is_a_token_and_a_critical_failure_costs_one(had, faces, has):
    road = race().act("set-tokens", target="Car", tokens=had).roll("change-position", *faces)
    assert tokens(road)["Car"] == has


def test_sh_16_speed_is_compared_with_the_fastest_rival_of_either_side():
    teammate = vehicle("Coupe", "quarry", "Racer", top_speed="100 mph")
    assert race(car(), teammate, cruiser(top_speed="9 mph")).modifiers("change-position") == {}


@pytest.mark.parametrize(
    ("mine", "theirs", "lead"), [(3, 0, "close"), (4, 3, "short"), (0, 15, "long")]
)
def test_sh_16_range_is_the_difference_between_the_racers_bands(mine, theirs, lead):
    road = race().act("set-tokens", target="Car", tokens=mine)
    assert road.act("set-tokens", target="Cruiser", tokens=theirs).lead() == lead


def test_sh_16_a_racer_overtakes_and_nobody_is_lost_or_doubled():
    road = race().act("set-tokens", target="Car", tokens=1).end_turn()
    road.roll("change-position", 8, 2, 8, 1)
    assert (tokens(road), road.game.scene.leads) == (
        {"Car": 1, "Cruiser": 4},
        {("Car", "Cruiser"): "short"},
    )


def test_sh_16_the_first_to_the_goal_wins():
    road = race(race_tokens="total").act("set-tokens", target="Car", tokens=3)
    road.roll("change-position", 8, 2, 4)
    assert (road.outcome, road.game.scene.fates, tokens(road)["Car"]) == ("won", {"Car": "won"}, 4)


def test_sh_16_a_wrecked_racer_is_out_and_the_last_one_left_wins():
    road = race(vehicle("Van", "pursuer", "Heavy")).wound("Car", 4)
    assert (road.outcome, list(road.cards())) == (None, ["Heavy", "Cop"])
    assert road.act("give-up").game.scene.fates["Cruiser"] == "won"


def test_sh_16_being_forced_costs_a_quarter_of_the_goal_rounded_up():
    road = race(scene={"difficulty": "difficult"}, race_tokens="total")
    road.act("set-tokens", target="Car", tokens=3).act("set-tokens", target="Cruiser", tokens=3)
    assert tokens(road.roll("force", 5, 2, 4, 2, effect="move"))["Cruiser"] == 1


@pytest.mark.parametrize(("theirs", "winner"), [(0, "Car"), (1, "Cruiser")])
def test_sh_16_at_the_round_limit_most_tokens_win_and_ties_go_by_card(theirs, winner):
    road = race(scene={"round_limit": 2}).act("set-tokens", target="Cruiser", tokens=theirs)
    assert road.end_turn().end_turn().end_turn().outcome is None
    assert road.end_turn().game.scene.fates == {winner: "won"}


def test_sh_16_the_goal_follows_a_switch_that_changes_in_mid_race():
    road = race().act("set-options", options={"race_tokens": "total"})
    assert road.panels().chase.track.length == 4
