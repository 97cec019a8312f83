from itertools import product

import pytest

from tests.rules.steel_horizons.road import PISTOL, car, cruiser, person, vehicle
from tests.rules.swade.table import chase, runner


@pytest.mark.parametrize(
    ("faces", "values", "place"),
    [
        ((3, 2), {}, 3),
        ((4, 2), {}, 4),
        ((8, 2, 7), {}, 5),
        ((8, 2, 1), {"cards": 1}, 4),
        ((4, 2), {"direction": "backward"}, 2),
    ],
)
def test_ch_6_a_success_moves_one_card_and_a_raise_up_to_two(faces, values, place):
    table = chase().roll("change-position", *faces, **values)
    assert table.place("Car") == place
    assert not {"change-position", "drop-back"} & table.actions()
    assert "other" in table.actions()


def test_ch_6_case_2_as_an_action_it_gains_2_and_uses_the_action():
    table = chase(car(top_speed="120 mph", handling=1)).roll(
        "change-position", 4, 2, as_action=True
    )
    assert (table.rolls()[-1].total, table.place("Car")) == (8, 5)
    assert "other" not in table.actions()


def test_ch_6_the_free_roll_takes_no_multi_action_penalty_and_the_action_does():
    table = chase().roll("other", 4, 2, actions=2)
    assert table.modifiers("change-position") == {}
    assert table.modifiers("change-position", as_action=True) == {
        "as an action": 2,
        "Multi-Action": -2,
    }
    assert "other" in table.roll("change-position", 4, 2).actions()


def test_ch_6_dropping_back_needs_no_roll_and_replaces_the_move():
    table = chase(lead=4).act("drop-back", cards=2)
    assert (table.place("Car"), table.thrown()) == (3, [])
    assert "change-position" not in table.actions()


def test_ch_6_a_new_driver_does_not_move_the_vehicle_a_second_time():
    table = chase(car("Pal")).roll("change-position", 4, 2).wound("Hero", 4).act("take-wheel")
    assert "change-position" not in table.actions("Pal")


def test_ch_6_the_odds_are_those_of_the_rolls():
    """Counts every first throw. An ace is a success, and never a Critical Failure."""
    table = chase(car(handling=-1))
    odds = table.offer("change-position")
    wins = sum(max(faces) - 1 >= 4 for faces in product(range(1, 9), range(1, 7)))
    assert odds.preview.odds.success == pytest.approx(wins / 48)
    (as_action,) = (field for field in odds.fields if field.name == "as_action")
    assert (as_action.default, as_action.odds.success) == (False, pytest.approx(44 / 48))


def test_a_usual_turn_is_the_move_and_then_the_action_with_nothing_to_fill_in():
    table = chase(lead=3)
    assert table.usual == ["change-position"]
    assert table.roll("change-position", 4, 2).usual == ["flee"]
    assert table.roll("flee", 2, 2).usual == ["end-turn"]
    table.put("Cruiser", 4).end_turn().roll("change-position", 8, 2, 4)
    assert (table.place("Cruiser"), table.usual) == (5, ["ram"])
    assert table.put("Cruiser", 7).next_turn("Cop").usual == ["drop-back"]


def armed():
    crews = [person(name, weapons=[PISTOL]) for name in ("Pal", "Rookie")]
    return chase(car("Pal"), cruiser("Rookie"), runner("Guard", "pursuer"), *crews)


def total(table, target):
    return sum(table.modifiers("attack", target=target).values())


def test_ch_7_case_4_evading_as_an_action_is_minus_4_both_ways():
    table = armed().act("evade", as_action=True)
    assert "other" not in table.actions()
    assert total(table.until("Pal"), "Guard") == -6
    assert total(table.until("Rookie"), "Car") == -4


def test_ch_7_a_free_evade_is_minus_2_until_the_next_turn_starts():
    table = armed().act("evade")
    assert "other" in table.actions()
    assert table.until("Pal").modifiers("attack")["evading"] == -2
    assert table.until("Rookie").modifiers("attack")["evading target"] == -2
    assert table.until("Hero").has("Car") == set()


def test_ch_8_holding_steady_is_free_and_does_not_add_to_vulnerable():
    table = armed().act("hold-steady").give("Car", "vulnerable")
    assert "other" in table.actions()
    assert total(table.until("Pal"), "Guard") == 0
    assert total(table.until("Rookie"), "Car") == -2 + 2 + 2  # Unstable Platform, Scale, steady


def test_ch_8_a_steady_runner_has_no_running_penalty():
    table = chase(runner(weapons=[PISTOL])).until("Hero")
    assert "running" not in table.act("hold-steady").modifiers("attack")


def test_ch_8_a_stance_excludes_the_other_and_comes_before_any_attack():
    stances = {"evade", "hold-steady"}
    assert not stances & armed().act("evade").actions()
    table = armed().act("go-first", "Pal").roll("attack", 2, 2).end_turn()
    assert (table.up, stances & table.actions()) == ("Hero", set())
    assert stances <= table.next_turn("Hero").actions()


@pytest.mark.parametrize(("place", "penalty"), [(4, None), (5, -4), (6, -2), (7, 0), (12, 0)])
def test_ch_9_case_3_fleeing_needs_a_gap_of_4(place, penalty):
    table = chase().put("Car", place)
    offered = "flee" in table.actions()
    assert (sum(table.modifiers("flee").values()) if offered else None) == penalty


def test_ch_9_nobody_opposes_it_and_the_nearest_foe_counts():
    table = chase(runner("Guard", "pursuer"), lead=6)
    assert "flee" not in table.put("Guard", 9).actions()
    assert table.put("Guard", 1).roll("flee", 4, 2).outcome == "escaped"


def level(*cast):
    """Both parties are on card 3."""
    return chase(*cast).put("Cruiser", 3)


def test_ch_10_a_win_bumps_the_defender_in_the_chosen_direction_and_a_tie_does_not():
    assert "force" not in chase().actions()
    assert level().roll("force", 7, 2, 5, 2).place("Cruiser") == 2
    assert level().roll("force", 7, 2, 5, 2, direction="forward").place("Cruiser") == 4
    assert level().roll("force", 7, 2, 7, 2).place("Cruiser") == 3


def test_ch_10_case_5_a_raise_also_sends_a_car_out_of_control():
    table = level().roll("force", 8, 2, 1, 5, 2, 3, 4)
    assert (table.place("Cruiser"), table.has("Cop")) == (2, {"distracted"})


def ram_dice(*cast, roll=(7, 2)):
    table = level(*cast).dice(*roll, 2, 2, *[1] * 30).act("ram")
    return [len(sides) for sides in table.thrown("damage")]


def test_ch_11_case_6_each_deals_dice_by_its_own_scale():
    cast = car(size=4, top_speed="120 mph"), cruiser(kind="truck", size=9, toughness=14)
    assert ram_dice(*cast) == [5, 6]


@pytest.mark.parametrize(
    ("keys", "dice"),
    [
        ({"size": -4}, [1, 3]),
        ({"size": -2}, [1, 3]),
        ({"size": 3}, [2, 3]),
        ({"size": 12}, [5, 3]),
        ({"toughness": 21}, [4, 3]),
        ({"toughness": 22}, [5, 3]),
        ({"top_speed": "60 mph"}, [4, 4]),
        ({"top_speed": "121 mph"}, [5, 5]),
    ],
)
def test_ch_11_size_toughness_and_the_attackers_speed_add_dice(keys, dice):
    assert ram_dice(car(**{"top_speed": "59 mph"} | keys), roll=(5, 2)) == dice


def test_ch_11_both_roll_before_either_is_hurt():
    table = level(car(size=0, top_speed="9 mph"), cruiser(size=0, toughness=11))
    table.roll("ram", 5, 2, 2, 2, *(6, 5, 4), *(2, 2), *(5, 2), *(3, 4))
    assert [roll.what.split()[0] for roll in table.rolls()][2:5] == ["ram", "ram", "Driving"]
    assert (table.wounds("Cruiser"), table.wounds("Car")) == (1, 0)


def test_ch_11_horses_neither_ram_nor_are_rammed():
    for cast in (car(kind="mount"), cruiser(kind="mount")):
        assert {"force", "ram"} & level(cast).actions() == {"force"}


def boarded():
    return level(cruiser("Rookie")).until("Cop").roll("board", 7, 2, 2, 2)


def test_ch_12_boarding_lets_people_cross_and_a_boarder_stops_a_flight():
    table = boarded().end_turn().act("cross").put("Car", 9).next_turn("Hero")
    assert table.game.party_of("Rookie") == "Car"
    assert "flee" not in table.actions()


def test_ch_12_a_held_vehicle_must_win_to_move_and_cannot_drop_back():
    table = boarded().next_turn("Hero")
    assert "drop-back" not in table.actions()
    assert table.roll("change-position", 5, 2, 5, 2).place("Car") == 3


def test_ch_12_a_bump_ends_the_link():
    table = boarded().next_turn("Hero")
    assert "cross" in table.actions()
    assert "cross" not in table.roll("force", 5, 2, 4, 2).put("Cruiser", 3).actions()


def test_ch_13_a_party_is_bumped_once_in_a_turn_and_again_in_the_next():
    table = level(vehicle("Van", "quarry", "Pal"), car()).until("Hero")
    table.roll("force", 7, 2, 2, 2, actions=2).put("Cruiser", 3).roll("force", 7, 2, 2, 2)
    assert table.place("Cruiser") == 3
    assert table.next_turn("Pal").roll("force", 5, 2, 2, 2).place("Cruiser") == 2
