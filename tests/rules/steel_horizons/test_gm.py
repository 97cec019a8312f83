from random import Random

import pytest

from getaway_events.action import Thrown
from getaway_projections.viewer import GM, SPECTATOR
from getaway_rules.steps import RefusedError
from getaway_server.catalogue import examples, rulebooks
from tests.rules.steel_horizons.road import KNIFE, Road, car, chase, cruiser, person, scenario
from tests.support.play import player


def test_a_card_that_is_set_changes_the_order_and_is_never_held_twice():
    road = chase(car("Pal")).act("set-card", target="Cop", card="AS")
    assert (road.cards(), road.up) == ({"Cop": "AS", "Pal": "AH", "Hero": "AD"}, "Cop")
    assert [road.end_turn().up, road.end_turn().up] == ["Pal", "Hero"]


def test_a_card_that_is_set_gives_no_second_turn():
    road = chase().end_turn().act("set-card", target="Hero", card="2C").end_turn()
    assert road.game.initiative.round == 2


def test_a_joker_that_is_set_brings_its_bonus_and_its_bennies():
    road = chase().act("set-card", target="Hero", card="Joker")
    assert (road.modifiers("other"), road.bennies("Hero")) == ({"Joker": 2}, 1)


def test_a_roll_can_be_called_in_the_middle_of_another():
    road = chase(person("Hero", bennies=1)).roll("change-position", 5, 2)
    road.roll("call-roll", 5, 2, target="Cop", trait="vigor", modifier=-1, needs=6)
    assert road.story().endswith("Cop's Vigor: a failure.")
    assert road.act("keep").lead() == "short"


def test_a_secret_roll_shows_nobody_anything():
    road = chase(person("Hero", bennies=1), dice="typed").act("add-modifier", target="Hero")
    before = road.panels(player("Hero")), road.story(player("Hero"))
    road.roll("call-roll", 2, 1, target="Hero", trait="notice", secret=True)
    assert (road.panels(player("Hero")), road.story(player("Hero"))) == before
    assert road.story().endswith("Hero's Notice: a failure.")


def test_a_modifier_can_be_put_on_a_roll_whose_dice_are_in_the_hand():
    road = chase(dice="typed").act("change-position").act("add-modifier", target="Hero", value=2)
    assert road.act("dice", faces=[2, 2]).lead() == "short"


def test_a_ram_goes_on_when_the_gm_removes_the_defending_driver():
    road = chase(cruiser("Pal"), dice="typed").act("ram").act("dice", faces=[4, 2])
    assert road.act("remove", target="Cop").offer("dice").purpose == "damage"


def test_a_party_can_be_put_out_and_back_in():
    road = chase(person("Runner", side="pursuer")).act("set-fate", target="Cruiser", fate="out")
    assert "Cop" not in road.cards()
    assert "Cop" in road.act("set-fate", target="Cruiser", fate="").cards()


@pytest.mark.parametrize(
    ("tool", "values", "reason"),
    [
        ("set-wounds", {"wounds": 1}, "Horses are never hurt"),
        ("roll-table", {"table": "critical-hit"}, "not a vehicle that can take"),
        ("set-condition", {"condition": "shaken"}, "never Shaken"),
    ],
)
def test_a_correction_that_means_nothing_is_refused_in_the_games_words(tool, values, reason):
    with pytest.raises(RefusedError, match=reason):
        chase(car(kind="mount")).act(tool, target="Car", **values)


def test_a_new_scene_keeps_the_damage_and_drops_what_was_about_to_end():
    road = chase().wound("Car", 2).give("Hero", "distracted").act("evade")
    road.act("add-modifier", target="Cop", ends="scene")
    road.act("new-scene", scene={"kind": "race"}).start()
    assert road.game.character("Cop").effects == ()
    assert (road.wounds("Car"), road.has("Hero"), road.has("Car")) == (2, set(), set())


def masked(**keys):
    cop = person("Cop", {"fighting": keys.pop("fighting", "d8")}, secrecy="masked")
    return chase(person("Hero", weapons=[KNIFE]), cop, cruiser(secrecy="masked", **keys))


def test_a_players_offers_and_odds_say_nothing_of_a_masked_sheet():
    one, other = masked(), masked(top_speed="9 mph", handling=3, fighting="d12")
    assert one.offers(player("Hero")) == other.offers(player("Hero"))
    assert one.preview("attack", player("Hero"), target="Cop").odds is None
    assert one.offers() != other.offers()


def test_a_player_reads_their_own_roll_but_not_a_masked_target():
    road = masked().roll("attack", 7, 2, target="Cop", cover="none")
    assert "for 5 (before any secret modifier)." in road.story(SPECTATOR)
    assert "against" not in road.story(SPECTATOR)
    assert "for 7 against 6." in road.story()  # with 2 for a target who is secretly unarmed


def test_the_gm_reads_a_masked_toughness_in_the_roll_and_each_viewer_gets_one_line():
    road = masked().roll("attack", 7, 2, 2, 2, target="Cruiser")
    assert "for 4 against 11." in road.story()
    assert "11" not in road.story(SPECTATOR)
    rolls = [[line for line in road.lines(viewer) if line.roll] for viewer in (GM, SPECTATOR)]
    assert [len(lines) for lines in rolls] == [2, 2]


def test_a_whole_chase_is_played_with_real_dice_and_impossible_faces_are_refused():
    ring_road = examples()["ring-road"] | {"options": {"dice": "typed"}}
    road, random, typed = (
        Road(ring_road | {"scene": {"kind": "chase", "lead": "close"}}),
        Random(4),
        [],
    )
    while road.outcome is None:
        offers = {offer.action: offer for offer in road.offers()}
        if dice := offers.get("dice"):
            for faces in ([sides + 1 for sides in dice.dice], [0] * len(dice.dice), []):
                with pytest.raises(RefusedError, match=r"cannot show|one face for each"):
                    road.take(dice, {"faces": faces})
            typed.append(tuple(random.randint(1, sides) for sides in dice.dice))
            road.take(dice, {"faces": list(typed[-1])})
        else:
            wanted = next((a for a in ("reroll", "ram", "change-position") if a in offers), None)
            road.take(offers[wanted]) if wanted else road.pass_once()
    thrown = road.events(Thrown)
    assert [event.faces for event in thrown] == typed
    assert {event.purpose for event in thrown} >= {
        "test",
        "damage",
        "out-of-control",
        "critical-hit",
    }
    assert "aced" in road.story()
    assert "rerolls" in road.story()


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (person("Hero", {"driving": "d7"}), '"d7" is not a trait die'),
        (person("Hero", weapons=[KNIFE | {"damage": "lots"}]), '"lots" is not damage'),
        (person("Hero", weapons=[KNIFE | {"damage": "99d6"}]), "more than 20 dice"),
        (person("Hero", weapons=[KNIFE | {"range": [9, 6, 3]}]), "from short to long"),
        (person("Hero", weapons=[KNIFE, KNIFE]), '"Knife" is listed twice'),
        (car(kind="submarine"), '"submarine" is not a kind'),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_cause(entry, cause):
    with pytest.raises(RefusedError, match=cause):
        Road(scenario([entry], {"kind": "chase"}, {}))


def test_a_bare_sheet_gets_the_usual_numbers():
    cop = {"name": "Cop", "player": True, "armor": 2, "traits": {"vigor": "d8"}}
    road = chase(cop, person("Hero", weapons=[KNIFE | {"damage": "STR + D4"}]))
    road.roll("attack", 4, 2, target="Cop", cover="none").roll("keep", 1, 1).act("keep")
    assert [roll.target for roll in road.rolls()] == [2, 8]
    assert road.end_turn().preview("other").roll.endswith("a Wild Die")


def test_every_piece_of_stock_can_be_added_and_every_rule_has_a_reminder():
    road, rulebook = chase(), rulebooks()["steel-horizons"]
    for entry in rulebook.stock_characters:
        road.act("add-character", character=entry)
    for entry in rulebook.stock_vehicles:
        road.act("add-vehicle", vehicle=entry | {"side": "pursuer"})
    assert len(road.game.parties()) == 2 + len(rulebook.stock_characters + rulebook.stock_vehicles)
    assert rulebook.reminders.keys() >= {f"SH-{number}" for number in range(1, 35)}
