"""The casting roll, its cost, its range and its additions (SW-42, SW-43)."""

from fractions import Fraction

import pytest

from getaway_projections.viewer import SPECTATOR
from tests.rules.powers.casters import FAILS, FUMBLES, WORKS, ally, duel, foe, mage
from tests.rules.steel_horizons.road import car, cruiser
from tests.support.play import player


@pytest.mark.parametrize(
    ("faces", "left", "conditions"),
    [(WORKS, 7, set()), (FAILS, 9, set()), (FUMBLES, 9, {"fatigued"})],
)
def test_sw_42_case_20_a_power_costs_all_or_one_point_and_double_ones_are_backlash(
    faces, left, conditions
):
    play = duel(mage("Fly")).cast("Fly", *faces).pass_questions()
    assert (play.points(), play.has("Hero")) == (left, conditions)
    assert play.powers() == ({"Fly": 5} if faces == WORKS else {})


def test_sw_42_backlash_ends_all_of_the_casters_powers():
    play = duel(mage("Protection"), ally("Pal")).cast("Protection", *WORKS, target="Pal")
    play.next_turn("Hero").cast("Protection", *FUMBLES).pass_questions()
    assert play.powers("Pal") == {}
    assert "Pal no longer has Protection (Backlash)" in play.story()


def test_sw_42_a_bound_caster_cannot_cast():
    assert "cast" not in duel(mage("Bolt")).give("Hero", "bound").actions()


def test_sw_42_a_bolt_that_only_cover_stops_costs_its_full_points():
    play = duel(mage("Bolt", power_costs={"bolt": 3}))
    assert play.modifiers("cast", cover="medium") == {"medium cover": -4}
    assert play.cast("Bolt", 7, 2, cover="medium").points() == 7
    assert "Hero's power works, but misses" in play.story()
    assert play.thrown("damage") == []


def test_a_bolt_takes_every_penalty_but_range_and_a_raise_adds_a_die():
    hero = mage("Bolt")
    del hero["side"]
    play = duel(hero, car(), cruiser(cover="light"), foe("Arcane Resistance"), lead="short")
    assert play.modifiers("cast") == {
        "Unstable Platform": -2,
        "light cover": -2,
        "Arcane Resistance": -2,
    }
    play.cast("Bolt", 10, 2, 4, 4, 4, 4)
    assert (play.thrown("damage"), play.rolls()[-1].total) == ([(6, 6, 6)], 10)
    assert play.wounds("Cop") == 1


def test_a_power_harms_what_only_magic_can():
    play = duel(mage("Bolt"), foe(abilities=["Ethereal"])).cast("Bolt", *WORKS, 5, 5)
    assert play.wounds("Cop") == 1


@pytest.mark.parametrize(("lead", "cost"), [("short", 1), ("medium", 2), ("long", 3)])
def test_sw_43_smarts_sets_the_range_and_more_is_bought(lead, cost):
    play = duel(mage("Bolt"), lead=lead)
    assert f"for {cost} of 10 Power Points" in play.preview("cast").caveat
    assert play.cast("Bolt", *WORKS, 1, 1).points() == 10 - cost


def test_sw_43_nothing_reaches_past_triple_range():
    play = duel(mage("Stun", "Protection"), lead="long")
    assert play.choices("cast", "power") == ["Protection"]
    shown = play.preview("cast", target="Hero")
    assert shown.caveat == "on Hero, for 1 of 10 Power Points"


def test_sw_43_unpaid_points_are_a_penalty_and_make_any_failure_critical():
    play = duel(mage("Fly", bennies=1))
    shown = play.preview("cast", unpaid=2)
    # A d10 shows 5 or less half the time, and the Wild Die 5 times in 6.
    assert shown.odds.critical_failure == pytest.approx(float(Fraction(1, 2) * Fraction(5, 6)))
    assert play.cast("Fly", 6, 2, unpaid=2).act("keep").points() == 9
    play.undo().cast("Fly", 5, 2, unpaid=2)
    assert (play.has("Hero"), play.points()) == ({"fatigued"}, 9)
    assert "reroll" not in play.actions()


def test_sw_43_points_that_the_caster_lacks_go_unpaid():
    play = duel(mage("Fly", power_points=1))
    assert play.modifiers("cast") == {"unpaid points": -2}
    assert play.cast("Fly", 6, 2).points() == 0


def test_sw_43_a_short_paid_bolt_that_works_but_misses_is_no_backlash():
    play = duel(mage("Bolt", power_points=0))
    shown = play.preview("cast", cover="heavy")
    assert shown.odds.critical_failure == pytest.approx(0.4 * 4 / 6)
    assert play.cast("Bolt", 5, 2, cover="heavy").has("Hero") == set()


def test_sw_43_a_benny_restores_five_points_and_a_rest_five_an_hour():
    play = duel(mage("Protection", power_points=20, bennies=1))
    assert "recharge" not in play.actions()
    play.act("set-power-points", points=1).act("recharge")
    assert (play.points(), play.bennies("Hero")) == (6, 0)
    assert play.cast("Protection", *WORKS).act("rest", hours=2).points() == 15
    assert play.powers() == {}


def test_an_edit_of_the_sheet_keeps_what_is_spent_and_fills_a_pool_that_was_full():
    play = duel(mage("Fly"))
    assert play.act("edit-character", target="Hero", character={"power_points": 15}).points() == 15
    play.cast("Fly", *WORKS)
    assert play.act("edit-character", target="Hero", character={"power_points": 20}).points() == 12
    assert play.act("edit-character", target="Hero", character={"power_points": 5}).points() == 5
    assert (
        play.act("edit-character", target="Cop", character={"powers": ["Fly"]}).points("Cop") == 10
    )


def test_additions_add_to_the_cost_and_to_the_damage():
    play = duel(mage("Bolt"), foe(toughness="10 (4)"))
    play.cast("Bolt", *WORKS, 3, 3, 4, more_damage=True, ap=4, heavy=True)
    assert (play.points(), play.wounds("Cop")) == (3, 1)


def test_further_recipients_each_cost_more_and_an_addition_that_does_not_suit_is_free():
    play = duel(mage("Invisibility", "Bolt"), ally("Pal"))
    values = {"target_2": "Pal", "more_damage": True}
    assert (
        "Invisibility takes no damage"
        in play.preview("cast", power="Invisibility", **values).caveat
    )
    assert play.cast("Invisibility", *WORKS, **values).points() == 2
    assert play.powers() == play.powers("Pal") == {"Invisibility": 5}


@pytest.mark.parametrize(
    ("keys", "cost"),
    [
        ({"powers": ["deflection"]}, 2),
        ({"powers": ["Deflection (3 PP)"]}, 3),
        ({"powers": ["Deflection (wind, cost: 4)"]}, 4),
        ({"powers": ["DEFLECTION (wind)"], "power_costs": {"Deflection": 5}}, 5),
    ],
)
def test_a_sheets_own_cost_wins(keys, cost):
    assert duel(mage() | keys).cast("Deflection", *WORKS).points() == 10 - cost


def test_a_paired_name_gives_both_powers():
    play = duel(mage("Boost/Lower Trait", "sloth / speed", power_costs={"Boost/Lower Trait": 2}))
    assert [each.label for each in play.offer("cast").fields[0].choices] == [
        "Boost Trait: 2 points",
        "Lower Trait: 2 points",
        "Sloth: 2 points",
        "Speed: 2 points",
    ]


def test_a_power_that_is_not_listed_rolls_and_spends_its_points_and_can_count_down():
    play = duel(mage("Telekinesis (5)", "quickness"))
    assert (play.cast("Telekinesis", *WORKS, target="Cop").points(), play.powers("Cop")) == (5, {})
    play.next_turn("Hero").cast("Quickness", *WORKS, points=4, rounds=3)
    assert (play.points(), play.powers()) == (1, {"Quickness": 3})


@pytest.mark.parametrize(
    ("traits", "edges", "points"),
    [({"faith": "d6"}, [], 10), ({"focus": "d6"}, [], 15), ({"faith": "d6"}, ["Power Points"], 15)],
)
def test_a_caster_whose_sheet_has_no_points_has_those_of_the_arcane_background(
    traits, edges, points
):
    play = duel(mage("Bolt") | {"power_points": None, "traits": traits, "edges": edges})
    assert play.points() == points
    assert play.offer("cast").preview.roll.startswith(f"{next(iter(traits)).title()} (Bolt) d6")


def test_outsiders_learn_neither_a_masked_casters_power_nor_their_points():
    play = duel(mage("Protection", secrecy="masked")).cast("Protection", *WORKS)
    assert "Hero casts a power" in play.story(SPECTATOR)
    assert "Protection" not in play.story(SPECTATOR) + repr(play.panels(SPECTATOR))
    assert "Points" not in play.story(SPECTATOR) + repr(play.panels(SPECTATOR))


def test_a_masked_targets_resistance_shows_in_neither_the_odds_nor_the_cost():
    shown = []
    for edges in ([], ["Improved Arcane Resistance"]):
        play = duel(mage("Entangle"), foe(*edges, secrecy="masked"))
        odds = play.preview("cast", player("Hero"))
        shown.append((odds, play.cast("Entangle", *WORKS).points()))
        assert ("entangled" in play.has("Cop")) != bool(edges)
    assert shown[0] == shown[1]


def test_typed_dice_undo_and_a_fix_of_the_past_hold_for_a_casting():
    play = duel(mage("Protection"), dice="typed")
    before = play.seq
    play.act("cast").act("dice", faces=list(WORKS))
    assert (play.points(), play.powers()) == (9, {"Protection": 5})
    assert (play.undo().points(), play.powers()) == (10, {})
    play.redo().amend(before, "set-wounds", target="Hero", wounds=1)
    assert (play.points(), play.powers()) == (9, {})
