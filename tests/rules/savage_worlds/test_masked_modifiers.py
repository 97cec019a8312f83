"""Two games that differ only in a masked sheet look the same from outside."""

import pytest

from getaway_projections.viewer import SPECTATOR
from tests.rules.savage_worlds.firing_line import (
    FLAMER,
    GRENADE,
    HERO,
    SMG,
    afoot,
    drive_by,
    hurt,
    outside_view,
    runner,
)
from tests.rules.steel_horizons.road import KNIFE, PISTOL, car, chase, cruiser, person

PLAYER = {"player": True, "bennies": 2}
MASKED = {"secrecy": "masked"}


def views(road, steps):
    """What outsiders are shown at first and after each step, with the player's previews."""
    seen = [outside_view(road)]
    for action, faces, values in steps:
        mine = any(offer.action == action for offer in road.offers(HERO))
        seen.append(mine and road.preview(action, HERO, **values))
        seen.append(outside_view(road.roll(action, *faces, **values)))
    return seen


def step(action, *faces, **values):
    return action, faces, values


def assert_alike(plain, secret, *steps):
    for expected, shown in zip(views(plain, steps), views(secret, steps), strict=True):
        assert shown == expected
    assert plain.rolls() != secret.rolls(), "the secret made no difference even to the GM"


def duel(weapon, **secret):
    """The same scene twice, and in the second the masked Cop has a secret."""
    return [afoot(weapon, hero=PLAYER, cop=MASKED | keys) for keys in ({}, secret)]


def test_a_masked_targets_dodge_is_in_no_offer_label_or_line():
    steps = step("attack", 2, 2), step("reroll", 7, 2), step("keep", 1, 1), step("keep")
    assert_alike(*duel(PISTOL, edges=["Dodge"]), *steps)


def test_a_masked_dodge_is_not_given_away_by_a_burst():
    steps = step("attack", 3, 2, 2, rof=2), step("keep")
    assert_alike(*duel(SMG, edges=["Dodge"]), *steps)


def test_the_gm_sees_a_masked_dodge_and_the_player_is_warned_of_secrets():
    _, road = duel(PISTOL, edges=["Dodge"])
    assert road.modifiers("attack") == {"Dodge": -2}
    assert "secret" in road.preview("attack", HERO).caveat
    road.roll("attack", 5, 2).act("keep")
    assert ("Dodge" in road.story(), "Dodge" in road.story(HERO)) == (True, False)
    assert road.thrown("damage") == []


def test_an_open_targets_dodge_is_named_to_everybody():
    road = afoot(PISTOL, hero=PLAYER, cop={"edges": ["Dodge"]})
    assert road.modifiers("attack", viewer=HERO) == {"Dodge": -2}
    assert "Dodge" in road.roll("attack", 2, 2).story(SPECTATOR)


def test_a_masked_parry_is_not_given_away():
    steps = step("attack", 7, 2), step("keep", 1, 1), step("keep")
    assert_alike(*duel(KNIFE, parry=7), *steps)


def test_that_a_masked_target_is_undead_is_not_given_away_by_a_head_shot():
    plain, secret = duel(PISTOL, abilities=["Undead"])
    for road in (plain, secret):
        road.act("edit-character", target="Cop", character={"toughness": 20})
    steps = step("attack", 8, 2, 1, called_shot="head"), step("keep", 1, 2), step("reroll", 3, 3)
    assert_alike(plain, secret, *steps, step("keep"))


@pytest.mark.parametrize(
    "ability", ["Environmental Resistance (fire)", "Environmental Weakness (fire)"]
)
def test_a_masked_resistance_or_weakness_is_not_given_away_by_damage(ability):
    plain, secret = (
        afoot(FLAMER, hero=PLAYER, cop=MASKED | {"toughness": 20, "abilities": abilities})
        for abilities in ([], [ability])
    )
    steps = step("attack", 4, 2), step("keep", 3, 3, 3), step("keep")
    assert_alike(plain, secret, *steps, step("deal-damage", target="Cop", damage=9, deals="fire"))


@pytest.mark.parametrize("rolls", ["attack", "damage"])
@pytest.mark.parametrize("ends", ["once", "scene"])
def test_the_gms_modifier_against_a_masked_target_is_not_given_away(rolls, ends):
    plain, secret = duel(PISTOL)
    for road, kind in ((plain, "soak"), (secret, rolls)):
        road.act("add-modifier", target="Cop", value=-1, rolls=kind, ends=ends, whom="against")
    assert_alike(plain, secret, step("attack", 6, 2), step("keep", 1, 2), step("keep"))


def test_the_gms_modifier_against_a_masked_car_is_not_given_away_by_a_shot_at_its_open_driver():
    plain, secret = (drive_by(PISTOL, hero=PLAYER, ride=MASKED) for _ in range(2))
    for road, kind in ((plain, "soak"), (secret, "attack")):
        road.act("add-modifier", target="Cruiser", value=-1, rolls=kind, whom="against")
    assert_alike(plain, secret, step("attack", 3, 2, target="Cop"), step("keep"))


@pytest.mark.parametrize("speed", ["99 mph", "50 mph"])
def test_sh_20_being_faster_than_a_masked_car_is_not_given_away(speed):
    plain, secret = (
        chase(car(), person("Hero", **PLAYER), cruiser(top_speed=top, **MASKED), lead="short")
        for top in ("100 mph", speed)
    )
    assert_alike(plain, secret, step("change-position", 4, 2), step("reroll", 5, 2), step("keep"))


def led(edge, follower):
    """The same scene twice, and in the second a masked leader beside Cop has the Edge."""
    return [
        afoot(PISTOL, hero=PLAYER, cop=follower, others=[runner("Sarge", edges=edges, **MASKED)])
        for edges in ([], [edge])
    ]


@pytest.mark.parametrize("face", [2, 5])
def test_a_masked_leaders_command_is_not_given_away_by_an_open_followers_roll(face):
    steps = step("set-condition", target="Cop", condition="shaken"), step("end-turn", face)
    assert_alike(*led("Command", {"wild_card": False}), *steps)


def test_a_masked_leaders_hold_the_line_is_not_given_away_by_an_open_followers_toughness():
    steps = step("attack", 4, 2), step("keep", 4, 4), step("keep")
    assert_alike(*led("Hold the Line!", {"wild_card": False}), *steps)


def test_sh_4_a_masked_actors_total_is_not_given_away_as_the_defenders_target():
    plain, secret = (
        afoot(hero=PLAYER, cop=MASKED | {"traits": {"taunt": die}}).end_turn()
        for die in ("d8", "d8+1")
    )
    steps = step("test", 5, 2, skill="taunt"), step("keep", 3, 2), step("reroll", 3, 3)
    assert_alike(plain, secret, *steps, step("keep"))


def test_sh_4_a_masked_defenders_edge_is_not_given_away():
    steps = step("test", 7, 2, skill="taunt", modifier=4), step("keep", 2, 3)
    plain, secret = (
        afoot(hero=PLAYER | {"traits": {"taunt": "d8"}}, cop=MASKED | {"edges": edges})
        for edges in ([], ["Strong Willed"])
    )
    for road in (plain, secret):
        road.act("add-modifier", target="Cop", value=-1, rolls="resist")
    assert_alike(plain, secret, *steps)


def test_sh_4_a_secret_modifier_on_an_open_actors_roll_is_not_in_an_open_defenders_target():
    plain, secret = (
        chase(car(), person("Hero", **PLAYER), cruiser(), runner("Scout", top_speed=top, **MASKED))
        for top in ("300 mph", "5 mph")
    )
    for road in (plain, secret):
        road.act("edit-vehicle", target="Cruiser", vehicle={"top_speed": "50 mph"})
        road.until("Cop").roll("board", 7, 2).roll("keep", 2, 2).act("keep").until("Hero")
    steps = step("change-position", 4, 2), step("keep", 7, 2), step("keep")
    assert_alike(plain, secret, *steps)


def test_a_masked_attackers_edges_are_not_given_away_to_their_victim():
    plain, secret = (
        afoot(hero=PLAYER, cop=MASKED | {"weapons": [SMG], "edges": edges}).end_turn()
        for edges in ([], ["Double Tap"])
    )
    for road in (plain, secret):
        road.act("set-points", target="", points=0)
    assert_alike(plain, secret, step("attack", 5, 2, 5, 5), step("soak", 4, 2), step("keep"))


@pytest.mark.parametrize("ability", ["Hardy", "Ethereal", "Heavy Armor"])
def test_what_keeps_a_masked_target_from_harm_is_named_to_the_gm_alone(ability):
    road = afoot(cop=MASKED | {"abilities": [ability]}).give("Cop", "shaken")
    hurt(road, "Cop", 7)
    assert (ability in road.story(), ability in road.story(SPECTATOR)) == (True, False)


def test_sw_7_scale_shows_in_a_players_odds_against_a_masked_target():
    road = drive_by(PISTOL, hero=PLAYER, ride=MASKED | {"size": 9})
    preview = road.preview("attack", HERO, target="Cruiser")
    assert {modifier.name: modifier.value for modifier in preview.modifiers} == {"Scale": 4}
    assert preview.odds == road.preview("attack", target="Cruiser").odds


def test_sw_33_a_masked_characters_conviction_and_shots_are_not_given_away():
    seen = []
    for number in (10, 30):
        cop = MASKED | {"weapons": [SMG | {"shots": number}]}
        road = afoot(hero=PLAYER, cop=cop, conviction=True).end_turn()
        road.act("set-conviction", target="Cop", points=number).act("conviction")
        seen.append(outside_view(road.roll("attack", 2, 2, 2, 1, rof=2).act("keep")))
    assert seen[0] == seen[1]
    assert "Conviction" not in road.story(SPECTATOR)


def test_sw_23_a_masked_cars_armor_is_not_given_away_by_a_blast_at_its_open_driver():
    plain, secret = (
        drive_by(
            GRENADE, hero={"player": True}, ride=MASKED | {"armor": armor, "toughness": 20}
        ).roll("attack", 4, 2, *[1] * 6, target="Cop")
        for armor in (0, 3)
    )
    assert secret.story(SPECTATOR) == plain.story(SPECTATOR)


def test_sh_27_a_ram_does_not_tell_outsiders_that_a_masked_car_is_slower_or_weaker():
    road = chase(car(), cruiser(top_speed="50 mph", toughness=10, **MASKED))
    road.dice(5, 2, 2, 2, *[1] * 8).act("ram")
    assert not [word for word in ("faster", "tougher") if word in road.story(SPECTATOR)]


def test_sw_34_a_failed_intimidation_does_not_tell_that_a_masked_target_is_fearless():
    plain, secret = (
        afoot(hero=PLAYER, cop=MASKED | {"abilities": abilities}).roll(
            "test", 2, 2, skill="intimidation"
        )
        for abilities in ([], ["Fearless"])
    )
    assert outside_view(secret) == outside_view(plain)
