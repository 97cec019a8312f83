"""Gang Up, Defend, the Drop, shooting in melee and withdrawing, in fights and in chases."""

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.steps import RefusedError
from tests.rules.fights.brawl import HARMLESS, MISS, fight, hero, thug, thugs
from tests.rules.savage_worlds.firing_line import GRENADE, SHOTGUN, net
from tests.rules.steel_horizons.road import KNIFE, PISTOL, RIFLE, vehicle
from tests.support.play import player


def test_sw_36_a_melee_attack_engages_the_two_until_one_is_out():
    brawl = fight(hero(), *thugs(2)).roll("attack", *MISS, target="Thug 2")
    assert brawl.engaged("Hero") == ["Thug 2"]
    assert brawl.wound("Thug 2", 4).engaged("Hero") == []
    assert brawl.undo().engaged("Hero") == ["Thug 2"]


def test_one_tap_attacks_the_opponent_and_not_the_first_foe():
    assert (
        fight(hero(), *thugs(2)).engage("Hero", "Thug 2").choices("attack", "target")[0] == "Thug 2"
    )


@pytest.mark.parametrize(("foes", "bonus"), [(1, 0), (2, 1), (3, 2), (5, 4), (7, 4)])
def test_sw_15_gang_up_is_1_for_each_other_foe_up_to_4(foes, bonus):
    gang = thugs(foes)
    brawl = fight(*gang, hero()).engage("Hero", *(each["name"] for each in gang))
    assert net(brawl) == bonus


def test_sw_15_case_6_a_wild_attack_by_one_of_three():
    brawl = fight(*thugs(3), hero(parry=7)).engage("Hero", "Thug 2", "Thug 3")
    swing, blow = brawl.roll("attack", 5, 2, *HARMLESS, wild_attack=True).rolls()
    assert (swing.total, swing.target, blow.total) == (9, 7, 4)


def test_sw_15_case_7_a_friend_on_the_attacker_cancels_one_foe():
    brawl = fight(*thugs(4), hero(), hero(name="Pal"))
    brawl.engage("Hero", "Thug 1", "Thug 2", "Thug 3", "Thug 4").engage("Pal", "Thug 1")
    assert brawl.modifiers("attack", target="Hero") == {"Gang Up": 2}
    assert brawl.give("Pal", "stunned").modifiers("attack", target="Hero") == {"Gang Up": 3}
    assert brawl.give("Thug 4", "stunned").modifiers("attack", target="Hero") == {"Gang Up": 2}


def test_sw_15_gang_up_does_nothing_for_a_shot():
    brawl = fight(*thugs(3, weapons=[PISTOL]), hero()).engage("Hero", "Thug 2", "Thug 3")
    assert net(brawl, weapon="Pistol") == 0


@pytest.mark.parametrize(
    ("mine", "theirs", "bonus"),
    [
        ({}, {"weapons": []}, 2),
        ({}, {"weapons": [{"name": "Unarmed", "damage": "str"}]}, 2),
        ({}, {"weapons": [PISTOL]}, 0),
        ({}, {"weapons": [], "abilities": ["Small Shield"]}, 0),
        ({}, {"weapons": [], "edges": ["Martial Artist"]}, 0),
        ({"weapons": []}, {"weapons": []}, 0),
        ({"weapons": [], "edges": ["Martial Artist"]}, {"weapons": []}, 2),
    ],
)
def test_sw_15_the_armed_gain_2_on_the_unarmed(mine, theirs, bonus):
    modifiers = fight(hero(**mine), thug(**theirs)).modifiers("attack")
    assert modifiers.get("unarmed target", 0) == bonus


def test_whether_a_masked_foe_is_armed_or_blocks_stays_secret():
    def seen(**keys):
        brawl = fight(hero(player=True), hero(name="Pal"), thug(secrecy="masked", **keys))
        brawl.engage("Thug", "Pal").roll("attack", *MISS)
        return [(brawl.panels(v), brawl.lines(v)) for v in (player("Hero"), SPECTATOR)]

    assert seen(parry=9) == seen(parry=9, weapons=[]) == seen(parry=9, edges=["Block"])


def test_sw_14_defend_takes_the_turn_and_gives_4_parry_until_the_next_starts():
    brawl = fight(hero(), thug()).act("defend")
    assert not {"attack", "test", "support"} & brawl.actions()
    assert brawl.moves() == ["Engage"]  # they may move, but not run
    assert brawl.end_turn().roll("attack", 7, 2).rolls()[-1].target == 10
    assert brawl.until("Hero").has("Hero") == set()


def test_sw_14_nobody_defends_after_running_or_acting():
    assert "defend" not in fight(lead="short").move("Run in").actions()
    assert "defend" not in fight().roll("attack", *MISS, actions=2).actions()


def test_sw_17_trial_27_a_shot_at_an_engaged_foe_needs_their_parry():
    brawl = fight(thug(parry=7), hero(weapons=[PISTOL]))
    assert brawl.roll("attack", *MISS).end_turn().preview("attack").odds.success < 0.5
    assert (brawl.roll("attack", 6, 2).rolls()[-1].target, brawl.has("Hero")) == (7, set())


def test_sw_17_a_shot_at_close_range_needs_4_until_the_two_are_engaged():
    assert fight(hero(weapons=[PISTOL]), thug()).roll("attack", *MISS).rolls()[0].target == 4


def test_sw_17_case_8_a_shot_at_a_defender():
    brawl = fight(thug(), hero(weapons=[PISTOL])).engage("Hero", "Thug").act("defend").end_turn()
    (shot,) = brawl.roll("attack", 8, 2, 1).rolls()
    assert (shot.total, shot.target) == (9, 10)


def test_sw_17_a_shot_at_anybody_else_makes_the_shooter_vulnerable():
    brawl = fight(hero(weapons=[PISTOL]), *thugs(2)).engage("Hero", "Thug 1")
    assert "leaves Hero Vulnerable" in brawl.preview("attack", target="Thug 2").caveat
    brawl.roll("attack", *MISS, target="Thug 2")
    assert (brawl.rolls()[0].target, brawl.has("Hero")) == (4, {"vulnerable"})


@pytest.mark.parametrize(
    ("weapon", "fires"),
    [
        (PISTOL, True),
        (PISTOL | {"notes": ["two-handed"]}, False),
        (RIFLE, False),
        (PISTOL | {"name": "Long bow"}, False),
        (PISTOL | {"name": "Hand Crossbow"}, True),
        (SHOTGUN | {"name": "Pump-action"}, False),
        (SHOTGUN | {"name": "Sawed-off shotgun"}, True),
    ],
)
def test_sw_17_only_a_one_handed_weapon_shoots_in_melee(weapon, fires):
    brawl = fight(hero(weapons=[weapon]), thug())
    assert weapon["name"] in brawl.choices("attack", "weapon")
    assert (weapon["name"] in brawl.engage("Hero", "Thug").choices("attack", "weapon")) == fires


def test_sw_25_nobody_is_engaged_or_grappled_through_heavy_armor():
    brawl = fight(hero(), thug(), vehicle("Tank", "pursuer", "Thug", heavy_armor=True)).until(
        "Hero"
    )
    assert "grapple" not in brawl.actions()
    assert brawl.move("Engage").engaged("Hero") == []


def dropped(*cast):
    return fight(*cast).act("grant-drop", target="Hero", victim="Thug")


def test_sw_16_case_13_the_drop_shakes_and_then_knocks_out():
    brawl = dropped().roll("attack", 2, 2, 2, 2, 3, 1)
    assert [roll.total for roll in brawl.rolls()] == [6, 8, 3]
    assert (brawl.has("Thug"), brawl.wounds("Thug")) == ({"shaken", "incapacitated"}, 0)


def test_sw_16_a_head_hit_is_2_harder_to_stay_up_and_iron_jaw_helps():
    brawl = dropped(hero(), thug("Iron Jaw", toughness=10))
    brawl.roll("attack", 6, 2, *HARMLESS, 4, 1, called_shot="head")
    assert {m.name: m.value for m in brawl.rolls()[-1].modifiers} == {
        "hit in the head": -2,
        "Iron Jaw": 2,
    }
    assert brawl.has("Thug") == {"shaken"}


def test_sw_16_the_drop_replaces_vulnerable_and_is_for_one_action_on_one_target():
    brawl = dropped(hero(), thug(), thug(name="Other")).give("Thug", "vulnerable")
    assert brawl.modifiers("attack", target="Thug") == {"The Drop": 4}
    assert brawl.modifiers("attack", target="Other") == {}
    brawl.roll("attack", 1, 2, modifier=-5).next_turn("Hero")
    assert brawl.modifiers("attack", target="Thug") == {}


def test_sw_16_a_free_attack_uses_the_drop_up():
    brawl = dropped(thug(), hero()).engage("Hero", "Thug").move("Withdraw", 1, 2, *HARMLESS, 5, 2)
    assert (brawl.rolls()[0].total, brawl.boosts("Hero")) == (6, [])


def test_sw_16_the_unaware_do_not_dodge_and_an_assassin_adds_2_once():
    brawl = dropped(
        hero("Assassin", weapons=[PISTOL]), thug("Dodge", "Combat Acrobat", toughness=20)
    )
    shot, blow = brawl.give("Thug", "vulnerable").roll("attack", 2, 2, 1, 1).rolls()
    assert (shot.total, blow.total) == (6, 8)


def test_sw_37_case_19_withdrawing_from_three_foes_one_of_them_shaken():
    brawl = fight(hero(), *thugs(3)).engage("Hero", "Thug 1", "Thug 2", "Thug 3")
    assert "Withdraw (2 free attacks)" in brawl.give("Thug 2", "shaken").moves()
    brawl.move("Withdraw", *MISS, *MISS)
    assert [(roll.total, roll.target) for roll in brawl.rolls()] == [(4, 6)] * 2  # with Gang Up
    assert (brawl.engaged("Hero"), brawl.gap("Hero", "Thug 1")) == ([], 0)
    assert net(brawl) == 0  # that was no run


def test_sw_37_a_player_is_asked_and_can_let_a_foe_go():
    brawl = fight(thug(), hero(player=True)).engage("Hero", "Thug").move("Run away")
    assert (brawl.actions("Hero"), brawl.gap()) == ({"free-attack", "decline"}, 0)
    assert (brawl.act("decline").rolls(), brawl.gap()) == ([], 1)


def test_sw_37_whoever_is_cut_down_while_withdrawing_goes_nowhere():
    brawl = fight(thug(wild_card=False), hero(), thug(name="Other")).engage("Hero", "Thug")
    brawl.move("Run away", 7, 2, 7, 3)
    assert (brawl.has("Thug"), brawl.gap()) == ({"incapacitated"}, 0)


def test_sw_37_turning_to_another_foe_by_a_move_is_withdrawing():
    brawl = fight(hero(), *thugs(2)).engage("Hero", "Thug 1").move("Engage", *MISS)
    assert (len(brawl.rolls()), brawl.engaged("Hero")) == (1, ["Thug 2"])


def test_sw_23_a_blast_is_proposed_for_the_targets_opponents_and_not_their_idle_friends():
    cast = hero(weapons=[GRENADE]), thug(), hero(name="Pal"), hero(name="Idler")
    brawl = fight(*cast).engage("Thug", "Pal").roll("attack", 5, 2)
    assert brawl.offer("concede").label == "The blast catches Thug, Pal"


def boarded(*cast, **keys):
    """Thug has boarded the Van, in which Hero is a passenger and is up."""
    van = vehicle("Van", "quarry", "Driver", "Hero", "Thug", *(who["name"] for who in cast))
    cruiser = vehicle("Cruiser", "pursuer", "Cop")
    people = hero(name="Driver"), hero(**keys), thug(), thug(name="Cop"), *cast
    return fight(van, cruiser, *people, kind="chase").until("Hero")


def test_sw_36_boarders_engage_gang_up_and_defend_as_in_a_fight():
    brawl = boarded().move("Engage").act("defend").until("Driver")
    assert brawl.modifiers("attack", target="Thug")["Gang Up"] == 1
    assert brawl.has("Hero") == {"defending"}


def test_sw_36_nobody_is_engaged_across_two_vehicles_in_a_chase():
    brawl = boarded().roll("attack", *MISS, target="Cop")
    assert brawl.engaged("Hero") == []
    with pytest.raises(RefusedError, match="aboard one vehicle"):
        brawl.engage("Hero", "Cop")


def test_sw_37_jumping_off_is_withdrawing():
    brawl = boarded().engage("Hero", "Thug").roll("jump", *MISS, 5, 2)
    assert (len(brawl.rolls()), brawl.engaged("Hero")) == (2, [])
    assert brawl.game.rides["Hero"] == "Cruiser"


def test_sw_37_a_runner_who_pulls_away_draws_a_free_attack_but_not_one_who_fails_to():
    brawl = fight(kind="chase").engage("Hero", "Thug")
    assert brawl.roll("change-position", *MISS).engaged("Hero") == ["Thug"]
    brawl.undo().roll("change-position", 5, 2, *MISS)
    assert (len(brawl.rolls()), brawl.engaged("Hero"), brawl.gap()) == (2, [], 1)


def test_a_chase_with_no_foe_at_hand_has_no_melee_offers():
    brawl = fight(hero(weapons=[PISTOL, KNIFE]), thug(), kind="chase", lead="short")
    assert not {"move", "defend", "stabilize"} & brawl.actions()


@pytest.mark.parametrize(
    ("tool", "values"), [("remove", {}), ("set-secrecy", {"secrecy": "hidden"})]
)
def test_a_foe_who_is_taken_away_leaves_no_trace_in_the_melee(tool, values):
    brawl = fight(hero(), *thugs(2)).engage("Hero", "Thug 1").act(tool, target="Thug 1", **values)
    assert brawl.panels(SPECTATOR).chase.engaged == ()
