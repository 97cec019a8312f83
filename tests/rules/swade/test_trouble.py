import pytest

from tests.rules.steel_horizons.road import PISTOL, car, cruiser, person
from tests.rules.swade.table import AFOOT, chase, runner

DISTRACTED = (3, 4)  # on the Out of Control table
CHASSIS = (3, 4)  # on the Critical Hit table


def test_ch_14_case_7_a_failure_on_a_diamond_bumps():
    table = chase().put("Car", 4).with_club(5, 2)
    assert (table.rolls()[-1].total, table.place("Car")) == (3, 3)
    assert {"change-position", "other"} <= table.actions("Hero")


@pytest.mark.parametrize(
    ("card", "modifier", "place", "is_critical"),
    [("KS", 0, 7, True), ("KH", 0, 6, False), ("KD", -2, 6, False), ("KC", -2, 7, True)],
)
def test_ch_14_the_chase_card_gives_the_modifier_and_the_price(card, modifier, place, is_critical):
    def standing():
        return chase(car(top_speed="300 mph"), lead=6).act("set-chase-card", place=7, card=card)

    failed = standing().with_club(3 - modifier, 2, *DISTRACTED * is_critical)
    assert (failed.place("Car"), bool(failed.has("Hero"))) == (place, is_critical)
    assert standing().with_club(4 - modifier, 1).place("Car") == 7  # a Wild 1 provokes nothing
    (shown,) = (each for each in failed.panels().chase.track.hazards if each.suit == card[-1])
    assert (shown.modifier, shown.price == "Critical Failure") == (modifier, is_critical)


def test_ch_14_a_failure_on_a_joker_bumps_two_cards():
    table = chase(car(handling=-2)).put("Car", 6).with_club(3, 2)
    assert (table.rolls()[-1].total, table.place("Car")) == (3, 4)


def test_ch_14_it_follows_the_recovery_roll_and_only_the_driver_makes_it():
    table = chase(car("Pal")).until("Cop").give("Hero", "shaken").with_club(4, 2, 4, 2)
    assert [roll.what for roll in table.until("Cop").rolls()] == ["Spirit", "Driving"]


def test_ch_14_it_is_rolled_on_the_card_that_is_kept():
    table = chase(person("Hero", bennies=1), cards=["7C", "2D"])
    assert (table.actions("Hero"), table.usual) == ({"keep", "redraw"}, ["keep"])
    assert table.lots("KH").act("redraw").thrown() == []
    assert table.undo().roll("keep", 3, 2).act("keep").place("Car") == 2


def test_ch_14_a_club_that_is_held_over_brings_no_second_complication():
    table = chase().with_club(4, 2).act("hold").end_turn().act("interrupt")
    assert table.thrown().count((8, 6)) == len(table.rolls())
    assert table.story().count("a Complication on") == 1


def test_ch_15_case_8_a_runner_on_a_spade_is_fatigued_by_an_odd_die():
    table = chase(*AFOOT).put("Hero", 1).with_club(3, 2, 3)
    assert (table.has("Hero"), table.up) == ({"fatigued"}, "Hero")


@pytest.mark.parametrize("cast", [AFOOT, [car(kind="bicycle")]])
def test_ch_15_an_even_die_loses_a_runner_or_a_cyclist_the_rest_of_the_turn(cast):
    table = chase(*cast).roll("change-position", 1, 1, 4)
    assert table.up == "Cop"
    assert table.end_turn().up == "Hero"


@pytest.mark.parametrize("kind", ["mount", "wagon"])
@pytest.mark.parametrize(
    ("face", "up", "tired"), [(2, "Cop", None), (3, "Hero", "Car"), (5, "Hero", "Hero")]
)
def test_ch_15_a_rider_loses_the_turn_or_tires_the_mount_or_is_tired(kind, face, up, tired):
    table = chase(car(kind=kind), person("Hero", {"riding": "d8"}))
    table.roll("change-position", 1, 1, face)
    assert table.up == up
    assert [name for name in ("Car", "Hero") if table.has(name)] == [tired] * bool(tired)
    assert sum(table.next_turn("Hero").modifiers("change-position").values()) == -bool(tired)


def test_ch_15_a_mount_that_is_worn_out_is_out():
    table = chase(car(kind="mount"), person("Hero", {"riding": "d8"})).give("Car", "exhausted")
    assert table.roll("change-position", 1, 1, 3).outcome == "caught"


def test_ch_15_a_turn_that_is_lost_out_of_turn_is_the_next_one():
    table = chase(runner("Cop", "pursuer"), lead=0).roll("force", 7, 2, 2, 2, 4).end_turn()
    assert (table.up, table.game.initiative.round) == ("Hero", 2)
    assert table.end_turn().up == "Cop"


def test_ch_15_it_holds_for_a_defenders_roll_and_counts_once_with_a_force():
    table = chase().put("Cruiser", 3).roll("force", 4, 2, 1, 1, *DISTRACTED)
    assert table.has("Cop") == {"distracted"}
    table = chase().put("Cruiser", 3).roll("force", 7, 2, 1, 1, *DISTRACTED)
    assert len(table.thrown("out-of-control")) == 1


def test_ch_15_only_real_double_1s_forbid_a_benny():
    def on_a_spade(*faces):
        table = chase(person("Hero", bennies=1)).put("Car", 1).with_club()
        return table.roll("keep", *faces).actions("Hero")

    assert "reroll" in on_a_spade(2, 1)
    assert "reroll" not in on_a_spade(1, 1, *DISTRACTED)


def hit(table, damage, *faces):
    return table.roll("deal-damage", *faces, target="Car", damage=damage)


def test_ch_18_case_9_a_success_keeps_control_with_the_new_wounds_counted():
    table = hit(chase(), 19, 6, 2, *CHASSIS)
    assert (table.wounds("Car"), table.place("Car")) == (2, 3)
    assert [(roll.what, roll.total) for roll in table.rolls()[1:]] == [
        ("Driving", 4),
        ("Critical Hit", 7),
    ]


def test_ch_18_a_failure_goes_out_of_control_and_is_bumped_before_the_critical_hit():
    table = hit(chase(), 15, 4, 2, *DISTRACTED, *CHASSIS)
    assert [roll.what for roll in table.rolls()[1:]] == [
        "Driving",
        "Out of Control",
        "Critical Hit",
    ]
    assert table.place("Car") == 2


def test_ch_18_damage_short_of_a_wound_needs_the_roll_and_less_needs_none():
    assert hit(chase(), 11, 4, 2).thrown() == [(8, 6)]
    assert hit(chase(), 10).thrown() == []


def test_ch_18_a_critical_failure_rolls_the_table_once_and_no_driver_always_fails():
    assert len(hit(chase(), 11, 1, 1, *DISTRACTED).thrown("out-of-control")) == 1
    driverless = chase(car("Pal")).until("Cop").give("Hero", "stunned").pass_questions()
    before = len(driverless.thrown())
    assert hit(driverless, 11, *DISTRACTED).thrown()[before:] == [(6, 6)]


def test_ch_18_an_ace_soaks_first_and_still_rolls_for_control():
    table = hit(chase(person("Hero", edges=["Ace"], bennies=1)), 15).roll("soak", 4, 2, 4, 2)
    assert (table.wounds("Car"), table.thrown()) == (0, [(8, 6), (8, 6)])


def test_ch_13_whoever_dealt_the_damage_can_send_the_bump_forward_instead():
    table = chase(person("Cop", weapons=[PISTOL])).until("Cop")
    table.roll("attack", 5, 2, *(6, 4, 1), 3, 2, *DISTRACTED, target="Car")
    assert table.place("Car") == 2
    assert table.act("bump-forward").place("Car") == 4
    assert "bump-forward" not in table.actions()
    assert "bump-forward" not in table.undo().end_turn().actions("Cop")


@pytest.mark.parametrize(("per_wound", "rolls"), [(False, 1), (True, 2)])
def test_ch_19_one_critical_hit_a_hit_or_with_the_switch_one_a_wound(per_wound, rolls):
    table = hit(chase(options={"crit_per_wound": per_wound}), 19, 6, 2, *[*CHASSIS] * rolls)
    assert len(table.thrown("critical-hit")) == rolls


def test_ch_19_locomotion_stops_at_60_per_cent():
    table = chase()
    for _ in range(5):
        table.roll("roll-table", 2, 2, target="Car", table="critical-hit")
    assert table.row("Car").top_speed == 60


@pytest.mark.parametrize(("size", "borne"), [(3, 3), (4, 4), (8, 5), (12, 6)])
def test_ch_20_a_vehicle_bears_wounds_by_its_size(size, borne):
    table = chase(cruiser(size=size))
    assert (table.row("Cruiser").wound_track or 3) == borne
    assert not table.wound("Cruiser", borne).row("Cruiser").wrecked
    assert table.wound("Cruiser", borne + 1).row("Cruiser").wrecked


def test_ch_20_case_10_a_large_car_runs_on_with_four_wounds():
    table = hit(chase().wound("Car", 3), 15, 8, 2, 1, *CHASSIS)
    assert table.modifiers("change-position") == {"vehicle's Wounds": -4}
    assert hit(chase().wound("Car", 3), 19).pass_questions().game.scene.fates["Car"] == "wrecked"


@pytest.mark.parametrize(("values", "dice"), [({}, 3), ({"dice": 5}, 5)])
def test_ch_20_the_gm_confirms_the_dice_that_everybody_in_a_wreck_takes(values, dice):
    table = hit(chase(car("Pal")), 40).roll("concede", *[2] * dice * 2, **values)
    assert table.thrown("damage") == [(6,) * dice] * 2
    assert (table.has("Pal"), table.outcome) == ({"shaken"}, "caught")


def test_ch_20_those_in_a_wreck_can_soak():
    table = hit(chase(person("Hero", bennies=1)), 40).roll("concede", 4, 4, 4)
    assert "soak" in table.actions("Hero")
