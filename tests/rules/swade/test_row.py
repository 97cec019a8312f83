from collections import Counter

import pytest

from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import RefusedError
from tests.rules.steel_horizons.road import KNIFE, PISTOL, car, cruiser, person, vehicle
from tests.rules.swade.table import ROW, Table, chase, race, runner, swade


def test_ch_1_nine_cards_are_dealt_with_pursuers_on_1_and_quarries_on_3():
    table = Table(swade([], {"kind": "chase"}))
    assert table.row_of_cards == ("",) * 9
    table.start(cards=["2S", "3H"])  # the Action Deck has its own copies of these
    assert (table.panels().chase.track.style, table.row_of_cards) == ("cards", ROW)
    assert (table.place("Cruiser"), table.place("Car")) == (1, 3)


def test_ch_1_the_row_grows_at_the_front():
    table = chase(lead=8).lots("KD", "QD").roll("change-position", 7, 6, 2)
    assert (table.place("Car"), table.row_of_cards) == (11, (*ROW, "KD", "QD"))


def test_ch_1_growth_at_the_rear_renumbers_every_card_and_the_finish():
    table = chase(finish=7).until("Cop").lots("KD", "QD").act("drop-back", cards=2)
    assert table.row_of_cards == ("KD", "QD", *ROW)
    assert (table.place("Cruiser"), table.place("Car")) == (1, 5)
    assert table.game.scene.facts["Finish"].text == "card 9"
    assert "every number goes up by 2" in table.story()
    assert (table.undo().row_of_cards, table.place("Car")) == (ROW, 3)


def test_ch_1_no_card_comes_twice_until_the_deck_is_used_up():
    cards = chase().put("Car", 60).row_of_cards
    assert Counter(Counter(cards[:54]).values()) == {1: 52, 2: 1}
    assert len(set(cards[54:])) == 6


def test_ch_1_parties_may_pass_each_other():
    table = chase(lead=1).until("Cop").roll("change-position", 7, 6, 2, cards=2)
    assert (table.place("Car"), table.place("Cruiser")) == (2, 3)


def test_ch_2_a_crew_shares_a_card_and_acts_in_any_order():
    table = chase(car("Pal", "Kid"))
    assert len({table.cards()[name] for name in ("Hero", "Pal", "Kid")}) == 1
    order = [table.act("go-first", "Kid").up, table.end_turn().up, table.end_turn().up]
    assert [*order, table.end_turn().up] == ["Kid", "Hero", "Pal", "Cop"]
    apart = chase(car("Pal"), options={"card_per_vehicle": False})
    assert apart.cards()["Hero"] != apart.cards()["Pal"]
    assert "go-first" not in apart.actions("Pal")


def guards():
    keys = {"side": "pursuer", "wild_card": False, "group": "Watch"}
    return chase(runner(), person("Cop", **keys), person("Guard", **keys))


def test_ch_2_like_extras_move_together_on_one_group_roll():
    table = guards().until("Cop")
    assert table.preview("change-position").odds.success == pytest.approx(0.8125)
    table.roll("change-position", 2, 5)
    assert (table.place("Cop"), table.place("Guard")) == (2, 2)
    assert not {"change-position", "drop-back"} & table.end_turn().actions("Guard")


def test_ch_2_one_of_them_who_cannot_move_is_left_behind():
    table = guards().give("Guard", "entangled").until("Cop").roll("change-position", 5)
    assert (table.place("Cop"), table.place("Guard")) == (2, 1)


@pytest.mark.parametrize(
    ("kind", "skill"),
    [
        ("bicycle", "Athletics"),
        ("mount", "Riding"),
        ("wagon", "Riding"),
        ("truck", "Driving"),
        ("boat", "Boating"),
        ("plane", "Piloting"),
    ],
)
def test_ch_3_the_maneuvering_skill_follows_the_kind_and_takes_handling(kind, skill):
    table = chase(car(kind=kind, handling=-1))
    assert table.preview("change-position").roll.startswith(skill)
    assert table.modifiers("change-position")["Handling"] == -1


def test_ch_3_a_shaken_driver_has_the_free_maneuvers_and_no_others():
    table = chase(lead=6).give("Hero", "shaken")
    free = {"change-position", "drop-back", "evade", "hold-steady"}
    assert table.actions() == {*free, "surrender", "end-turn"}
    assert "as_action" not in [field.name for field in table.offer("change-position").fields]


def test_ch_4_case_1_range_is_the_gap_times_the_increment():
    table = chase(person("Hero", weapons=[PISTOL]), increment=5).put("Cruiser", 2).put("Car", 5)
    assert table.modifiers("attack")["medium range"] == -2


@pytest.mark.parametrize(
    ("kind", "scene", "inches"),
    [("car", {}, 5), ("plane", {}, 25), ("plane", {"increment": 50}, 50)],
)
def test_ch_4_the_increment_is_25_when_everybody_flies(kind, scene, inches):
    table = chase(car(kind=kind), cruiser(kind=kind), **scene)
    assert table.game.scene.facts["Each card"].text == f'{inches}"'


def test_ch_4_melee_needs_the_same_card_and_a_runner_takes_the_running_penalty():
    table = chase(runner(weapons=[KNIFE]), runner("Cop", "pursuer"), lead=1)
    assert "attack" not in table.actions()
    modifiers = table.put("Cop", 2).modifiers("attack")
    assert modifiers["running"] == -2
    assert "Unstable Platform" not in modifiers


def test_ch_5_speed_is_pace_over_one_and_a_half():
    def bonus(mph):
        table = chase(runner(pace=12), cruiser(top_speed=f"{mph} mph"))
        return table.until("Hero").modifiers("change-position")

    assert [bonus(8), bonus(7), bonus(4)] == [{}, {"faster": 1}, {"twice as fast": 2}]


def test_ch_5_speed_counts_as_it_is_after_a_locomotion_hit():
    table = chase(car(top_speed="105 mph"))
    assert table.modifiers("change-position") == {"faster": 1}
    table.roll("roll-table", 2, 2, target="Car", table="critical-hit")
    assert table.modifiers("change-position") == {}


def test_ch_16_distance_alone_never_ends_the_chase():
    assert chase().put("Car", 40).next_turn("Hero").outcome is None


def test_ch_16_a_quarry_escapes_at_the_finish_but_a_pursuer_there_ends_nothing():
    table = chase(finish=4).put("Cruiser", 4)
    assert table.outcome is None
    assert table.roll("change-position", 4, 2).outcome == "escaped"


def test_ch_16_a_quarry_escapes_when_the_last_round_ends():
    table = chase(round_limit=2).next_turn("Hero").until("Cop")
    assert table.outcome is None
    assert table.end_turn().outcome == "escaped"


def test_ch_16_a_quarry_escapes_once_no_pursuer_is_left_and_is_caught_if_it_stops():
    assert chase().until("Cop").act("give-up").outcome == "escaped"
    assert chase().act("surrender").outcome == "caught"
    assert chase().wound("Hero", 4).outcome == "caught"


def test_ch_16_a_finish_that_the_quarry_starts_on_is_refused():
    with pytest.raises(FaultError, match="beyond card 3"):
        chase(finish=3)


def test_ch_17_racers_start_on_card_1_cannot_flee_and_win_at_card_9():
    table = race(vehicle("Rival", "quarry", "Ace", top_speed="60 mph"))
    assert [table.place(party) for party in ("Car", "Rival", "Cruiser")] == [1, 1, 1]
    table.put("Car", 8).until("Hero")
    assert "flee" not in table.actions()
    table.roll("change-position", 4, 2)
    assert (table.outcome, table.game.scene.fates) == ("won", {"Car": "won"})


def test_ch_17_every_other_party_is_an_opponent_and_the_last_one_left_wins():
    table = race(vehicle("Rival", "quarry", "Ace"))
    assert table.choices("force", "target") == ["Car", "Cruiser"]
    assert table.wound("Car", 5).wound("Cruiser", 5).game.scene.fates["Rival"] == "won"


@pytest.mark.parametrize(("place", "winner"), [(2, "Car"), (1, "Cruiser")])
def test_ch_17_at_the_round_limit_the_higher_number_wins_and_then_the_higher_card(place, winner):
    table = race(round_limit=1, cards=["3D", "KD"]).put("Car", place).end_turn().end_turn()
    assert table.game.scene.fates == {winner: "won"}


def test_a_latecomer_arrives_behind_the_quarry_on_cards_that_are_dealt_for_it():
    bike = {"name": "Bike", "side": "pursuer", "top_speed": "90 mph"}
    table = chase().act("add-vehicle", vehicle=bike, lead="4-cards-away")
    assert [table.place(party) for party in ("Bike", "Cruiser", "Car")] == [1, 3, 5]
    assert (len(table.row_of_cards), all(table.row_of_cards)) == (11, True)


def test_the_gm_changes_a_card_and_one_that_is_in_the_row_trades_places():
    table = chase().act("set-chase-card", place=2, card="QS")
    assert table.row_of_cards[:3] == ("2S", "QS", "4H")
    assert table.act("set-chase-card", place=3, card="2S").row_of_cards[:3] == ("4H", "QS", "2S")


def test_the_gm_places_a_whole_group_or_one_of_it():
    table = guards().put("Guard", 2)
    assert table.place("Cop") == 2
    assert table.act("set-place", target="Guard", place=1, alone=True).place("Cop") == 2


def test_a_quarry_at_the_finish_comes_back_only_once_it_is_placed_short_of_it():
    table = chase(runner("Pal"), finish=5).put("Pal", 5)
    with pytest.raises(RefusedError, match="earlier card"):
        table.act("set-fate", target="Pal", fate="")
    assert table.put("Pal", 4).act("set-fate", target="Pal", fate="").game.scene.fates == {}
