import pytest

from tests.rules.steel_horizons.road import car, chase, cruiser, person, vehicle

DISTRACTED = (3, 4)  # on the Out of Control table
VAN = vehicle("Van", "pursuer", "Heavy")


@pytest.mark.parametrize(
    ("kinds", "skill"),
    [
        (["bicycle"], "Athletics"),
        (["motorcycle", "car", "truck"], "Driving"),
        (["mount", "wagon"], "Riding"),
        (["boat", "plane"], "Piloting"),
    ],
)
def test_sh_17_each_kind_of_vehicle_has_its_maneuvering_skill(kinds, skill):
    for kind in kinds:
        assert chase(car(kind=kind)).preview("change-position").roll.startswith(skill)


def test_sh_17_a_runner_maneuvers_with_athletics():
    road = chase(person("Hero", side="quarry")).until("Hero")
    assert road.preview("change-position").roll.startswith("Athletics")


def test_sh_17_handling_and_the_vehicles_wounds_stop_at_four_and_the_drivers_count_apart():
    road = chase(car(handling=-2)).roll("roll-table", 1, 2, table="critical-hit").wound("Car", 2)
    assert sum(road.modifiers("change-position").values()) == -4
    assert sum(road.wound("Hero", 1).modifiers("change-position").values()) == -5


def test_sh_17_handling_counts_after_a_traction_hit():
    road = chase(car(handling=2)).roll("roll-table", 1, 2, table="critical-hit")
    assert road.roll("change-position", 2, 2).rolls()[-1].total == 3


def test_sh_18_letting_go_is_an_out_of_control_roll_and_leaves_the_action():
    road = chase().roll("let-go", *DISTRACTED)
    assert (road.has("Hero"), road.thrown("out-of-control")) == ({"distracted"}, [(6, 6)])
    assert "change-position" in road.actions()
    assert "let-go" not in road.actions()


def test_sh_18_a_passenger_does_not_maneuver():
    maneuvers = {"change-position", "evade", "hold-steady", "ram", "force", "board", "take-wheel"}
    assert not maneuvers & chase(car("Pal")).until("Pal").actions()


def test_sh_18_a_driverless_vehicle_keeps_its_card_and_goes_out_of_control_on_it():
    road = chase(cruiser("Pal")).wound("Cop", 4)
    assert road.cards() == {"Hero": "AS", "Cruiser": "AH", "Pal": "AD"}
    assert road.dice(*DISTRACTED).end_turn().has("Pal") == {"distracted"}
    road.end_turn().end_turn().dice(*DISTRACTED).end_turn()
    assert len(road.thrown("out-of-control")) == 2


def test_sh_18_an_unskilled_passenger_takes_the_wheel_as_an_action():
    road = chase(car("Pal"), person("Pal") | {"traits": {}}).wound("Hero", 4).act("take-wheel")
    assert "change-position" not in road.actions()
    road.next_turn("Pal").roll("change-position", 3, 2)
    assert (road.thrown(), road.rolls()[0].total, "Car" in road.cards()) == ([(4, 6)], 1, False)


def test_sh_18_with_nobody_able_aboard_it_rolls_once_and_stops():
    road = chase(cruiser(), VAN).wound("Cop", 4)
    assert road.game.scene.fates == {}
    assert road.dice(*DISTRACTED).end_turn().game.scene.fates == {"Cruiser": "unmanned"}
    assert road.wound("Cop", 0).game.scene.fates == {}


def test_sh_18_against_a_driverless_vehicle_an_opposed_roll_needs_only_four():
    road = chase(cruiser("Pal")).wound("Cop", 4).roll("board", 4, 2)
    assert "Car is alongside Cruiser" in road.story()


def test_sh_18_a_shaken_driver_still_resists():
    assert "beaten by Cop" in chase().give("Cop", "shaken").roll("ram", 4, 2, 4, 2).story()


def test_sh_19_a_one_on_the_wild_die_lets_the_gm_call_a_complication_after_the_action():
    road = chase().roll("change-position", 5, 1)
    assert (road.lead(), road.up, road.offer("waive").passes) == ("short", None, True)
    assert road.roll("complication", *DISTRACTED).has("Hero") == {"distracted"}


@pytest.mark.parametrize("answer", ["waive", "describe"])
def test_sh_19_the_gm_can_waive_it_or_use_words_alone(answer):
    road = chase().roll("other", 5, 1).act(answer)
    assert (road.up, road.thrown("out-of-control")) == ("Hero", [])
    assert ("Complication" in road.story()) == (answer == "describe")


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [
        ((2, 1), (5, 2), False),
        ((5, 1), (2, 2), True),
        ((2, 2), (5, 1), True),
        ((5, 1), (5, 2), False),
        ((5, 2), (5, 1), False),
    ],
)
def test_sh_19_it_is_the_roll_that_stands_that_counts(first, second, asked):
    road = chase(person("Hero", bennies=1)).roll("other", *first).roll("reroll", *second)
    assert (road.up is None) == asked


def test_sh_19_only_the_first_face_of_a_drivers_wild_die_counts():
    assert chase().roll("other", 1, 6, 1).up == "Hero"
    assert chase(car("Pal")).until("Pal").roll("other", 5, 1).up == "Pal"


def test_sh_19_a_defender_provokes_one_too():
    assert "Cruiser" in chase().roll("ram", 4, 2, 5, 1).offer("complication").label


@pytest.mark.parametrize(("further", "asked"), [(1, True), (2, False)])
def test_sh_19_an_extra_provokes_one_by_a_critical_failure(further, asked):
    assert (chase(person("Hero", wild_card=False)).roll("other", 1, further).up is None) == asked


@pytest.mark.parametrize(("lead", "usual"), [("short", "change-position"), ("close", "ram")])
def test_a_pursuers_usual_choice_is_to_close_and_then_to_ram(lead, usual):
    offers = chase(lead=lead).end_turn().offers()
    assert [offer.action for offer in offers if offer.usual] == [usual]


@pytest.mark.parametrize(
    "cast",
    [
        (car(top_speed="200 km/h"), cruiser(top_speed="100 km/h")),
        (car(top_speed="100 km/h"), cruiser(top_speed="50 km/h")),
        (car(top_speed="300 m"), cruiser(top_speed="150 m")),
        (person("Hero", side="quarry", pace=8), person("Cop", side="pursuer", pace=4)),
    ],
)
def test_sh_20_exactly_twice_as_fast_adds_two_in_any_unit(cast):
    assert chase(*cast).modifiers("change-position") == {"twice as fast": 2}
