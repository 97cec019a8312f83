"""A modifier names its rolls and its end, in both rulesets."""

import pytest

from getaway_events.wire import commands
from getaway_projections.viewer import GM, SPECTATOR
from getaway_rules.steps import RefusedError
from tests.rules.abilities.heroes import (
    MISS,
    SPEAR,
    afoot,
    boosts,
    called,
    cop,
    having,
    hero,
    last_by,
    named,
)
from tests.rules.after_sundown.scenes import AXE, convoy, fight, hunter, on_foot, prey
from tests.rules.steel_horizons.road import KNIFE, PISTOL, Road, car, chase, scenario
from tests.support.play import player

OMEN = [("Omen", 2)]
NEXT_SCENE = {"kind": "chase", "lead": "close"}


def omen(play, target="Hero", **values):
    return play.act("add-modifier", **{"target": target, "name": "Omen", "value": 2} | values)


def test_a_recovery_takes_neither_support_nor_a_modifier_that_is_meant_for_the_shot():
    road = chase(hero(), car("Pal")).until("Pal")
    road.roll("support", 5, 2, target="Hero", trait="shooting").give("Hero", "shaken")
    omen(road).until("Cop").roll("end-turn", 4, 2)
    assert named(road.rolls()[-1]) == {}
    shot = named(road.roll("attack", 1, 2, target="Cop").rolls()[-1])
    assert (shot["Support"], shot["Omen"], boosts(road, "Hero")) == (1, 2, [])


def test_support_misses_a_soak_and_lapses_with_the_allys_next_turn():
    road = afoot(hero(), having("Pal", bennies=1)).roll("support", 5, 2, trait="shooting")
    road.act("deal-damage", target="Pal", damage=10).roll("soak", 4, 2)
    assert (named(road.rolls()[-1]), boosts(road.end_turn(), "Pal")) == ({}, [("Support", 1)])
    assert boosts(road.end_turn(), "Pal") == []


def test_a_modifier_for_damage_reaches_it_and_no_trait_roll():
    road = omen(afoot(), rolls="damage", value=4).roll("attack", *MISS).next_turn("Hero")
    road.roll("attack", 4, 2, 1, 2)
    assert [named(roll) for roll in road.rolls()] == [{}, {}, {"Omen": 4}]
    assert (road.has("Cop"), boosts(road, "Hero")) == ({"shaken"}, [])


def every_roll(road):
    """The modifiers of each kind of roll that Hero can make."""
    seen = {
        name: road.modifiers("attack", weapon=name)
        for name in ("Pistol", "Knife", "Spear", "Unarmed")
    }
    seen |= {a: road.modifiers(a) for a in ("change-position", "grapple")}
    seen |= {a: road.modifiers(a, skill="taunt") for a in ("test", "support")}
    seen["fear"] = called(road, "spirit", purpose="fear")
    road.act("set-points", target="Hero", points=1).act("deal-damage", target="Hero", damage=10)
    seen["soak"] = road.modifiers("soak")
    road.undo().undo().dice(5, 2, 1, 1, 1).act("attack")
    road.randomness.faces.clear()
    seen["damage"] = named(road.rolls()[-1])
    road.until("Cop").roll("test", 5, 2, 7, 2, skill="taunt", target="Hero")
    seen["resist"] = named(last_by(road, "Hero"))
    seen["recovery"] = named(road.give("Hero", "shaken").roll("end-turn", 7, 2).rolls()[-1])
    return seen


ATTACKS = {"Pistol", "Knife", "Spear", "Unarmed"}
ACTIONS = ATTACKS | {"change-position", "grapple", "test", "support"}


@pytest.mark.parametrize(
    ("rolls", "touched"),
    [
        ("action", ACTIONS),
        ("trait", ACTIONS | {"fear", "soak", "resist", "recovery"}),
        ("attack", ATTACKS),
        ("damage", {"damage"}),
        ("maneuvering", {"change-position"}),
        ("soak", {"soak"}),
        ("recovery", {"recovery"}),
        ("resist", {"resist"}),
        ("resist-test", {"resist"}),
        ("ranged", {"Pistol", "Spear"}),
        ("melee", {"Knife", "Unarmed"}),
        ("thrown", {"Spear"}),
        ("unarmed", {"Unarmed"}),
        ("test", {"test"}),
        ("support", {"support"}),
        ("grapple", {"grapple"}),
        ("fear", {"fear"}),
        ("athletics", {"Spear", "change-position", "grapple"}),
        ("spirit", {"fear", "recovery"}),
        ("agility", set()),
        ("agility-skill", ATTACKS | {"change-position", "grapple"}),
        ("smarts-skill", {"test", "support"}),
    ],
)
def test_a_modifier_touches_the_rolls_that_it_names_and_no_others(rolls, touched):
    road = afoot(hero(weapons=[PISTOL, KNIFE, SPEAR]), having("Pal"))
    seen = every_roll(omen(road, rolls=rolls, ends="scene"))
    assert {kind for kind, modifiers in seen.items() if modifiers.get("Omen") == 2} == touched


@pytest.mark.parametrize(
    ("ends", "stages"), [("once", 0), ("turn", 1), ("round", 2), ("scene", 3), ("never", 4)]
)
@pytest.mark.parametrize("bearer", ["Hero", "Car"])
def test_a_modifier_lasts_as_long_as_it_says(bearer, ends, stages):
    road = omen(chase(lead="short"), bearer, ends=ends).roll("change-position", 1, 2, modifier=-5)
    assert named(road.rolls()[-1])["Omen"] == 2
    seen = [boosts(road, bearer), boosts(road.end_turn(), bearer), boosts(road.end_turn(), bearer)]
    seen.append(boosts(road.act("new-scene", scene=NEXT_SCENE), bearer))
    assert seen == [OMEN] * stages + [[]] * (4 - stages)


def test_a_modifier_for_their_turn_waits_for_it_through_a_new_round_and_a_hold():
    road = omen(chase().end_turn(), ends="turn").end_turn().act("hold").end_turn()
    assert boosts(road, "Hero") == OMEN
    assert boosts(road.act("resume").until("Hero").end_turn(), "Hero") == []


def test_a_modifier_for_the_round_that_is_given_before_the_start_is_for_the_first():
    road = omen(Road(scenario([], NEXT_SCENE, {})), ends="round").start()
    assert (boosts(road, "Hero"), boosts(road.next_turn("Hero"), "Hero")) == (OMEN, [])


def test_a_modifier_for_one_roll_stays_for_its_rerolls():
    road = omen(afoot(hero(bennies=1))).roll("other", 1, 2, modifier=-1).roll("reroll", 3, 2)
    assert [roll.total for roll in road.rolls()] == [3, 4]


def test_a_vehicles_modifier_is_for_its_maneuvers_and_its_mounted_weapons():
    gun = PISTOL | {"name": "Turret"}
    road = omen(chase(hero(), car(weapons=[gun])), "Car", ends="scene")
    assert road.modifiers("change-position") == {"Omen": 2}
    assert ["Omen" in road.modifiers("attack", weapon=w) for w in ("Turret", "Pistol")] == [1, 0]


def test_a_modifier_against_somebody_is_on_the_others_rolls():
    road = omen(afoot(hero(), having("Pal")), "Cop", whom="against", rolls="attack")
    assert (road.modifiers("attack"), road.modifiers("test")) == ({"Omen": 2}, {})
    assert road.until("Cop").modifiers("attack") == {}
    assert boosts(road.until("Pal").roll("attack", 1, 2, modifier=-5), "Cop") == []


def test_a_modifier_against_a_vehicle_covers_its_crew_from_outside():
    road = omen(chase(hero()), "Cruiser", whom="against", rolls="attack", ends="scene")
    assert [road.modifiers("attack", target=t)["Omen"] for t in ("Cruiser", "Cop")] == [2, 2]


def test_a_modifier_against_somebody_can_be_for_damage():
    road = omen(afoot(), "Cop", whom="against", rolls="damage").roll("attack", 4, 2, 1, 1)
    assert [named(roll) for roll in road.rolls()] == [{}, {"Omen": 2}]


def test_the_scenes_modifier_is_on_everybody_until_the_scene_ends():
    road = omen(afoot(), "", rolls="attack", value=-4).roll("attack", *MISS).next_turn("Cop")
    assert (road.modifiers("attack"), road.modifiers("test")) == ({"Omen": -4}, {})
    assert boosts(road, "", SPECTATOR) == [("Omen", -4)]
    assert boosts(road.act("new-scene", scene=NEXT_SCENE), "") == []


def test_the_scenes_modifier_can_be_for_one_roll_or_a_round():
    assert boosts(omen(afoot(), "", ends="once").roll("other", *MISS), "") == []
    road = omen(afoot(), "", ends="round").end_turn()
    assert (boosts(road, ""), boosts(road.end_turn(), "")) == (OMEN, [])


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"target": "", "ends": "turn"}, "no turn"),
        ({"target": "", "whom": "against"}, "against it"),
        ({"value": 21}, "20"),
        ({"rolls": "luck"}, "luck"),
        ({"target": "Nobody"}, "Nobody"),
    ],
)
def test_a_modifier_that_makes_no_sense_is_refused(values, cause):
    with pytest.raises(RefusedError, match=cause):
        omen(chase(), **values)


def test_one_bearer_has_a_limit_and_a_zero_clears_them_all():
    road = omen(chase(), "Cop")
    for _ in range(50):
        omen(road)
    with pytest.raises(RefusedError, match="already has 50"):
        omen(road)
    assert (boosts(omen(road, value=0), "Hero"), boosts(road, "Cop")) == ([], OMEN)


@pytest.mark.parametrize("bearer", ["Hero", "Car", ""])
def test_a_modifier_is_taken_off_by_its_id_and_only_once(bearer):
    road = omen(omen(omen(chase(), "Cop"), bearer), bearer)
    panels = road.panels()
    card = {"Hero": panels.characters[0], "Car": panels.vehicles[0], "": panels.chase}[bearer]
    offer = road.offer("remove-modifier")
    command = commands.Act("id", road.seq, offer.id, {"modifier": card.boosts[0].id})
    with pytest.raises(RefusedError):
        road.send(command).send(command)
    assert (boosts(road, bearer), boosts(road, "Cop")) == (OMEN, OMEN)


def test_only_the_gm_adds_and_removes_and_only_while_there_is_something_to_remove():
    def tools(viewer):
        return {row.action for row in road.offer_index.rows(viewer)} & {
            "add-modifier",
            "remove-modifier",
        }

    road = omen(chase(hero(player=True)))
    assert (tools(GM), tools(player("Hero"))) == ({"add-modifier", "remove-modifier"}, set())
    assert (boosts(road.act("remove-modifier"), "Hero"), tools(GM)) == ([], {"add-modifier"})


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ({"rolls": "attack"}, "+2 on the next attack roll"),
        ({"rolls": "damage", "ends": "round"}, "+2 on damage rolls, until the round ends"),
        ({"rolls": "ranged", "ends": "scene", "whom": "against"}, "against them, for the scene"),
    ],
)
def test_a_card_and_the_journal_say_what_a_modifier_is_for(values, text):
    road = omen(chase(), **values)
    (boost,) = road.panels(SPECTATOR).characters[0].boosts
    assert text in boost.text
    assert text in road.story(SPECTATOR)


@pytest.mark.parametrize("bearer", ["Hero", "Car", "Sniper"])
def test_a_modifier_on_the_masked_or_hidden_is_as_secret_as_their_sheet(bearer):
    sniper = having("Sniper", side="pursuer", secrecy="hidden")
    road = chase(hero(secrecy="masked", player=True), car(secrecy="masked"), sniper)
    before = road.panels(SPECTATOR), road.story(SPECTATOR)
    assert boosts(omen(road, bearer), bearer) == OMEN
    assert (road.panels(SPECTATOR), road.story(SPECTATOR)) == before
    assert ("Omen" in str(road.panels(player("Hero")))) == (bearer != "Sniper")
    assert road.act("remove-modifier").story(SPECTATOR) == before[1]


def test_undo_brings_back_what_was_used_lapsed_or_taken_off():
    road = omen(omen(afoot()), ends="turn", value=1)
    both = [*OMEN, ("Omen", 1)]
    assert boosts(road.roll("other", *MISS).undo(), "Hero") == both
    assert boosts(road.end_turn().undo(), "Hero") == both
    assert boosts(road.act("remove-modifier").undo(), "Hero") == both
    assert boosts(road.redo(), "Hero") == [("Omen", 1)]


def test_a_modifier_that_is_put_into_the_past_changes_the_roll_and_is_used_up():
    road = chase()
    before = road.seq
    assert road.roll("change-position", *MISS).lead() == "close"
    road.amend(before, "add-modifier", target="Hero", name="Omen", value=2)
    assert (road.lead(), road.rolls()[-1].total, boosts(road, "Hero")) == ("short", 4, [])


def test_a_modifier_that_is_taken_off_in_the_past_no_longer_helped():
    road = omen(chase())
    before, which = road.seq, road.choices("remove-modifier", "modifier")[0]
    assert road.roll("change-position", *MISS).lead() == "short"
    assert road.amend(before, "remove-modifier", modifier=which).lead() == "close"


@pytest.mark.parametrize("bearer", ["Hero", "Car", ""])
def test_a_secret_roll_counts_only_lasting_modifiers_and_uses_none_up(bearer):
    road = omen(omen(chase(), bearer, ends="once"), bearer, ends="scene", name="Fog", value=-1)
    before = road.panels(SPECTATOR), road.story(SPECTATOR)
    road.roll("call-roll", *MISS, target="Hero", trait="maneuvering", secret=True)
    assert named(road.rolls()[-1]) == {"Fog": -1}
    assert (road.panels(SPECTATOR), road.story(SPECTATOR)) == before


def test_a_modifier_outlasts_an_edit_of_the_sheet():
    road = omen(chase(cop()), "Cop").act("edit-character", target="Cop", character=cop("Dodge"))
    assert boosts(road, "Cop") == OMEN


def duel(**keys):
    return fight(prey(**keys), hunter(weapons=[AXE]), cover=0).stand()


@pytest.mark.parametrize(
    ("rolls", "touched"),
    [
        ("action", {"attack"}),
        ("trait", {"attack", "soak"}),
        ("attack", {"attack"}),
        ("combat", {"attack"}),
        ("soak", {"soak"}),
        ("initiative", {"initiative"}),
        ("drive", set()),
        ("damage", set()),
    ],
)
def test_after_sundown_a_modifier_is_dice_for_the_tests_that_it_names(rolls, touched):
    def pools(scene):
        seen = {"attack": scene.pool("attack")}
        seen["soak"] = scene.hits(1).act("deal-damage", target="Slasher", damage=1).rolled[-1][1]
        return seen | {"initiative": dict(scene.next_round(0, 0).rolled[-2:])["Slasher"]}

    plain, helped = pools(duel()), pools(omen(duel(), "Slasher", rolls=rolls, ends="scene"))
    assert helped == {kind: dice + 2 * (kind in touched) for kind, dice in plain.items()}


def test_after_sundown_a_modifier_for_damage_waits_for_a_hit():
    scene = omen(duel(), "Slasher", rolls="damage", value=1).hits(0).act("attack")
    assert boosts(scene, "Slasher") == [("Omen", 1)]
    scene.undo().hits(3, 3).act("attack")
    assert (scene.game.character("Nurse").wounds, boosts(scene, "Slasher")) == (3, [])


def test_after_sundown_a_soak_leaves_the_usual_modifier_for_the_next_action():
    scene = omen(duel(), "Slasher").hits(1).act("deal-damage", target="Slasher", damage=1)
    assert (scene.rolled[-1], scene.pool("attack")) == (("Slasher", 3), 7)


def test_after_sundown_initiative_uses_up_its_own_modifier_only():
    scene = omen(omen(duel(), "Nurse", rolls="initiative", value=3), "Nurse").next_round(0, 0)
    assert (dict(scene.rolled[-2:])["Nurse"], boosts(scene, "Nurse")) == (9, OMEN)


@pytest.mark.parametrize(
    ("ends", "stages"), [("once", 0), ("round", 1), ("scene", 2), ("never", 3)]
)
def test_after_sundown_a_modifier_lasts_as_long_as_it_says(ends, stages):
    scene = omen(duel(), "Slasher", ends=ends).hits(0).act("attack")
    seen = [boosts(scene, "Slasher"), boosts(scene.next_round(0, 0), "Slasher")]
    seen.append(boosts(scene.act("new-scene", scene={"kind": "hide-and-seek"}), "Slasher"))
    assert seen == [OMEN] * stages + [[]] * (3 - stages)


def test_after_sundown_a_vehicle_and_the_scene_bear_modifiers_too():
    scene = omen(omen(convoy().start(), "Car"), "", name="Rain", value=-1)
    assert scene.hits(1).act("stunt").rolled[-1] == ("Nurse", 6 + 2 - 1)
    assert (boosts(scene, "Car"), boosts(scene, "", SPECTATOR)) == ([], [("Rain", -1)])


def test_after_sundown_help_shows_on_the_card_and_is_not_spent_on_a_soak():
    scene = convoy(passengers=["Lodger"]).start().hits(2).act("assist")
    scene.hits(1).act("deal-damage", target="Nurse", damage=1)
    assert (scene.rolled[-1], boosts(scene, "Nurse")) == (("Nurse", 3), [("Lodger's help", 2)])
    assert (scene.pool("stunt"), scene.act("remove-modifier").pool("stunt")) == (8, 6)


def test_after_sundown_a_secret_roll_uses_nothing_up():
    scene = omen(on_foot().start(), "Nurse").hits(1).act("call-roll", target="Nurse", secret=True)
    assert boosts(scene, "Nurse") == OMEN


def test_after_sundown_undo_and_fixing_the_past():
    scene = on_foot().start()
    before = scene.seq
    assert boosts(omen(scene, "Nurse").hits(1).act("stunt").undo(), "Nurse") == OMEN
    scene.amend(before, "add-modifier", target="Nurse", name="Omen", value=1)
    assert scene.pool("stunt") == 6 + 2 + 1


def test_after_sundown_a_secret_roll_counts_no_modifier_for_one_roll():
    scene = omen(on_foot().start(), "Nurse").hits(1).act("call-roll", target="Nurse", secret=True)
    assert scene.rolled[-1] == ("Nurse", 5)


def test_a_late_removal_does_not_take_off_a_newer_modifier():
    road = omen(chase())
    which = road.choices("remove-modifier", "modifier")[0]
    late = commands.Act("id", road.seq, road.offer("remove-modifier").id, {"modifier": which})
    omen(road.roll("other", *MISS), name="Newer")
    with pytest.raises(RefusedError):
        road.send(late)


def test_fixing_the_past_does_not_make_a_later_removal_take_off_another_modifier():
    road = chase()
    before = road.seq
    omen(road, ends="scene").act("remove-modifier")
    road.amend(before, "add-modifier", target="Hero", name="Forgotten", value=1, ends="scene")
    assert boosts(road, "Hero") == [("Forgotten", 1)]


def test_the_gms_modifier_named_aim_lasts_as_long_as_it_says():
    road = omen(afoot(), name="Aim", ends="scene").roll("attack", 1, 2, modifier=-5)
    assert boosts(road, "Hero") == [("Aim", 2)]


def test_a_modifier_on_a_vehicle_for_its_soak_reaches_the_aces_roll():
    road = omen(chase(hero("Ace", bennies=1)), "Car", rolls="vehicle-soak")
    assert road.act("deal-damage", target="Car", damage=15).modifiers("soak") == {"Omen": 2}


def test_the_scenes_modifier_until_it_is_taken_off_outlasts_the_scene_or_is_refused():
    try:
        road = omen(chase(), "", ends="never")
    except RefusedError:
        return
    assert boosts(road.act("new-scene", scene={"kind": "chase"}), "") == [("Omen", 2)]
