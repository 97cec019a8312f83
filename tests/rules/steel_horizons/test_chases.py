import pytest

from getaway_rules.rulesets.steel_horizons.ranges import quarry_of
from tests.rules.steel_horizons.road import RIFLE, car, chase, cruiser, person, vehicle

SUCCESS, RAISE = (4, 2), (8, 2, 1)
COUPE, VAN = vehicle("Coupe", "quarry", "Racer"), vehicle("Van", "pursuer", "Heavy")


def test_sh_14_a_quarry_that_reaches_extreme_escapes_at_once():
    road = chase(lead="long").roll("change-position", *SUCCESS)
    assert (road.lead(), road.outcome) == ("extreme", "escaped")


@pytest.mark.parametrize(("faces", "outcome"), [(SUCCESS, None), ((2, 2), "escaped")])
def test_sh_14_a_switch_gives_each_pursuer_one_more_turn(faces, outcome):
    road = chase(VAN, lead="long", escape="after-pursuers").roll("change-position", *SUCCESS)
    road.until("Cop").roll("change-position", *faces)
    assert road.outcome is None
    assert road.end_turn().outcome == outcome


def test_sh_14_a_pursuer_cannot_put_off_an_escape_by_holding_for_ever():
    road = chase(lead="long", escape="after-pursuers").roll("change-position", *SUCCESS)
    road.end_turn().lots("2C").act("hold")
    assert road.outcome is None
    assert road.end_turn("3C").outcome == "escaped"


def test_sh_14_a_chase_that_starts_at_extreme_takes_one_more_band():
    road = chase(lead="extreme").next_turn("Hero")
    assert road.outcome is None
    assert road.roll("change-position", *SUCCESS).outcome == "escaped"


def test_sh_14_a_head_start_that_is_lost_no_longer_counts():
    road = chase(lead="extreme").end_turn().roll("change-position", *SUCCESS).end_turn()
    assert road.roll("change-position", *SUCCESS).outcome == "escaped"


def test_sh_14_clubs_do_nothing():
    road = chase(cards=["AC", "KC"])
    assert (road.modifiers("change-position"), road.up) == ({}, "Hero")


def test_sh_15_a_quarry_has_to_leave_every_pursuer_behind():
    road = chase(VAN, lead="long").act("set-lead", quarry="Car", pursuer="Van", lead="short")
    road.roll("change-position", *RAISE)
    assert (road.lead(), road.lead(pursuer="Van"), road.outcome) == ("extreme", "long", None)
    assert road.wound("Van", 4).outcome == "escaped"


def test_sh_15_no_attack_reaches_past_a_gap_of_four():
    road = chase(VAN, person("Hero", weapons=[RIFLE]), lead="long")
    road.act("set-lead", quarry="Car", pursuer="Van", lead="short")
    road.roll("change-position", 8, 2, 5, actions=2)
    assert road.choices("attack", "target") == ["Van", "Heavy"]


def test_sh_15_a_pursuer_with_a_raise_stops_at_its_target():
    road = chase(lead="short").end_turn().roll("change-position", *RAISE)
    assert road.game.scene.places == {"Car": 1, "Cruiser": 1}
    assert road.game.scene.leads == {("Car", "Cruiser"): "close"}


def overtaken():
    """Cruiser goes after Coupe, and so passes Car."""
    road = chase(car(), COUPE, lead="short")
    road.act("set-lead", quarry="Coupe", pursuer="Cruiser", lead="long", moves="quarry")
    return road.until("Cop").roll("change-position", *RAISE, target="Coupe")


def test_sh_15_a_pursuer_keeps_the_target_that_it_picked():
    road = overtaken().next_turn("Cop").roll("change-position", *SUCCESS)
    assert (road.lead(), road.lead("Coupe")) == ("medium", "close")


def test_sh_15_away_is_away_from_the_nearest_pursuer():
    road = overtaken().end_turn().roll("change-position", *SUCCESS)
    assert (road.game.scene.places["Car"], road.lead()) == (0, "medium")


@pytest.mark.parametrize(
    "catch",
    [
        lambda road: road.wound("Car", 4),
        lambda road: road.wound("Hero", 4),
        lambda road: road.act("surrender"),
    ],
)
def test_sh_15_a_quarry_is_caught_when_wrecked_unmanned_or_given_up(catch):
    assert catch(chase()).outcome == "caught"


def test_sh_15_the_others_play_on_and_one_that_is_out_keeps_its_rows():
    road = chase(car(), COUPE, lead="long").act("surrender")
    assert (road.up, road.outcome) == ("Racer", None)
    assert (road.roll("change-position", *SUCCESS).outcome, road.lead()) == ("mixed", "long")


def test_sh_15_a_hidden_party_counts_for_nothing_until_it_arrives_at_its_range():
    road = chase(VAN | {"secrecy": "hidden", "top_speed": "200 mph"}, car(top_speed="101 mph"))
    assert (list(road.cards()), road.modifiers("change-position")) == (
        ["Hero", "Cop"],
        {"faster": 1},
    )
    road.lots("2C").act("set-secrecy", target="Van", secrecy="open", lead="long")
    assert (road.lead(pursuer="Van"), road.cards()["Heavy"]) == ("long", "2C")
    assert road.modifiers("change-position") == {}


def test_sh_15_a_chase_with_no_quarry_left_is_called_off():
    assert chase().act("remove", target="Hero").outcome == "caught"
    assert chase(person("Hero", side="quarry")).act("remove", target="Hero").outcome == "called-off"


@pytest.mark.parametrize(
    ("faces", "values", "lead"),
    [
        ((3, 2), {}, "short"),
        (SUCCESS, {}, "medium"),
        (RAISE, {}, "long"),
        ((8, 2, 7), {}, "long"),
        (RAISE, {"bands": 1}, "medium"),
        (RAISE, {"direction": "closer"}, "close"),
    ],
)
def test_sh_20_a_success_moves_one_band_and_a_raise_may_move_two(faces, values, lead):
    assert chase(lead="short").roll("change-position", *faces, **values).lead() == lead


def test_sh_20_position_changes_once_a_turn():
    road = chase().roll("change-position", 2, 2, actions=2)
    assert "change-position" not in road.actions()
    assert "evade" in road.actions()


@pytest.mark.parametrize(
    ("theirs", "bonus"), [("119 mph", 1), ("60 mph", 2), ("120 mph", 0), ("200 km/h", 0)]
)
def test_sh_20_the_faster_adds_one_or_two_if_twice_as_fast(theirs, bonus):
    road = chase(car(top_speed="120 mph"), cruiser(top_speed=theirs))
    assert sum(road.modifiers("change-position").values()) == bonus


def test_sh_20_speed_is_compared_with_the_fastest_opponent_still_in_the_chase():
    road = chase(VAN | {"top_speed": "150 mph"}, cruiser(top_speed="90 mph"))
    assert road.modifiers("change-position") == {}
    assert road.wound("Van", 4).modifiers("change-position") == {"faster": 1}


@pytest.mark.parametrize(("pace", "bonus"), [(6, 0), (7, 1), (12, 2)])
def test_sh_20_a_runners_speed_comes_from_pace(pace, bonus):
    road = chase(person("Hero", side="quarry", pace=pace), cruiser(top_speed="4 mph")).until("Hero")
    assert sum(road.modifiers("change-position").values()) == bonus


@pytest.mark.parametrize(("lead", "penalty"), [("medium", -4), ("long", -2), ("extreme", 0)])
def test_sh_24_fleeing_is_harder_from_nearer(lead, penalty):
    road = chase(lead=lead)
    assert sum(road.modifiers("flee").values()) == penalty
    assert road.roll("flee", 8, 2, 1, 4, 2).outcome == "escaped"


def test_sh_24_only_a_quarry_flees_and_not_from_short():
    assert "flee" not in chase(lead="short").actions()
    assert "flee" not in chase(lead="long").end_turn().actions()


def test_sh_24_the_nearest_pursuer_opposes_and_a_loss_changes_nothing():
    road = chase(cruiser(), VAN, person("Heavy", {"driving": "d12"}), lead="long")
    road.act("set-lead", quarry="Car", pursuer="Van", lead="medium").roll("flee", 8, 2, 1, 5, 2)
    assert (road.thrown()[-1], road.lead(), road.outcome) == ((12, 6), "long", None)


@pytest.mark.parametrize("ahead", ["Cruiser", "Van"])
def test_sh_15_between_two_pursuers_who_are_as_near_away_is_forward(ahead):
    road = chase(cruiser(), vehicle("Van", "pursuer", "Heavy"), lead="close")
    behind = "Van" if ahead == "Cruiser" else "Cruiser"
    road.act("set-lead", quarry="Car", pursuer=behind, lead="medium")
    road.act("set-lead", quarry="Car", pursuer=behind, lead="short", moves="quarry")
    road.roll("change-position", 4, 2)
    assert (road.lead(pursuer=behind), road.lead(pursuer=ahead)) == ("medium", "close")


def test_sh_14_a_pursuers_turn_that_is_under_way_is_not_its_turn_to_close():
    road = chase(lead="long", escape="after-pursuers").end_turn()
    road.roll("change-position", 4, 2, direction="away")
    assert road.next_turn("Cop").outcome is None
    assert road.end_turn().outcome == "escaped"


def test_a_pursuer_is_not_after_the_namesake_of_a_target_that_was_removed():
    road = overtaken().act("remove", target="Coupe")
    road.act("add-vehicle", vehicle=COUPE, lead="long")
    road.act("set-lead", quarry="Coupe", pursuer="Cruiser", lead="long", moves="quarry")
    assert quarry_of(road.game, "Cruiser") == "Car"
