import pytest

from getaway_events.action import Drawn
from getaway_rules.systems.savage_worlds.cards import CARDS
from tests.rules.steel_horizons.road import PISTOL, Road, car, chase, cruiser, person, scenario


def test_sh_5_turns_run_from_the_ace_down_and_ties_go_by_suit():
    road = chase(car("A", "B"), cruiser("C", "D"), cards=["KC", "KD", "KH", "KS", "2S", "AC"])
    assert list(road.cards()) == ["D", "Cop", "B", "A", "Hero", "C"]
    assert [road.up, road.end_turn().up] == ["D", "Cop"]


def test_sh_5_a_group_of_extras_shares_a_card_but_a_wild_card_has_its_own():
    guards = [person(name, wild_card=name == "Cop", group="Guards") for name in ("Cop", "A", "B")]
    cards = chase(cruiser("A", "B"), *guards).cards()
    assert cards == {"Hero": "AS", "Cop": "AH", "A": "AD", "B": "AD"}


def test_sh_5_with_a_card_per_vehicle_a_crew_acts_together_driver_first():
    cards = chase(car("Pal"), cards=["2S", "9H"], card_per_vehicle=True).cards()
    assert list(cards.items()) == [("Cop", "9H"), ("Hero", "2S"), ("Pal", "2S")]


def crowd(size):
    return [person(f"Runner {n}", side="pursuer") for n in range(size - 2)]


def test_sh_5_sixteen_actors_never_share_a_card_and_an_empty_deck_brings_back_the_discards():
    road = Road(scenario(crowd(16), {"kind": "chase"}, {}))
    road.lots(*CARDS[:-1], "Joker", "Joker").act("start")
    for _ in range(3 * 16):
        assert "shuffled" not in road.story()
        road.act("end-turn")
    drawn, held = [event.lot for event in road.events(Drawn)], list(road.cards().values())
    assert len(set(drawn[:52])) == 52
    assert road.story().count("shuffled") == road.story().count("it has run out") == 1
    assert (len(held), len(set(held)), held.count("Joker")) == (16, 15, 2)


def test_sh_5_the_deck_is_shuffled_only_for_a_joker_or_when_it_is_empty():
    road, seen = Road(scenario(crowd(16), {"kind": "chase"}, {}), seed=3).act("start"), []
    for _ in range(8):
        held, before = list(road.cards().values()), road.story().count("a Joker was dealt")
        seen += [card for card in held if card != "Joker"]
        assert len(seen) == len(set(seen))
        for _ in held:
            road.act("end-turn")
        assert road.story().count("a Joker was dealt") - before == ("Joker" in held)
        seen = [] if "Joker" in held or len(seen) > 54 - 16 else seen


def test_sh_5_more_hands_than_cards_still_all_get_one():
    assert len(Road(scenario(crowd(56), {"kind": "chase"}, {})).act("start").cards()) == 56


def test_sh_6_a_joker_adds_two_to_trait_and_damage_rolls_for_its_round():
    road = chase(person("Hero", weapons=[PISTOL]), cards=["Joker", "2S"])
    road.roll("attack", 4, 2, target="Cop", cover="none").roll("keep", 1, 1).act("keep")
    assert [roll.total for roll in road.rolls()] == [4 + 2 - 2, 1 + 1 + 2]
    assert road.next_turn("Hero").modifiers("change-position") == {}


def test_sh_6_a_joker_that_is_held_into_the_next_round_gives_nothing():
    road = chase(cards=["Joker", "2S"]).act("hold").end_turn().act("resume", "Hero").end_turn()
    assert (road.up, road.modifiers("change-position")) == ("Hero", {})


@pytest.mark.parametrize(
    ("cards", "bennies", "pool"),
    [
        (["Joker", "2S", "3S", "4S"], [1, 1, 0, 0], 2),
        (["2S", "3S", "4S", "Joker"], [0, 0, 1, 0], 3),
    ],
)
def test_sh_6_a_joker_gives_its_side_bennies(cards, bennies, pool):
    players = person("Hero", player=True), person("Pal", player=True)
    road = chase(
        car("Pal"), cruiser("Extra"), *players, person("Extra", wild_card=False), cards=cards
    )
    assert [road.bennies(name) for name in ("Hero", "Pal", "Cop", "Extra")] == bennies
    assert road.game.gm_points == pool


@pytest.mark.parametrize(
    ("cards", "bennies", "pool"),
    [(["2S", "Joker", "3S"], [0, 0, 0], 1), (["2S", "3S", "Joker"], [0, 0, 1], 2)],
)
def test_sh_6_the_players_ally_is_no_enemy_when_a_joker_is_dealt(cards, bennies, pool):
    road = chase(car("Ally"), person("Hero", player=True), cards=cards)
    assert [road.bennies(name) for name in ("Hero", "Ally", "Cop")] == bennies
    assert road.game.gm_points == pool


def test_sh_6_the_deck_is_shuffled_after_a_jokers_round():
    road = chase(cards=["Joker", "2S"]).end_turn().end_turn("2S", "3S")
    assert road.cards() == {"Cop": "3S", "Hero": "2S"}


def test_sh_6_a_joker_cuts_in_with_no_roll():
    road = chase(cards=["Joker", "2S"]).act("hold").act("interrupt", "Hero")
    assert (road.up, road.thrown(), road.end_turn().up) == ("Hero", [], "Cop")


@pytest.mark.parametrize(
    ("keys", "drawn", "kept"),
    [
        ({"edges": ["Quick"]}, ["5S", "2H", "6C"], "6C"),
        ({"edges": ["level headed"]}, ["QS", "3H"], "QS"),
        ({"edges": ["Improved Level Headed"]}, ["3H", "4H", "QS"], "QS"),
        ({"edges": ["Level Headed", "Quick"]}, ["3H", "4H", "7S"], "7S"),
        ({"hindrances": ["Hesitant"]}, ["QS", "3H"], "3H"),
        ({"edges": ["Hesitant"]}, ["3H", "Joker"], "Joker"),
    ],
)
def test_sh_7_edges_change_the_draw(keys, drawn, kept):
    cards = chase(person("Hero", **keys), cards=[*drawn, "AC"]).cards()
    assert cards == {"Hero": kept, "Cop": "AC"}


def test_sh_7_the_journal_names_the_cards_that_an_edge_drew():
    road = chase(person("Hero", edges=["Quick"]), cards=["5S", "JH", "AC"])
    assert "Hero draws the 5 of Spades, then the Jack of Hearts (Quick)" in road.story()


def test_sh_7_a_hold_carries_over_into_the_next_round_in_place_of_a_card():
    road = chase().act("hold").end_turn("2C")
    assert (road.game.initiative.round, road.cards()) == (2, {"Hero": "AS", "Cop": "2C"})
    assert road.act("resume", "Hero").end_turn().up == "Hero"


def test_sh_7_becoming_shaken_ends_a_hold():
    road = chase().act("hold").give("Hero", "shaken")
    assert road.actions("Hero") == set()


@pytest.mark.parametrize(("theirs", "order"), [(4, ["Hero", "Cop"]), (5, ["Cop", "Hero"])])
def test_sh_7_interrupting_a_foe_takes_opposed_athletics(theirs, order):
    road = chase(person("Cop", {"athletics": "d10"}), cruiser("Last")).act("hold")
    road.roll("interrupt", 5, 2, theirs, 2)
    assert road.thrown() == [(8, 6), (10, 6)]
    assert [road.up, road.end_turn().up, road.end_turn().up] == [*order, "Last"]


def test_sh_7_play_goes_on_when_everybody_holds():
    road = chase().act("hold").act("hold")
    assert road.actions("Cop") == {"resume", "end-turn"}
    assert road.pass_once().game.initiative.round == 2


def test_sh_7_whoever_comes_off_hold_keeps_the_turn_when_another_card_changes():
    road = chase(car("Pal"), person("Cop", bennies=1), cards=["2S", "AS", "KS"])
    road.until("Hero").act("hold").act("interrupt", "Hero")
    assert road.lots("2C").act("redraw", "Cop").up == "Hero"
    assert road.act("set-card", target="Cop", card="3C").up == "Hero"


def overtaken_by_a_new_card(road):
    """In round 2 Hero is up, until Cop buys a higher card."""
    return road.end_turn().end_turn("KS", "2S").lots("AC").act("redraw", "Cop")


def test_sh_21_a_stance_holds_against_somebody_who_buys_an_earlier_turn():
    road = overtaken_by_a_new_card(chase(person("Cop", bennies=1)).act("evade"))
    assert (road.up, road.has("Car")) == ("Cop", {"evading"})
    assert (road.end_turn().up, road.has("Car")) == ("Hero", set())


def test_sh_9_being_shaken_by_somebody_who_buys_an_earlier_turn_still_brings_the_spirit_roll():
    road = overtaken_by_a_new_card(chase(person("Cop", bennies=1))).give("Hero", "shaken")
    assert road.roll("end-turn", 4, 2).has("Hero") == set()


def test_sh_9_a_turn_that_is_put_off_has_no_second_spirit_roll():
    road = overtaken_by_a_new_card(
        chase(person("Cop", bennies=1)).give("Hero", "shaken").dice(2, 2)
    )
    assert (road.end_turn().up, road.thrown()) == ("Hero", [(8, 6)])
