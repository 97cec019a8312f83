import pytest

from getaway_rules.steps import RefusedError, StaleError
from tests.rules.steel_horizons.road import PISTOL, chase, person


def test_sh_1_dice_ace_and_each_four_over_is_a_raise():
    road = chase(person("Hero", {"driving": "d8"})).act("add-modifier", target="Hero", value=2)
    road.roll("other", 8, 4, 3, trait="driving")
    assert road.rolls()[-1].total == 13
    assert road.story().endswith("a success with 2 raises.")


def test_sh_1_aces_have_no_limit_and_only_aced_dice_are_thrown_again():
    road = chase().roll("other", 8, 6, 8, 2, 8, 1, trait="driving")
    assert road.thrown() == [(8, 6), (8, 6), (8,), (8,)]
    assert road.rolls()[-1].total == 25


@pytest.mark.parametrize(("trait", "sides", "total"), [("repair", 4, 1), ("driving", 12, 5)])
def test_sh_1_unskilled_is_a_d4_less_two_and_a_trait_can_pass_d12(trait, sides, total):
    road = chase(person("Hero", {"driving": "D12 + 2"})).roll("other", 3, 2, trait=trait)
    assert (road.thrown(), road.rolls()[-1].total) == ([(sides, 6)], total)


def test_sh_2_the_higher_of_the_trait_die_and_the_wild_die_counts():
    assert chase().roll("other", 2, 5, trait="driving").rolls()[-1].total == 5


def test_sh_2_two_ones_fail_whatever_the_modifier_and_cannot_be_rerolled():
    road = chase(person("Hero", bennies=3)).act("add-modifier", target="Hero", value=4)
    road.roll("change-position", 1, 1)
    assert "a Critical Failure" in road.story()
    assert (road.lead(), "reroll" in road.actions("Hero")) == ("close", False)


@pytest.mark.parametrize(("further", "lead"), [(1, "close"), (2, "short")])
def test_sh_2_an_extras_one_is_critical_only_if_a_further_d6_is_one(further, lead):
    road = chase(person("Hero", wild_card=False)).act("add-modifier", target="Hero", value=3)
    road.roll("change-position", 1, further)
    assert (road.thrown(), road.lead()) == ([(8,), (6,)], lead)
    assert f"Driving (a further d6 shows {further}): 1 on a d8" in road.story()


def test_sh_3_players_start_with_three_bennies_wild_cards_two_and_the_gm_one_a_player():
    cast = person("Hero", player=True, bennies=None), person("Cop", bennies=None)
    road = chase(*cast, person("Extra", wild_card=False, bennies=None, side="pursuer"))
    assert [road.bennies(name) for name in ("Hero", "Cop", "Extra")] == [3, 2, 0]
    assert road.game.gm_points == 1


def test_sh_3_the_best_total_stands_after_rerolls():
    road = chase(person("Hero", bennies=3)).roll("change-position", 5, 2)
    road.roll("reroll", 2, 2).act("keep")
    assert (road.lead(), road.bennies("Hero")) == ("short", 2)


def test_sh_3_a_critical_failure_on_a_reroll_ends_it_and_stands():
    road = chase(person("Hero", bennies=3)).roll("change-position", 7, 2).roll("reroll", 1, 1)
    assert (road.lead(), "reroll" in road.actions("Hero")) == ("close", False)


def test_sh_3_three_bennies_on_one_roll_keep_its_modifiers_and_a_fourth_is_refused():
    road = chase(person("Hero", bennies=3)).give("Hero", "distracted")
    road.act("add-modifier", target="Hero", name="Oil", value=-1).roll("change-position", 2, 2)
    first = road.offer("reroll")
    with pytest.raises(RefusedError):
        road.take(first, {"faces": [8, 8]})
    assert road.bennies("Hero") == 3
    road.roll("reroll", 3, 2).roll("reroll", 4, 2)
    with pytest.raises(StaleError):
        road.take(first)
    assert road.bennies("Hero") == 1
    road.roll("reroll", 7, 2)
    assert [roll.total for roll in road.rolls()] == [-1, 0, 1, 4]
    assert len({roll.modifiers for roll in road.rolls()}) == 1
    assert (road.bennies("Hero"), road.lead()) == (0, "short")


def test_sh_3_a_benny_rerolls_damage():
    road = chase(person("Hero", bennies=1, weapons=[PISTOL]))
    road.roll("attack", 7, 2, target="Cop", cover="none").roll("keep", 1, 1).roll("reroll", 5, 5)
    assert road.wounds("Cop") == 1


def test_sh_3_a_benny_ends_shaken_even_out_of_turn():
    road = chase(person("Cop", bennies=1)).give("Cop", "shaken").act("unshake", "Cop")
    assert (road.has("Cop"), road.bennies("Cop")) == (set(), 0)


def test_sh_3_a_benny_buys_another_card_and_the_better_one_stands():
    road = chase(person("Cop", bennies=2), cards=["9S", "5S"])
    assert road.lots("2C").act("redraw", "Cop").cards()["Cop"] == "5S"
    assert road.lots("KH").act("redraw", "Cop").cards()["Cop"] == "KH"
    assert (road.up, road.bennies("Cop")) == ("Cop", 0)


def test_sh_3_no_card_is_bought_once_somebody_has_acted():
    assert "redraw" not in chase(person("Cop", bennies=2)).act("evade").actions("Cop")


def test_sh_3_the_gms_characters_fall_back_on_the_gms_bennies_and_players_do_not():
    road = chase(person("Hero", player=True), person("Cop", wild_card=False))
    assert "reroll" not in road.roll("other", 2, 2).actions()
    road.end_turn().roll("other", 2).roll("reroll", 3)
    assert road.game.gm_points == 0


@pytest.mark.parametrize(
    ("faces", "result"),
    [
        ((7, 2, 7, 2), "beaten by Cop"),
        ((3, 2), "a failure"),
        ((8, 2, 1, 5, 2), "a win over Cop with a raise"),
        ((8, 2, 1, 6, 2), "a win over Cop"),
        ((6, 2, 2, 2), "a win over Cop with a raise"),
    ],
)
def test_sh_4_the_actor_needs_four_and_must_beat_the_defender(faces, result):
    road = chase().roll("board", *faces)
    assert f"Hero's attempt to board: {result}." in road.story()
    assert len(road.rolls()) == (1 if result == "a failure" else 2)


def test_sh_4_the_actor_finishes_with_bennies_before_the_defender_rolls():
    road = chase(person("Hero", bennies=1), person("Cop", bennies=1)).roll("board", 5, 2)
    assert (road.up, len(road.rolls())) == ("Hero", 1)
    road.roll("keep", 2, 2)
    assert road.actions() == {"reroll", "keep"}
    assert "beaten by Cop" in road.roll("reroll", 5, 2).story()
