"""The line of a fight, moving on it, ambushes, and how a fight ends."""

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.rehearsal.tally import rehearse_once
from tests.rules.fights.brawl import MISS, fight, hero, prepared, thug, thugs
from tests.rules.savage_worlds.firing_line import net
from tests.rules.steel_horizons.road import PISTOL, RIFLE, vehicle


@pytest.mark.parametrize(("lead", "penalty"), [("short", 0), ("medium", -2), ("long", -4)])
def test_sw_35_the_lead_is_the_starting_range(lead, penalty):
    brawl = fight(hero(weapons=[PISTOL]), thug(), lead=lead)
    assert (brawl.lead("Hero", "Thug"), net(brawl)) == (lead, penalty)


def test_sw_35_a_fight_starts_at_short_range_and_has_no_more_leads_than_people():
    brawl = fight(hero(), hero(name="Pal"), hero(name="Kid"), *thugs(6), lead=None)
    assert set(brawl.game.scene.leads.values()) == {"short"}
    assert len(brawl.game.scene.leads) == 8


def parked(**options):
    cars = vehicle("Van", "quarry", "Hero", "Pal"), vehicle("Cruiser", "pursuer", "Thug")
    cast = hero(weapons=[PISTOL]), hero(name="Pal"), thug()
    return fight(*cars, *cast, lead="short", options=options)


def test_sw_35_a_vehicle_gives_cover_and_nothing_else():
    brawl = parked(card_per_vehicle=True)
    assert brawl.modifiers("attack") == {"medium cover": -4}
    assert not {"change-position", "evade", "ram", "let-go"} & brawl.actions()
    assert len(set(brawl.cards().values())) == 3


def test_sw_35_there_are_no_complications_and_no_out_of_control_rolls():
    brawl = parked().roll("attack", 2, 1).act("deal-damage", target="Van", damage=12)
    assert (brawl.up, brawl.thrown("out-of-control")) == ("Hero", [])


def test_sw_35_a_driver_moves_alone_and_the_vehicle_takes_no_turn():
    brawl = parked().move("Run in").next_turn("Hero")
    assert (brawl.gap("Hero", "Thug"), brawl.gap("Pal", "Thug")) == (0, 1)
    assert (list(brawl.cards()), brawl.engaged("Hero")) == (["Pal", "Thug", "Hero"], ["Thug"])


def test_sw_35_getting_out_and_back_in_is_a_move():
    brawl = parked().move("Get out")
    assert (brawl.moves(), brawl.gap("Hero", "Van")) == ([], 0)
    assert brawl.next_turn("Hero").move("Get aboard").game.rides["Hero"] == "Van"


def test_somebody_whom_the_gm_puts_on_foot_stands_beside_their_vehicle():
    brawl = parked().act("set-lead", lead="long", moves="quarry")
    assert brawl.act("set-crew", target="Pal").gap("Pal", "Van") == 0


def test_sw_35_the_crew_of_a_wreck_fight_on():
    brawl = parked().wound("Van", 4)
    assert (brawl.up, brawl.game.rides.get("Pal"), brawl.gap("Pal", "Thug")) == ("Hero", None, 1)


def test_sw_36_running_one_band_engages_and_is_2_off_that_turns_actions():
    brawl = fight(lead="short")
    assert [offer.label for offer in brawl.offers() if offer.usual] == ["Run in"]
    assert brawl.move("Run in").modifiers("attack") == {"running": -2}
    assert (brawl.engaged("Hero"), brawl.moves()) == (["Thug"], [])
    assert net(brawl.next_turn("Hero")) == 0


def test_sw_36_a_run_covers_one_band_and_need_not_engage():
    assert fight(lead="long").move("Run in").gap() == 2
    assert fight(lead="short").move("Run in", engage=False).engaged("Hero") == []


@pytest.mark.parametrize(
    ("lead", "label", "values", "gap", "penalty"),
    [
        ("short", "Close in", {}, 0, 0),
        ("medium", "Run in", {}, 0, -2),
        ("medium", "Run in", {"run": False}, 1, 0),
        ("close", "Run away", {"run": False}, 1, 0),
    ],
)
def test_sw_36_pace_12_covers_one_band_without_running(lead, label, values, gap, penalty):
    brawl = fight(hero(pace=12), thug(), lead=lead).move(label, **values)
    assert (brawl.gap(), net(brawl, "other")) == (gap, penalty)


def test_sw_37_running_after_an_action_needs_its_penalty_to_have_been_taken():
    brawl = fight(hero(weapons=[PISTOL]), thug(), lead="short")
    assert brawl.roll("attack", *MISS).moves() == []
    brawl.undo().roll("attack", *MISS, running=True)
    assert (brawl.rolls()[0].total, brawl.move("Run away").gap()) == (0, 2)


@pytest.mark.parametrize("condition", ["prone", "entangled", "stunned"])
def test_sw_36_those_who_cannot_move_are_offered_no_move(condition):
    assert fight().give("Hero", condition).moves() == []


def test_sw_12_somebody_on_foot_can_aim_and_is_moving_only_after_a_move():
    brawl = fight(hero("Marksman", weapons=[PISTOL]), thug())
    assert brawl.modifiers("attack") == {"Marksman": 1}
    assert brawl.act("aim").moves() == []
    assert "Marksman" not in brawl.undo().move("Run away").modifiers("attack")


def ambushed(*cast, notice):
    brawl = prepared(*cast, ambush="pursuer")
    brawl.randomness = fight().randomness
    return brawl.roll("start", *notice)


def test_sw_37_ambushers_start_on_hold_and_the_surprised_have_no_card():
    brawl = ambushed(hero(), hero(name="Pal"), thug(), notice=(3, 2, 3, 6, 1))
    assert [(row.name, row.status) for row in brawl.panels().initiative.order] == [
        ("Pal", "acting"),
        ("Thug", "holding"),
    ]
    assert "interrupt" in brawl.actions("Thug")


def test_sw_37_the_first_round_waits_for_the_ambushers():
    brawl = ambushed(hero(), thug(), notice=(3, 2)).act("resume")
    assert (brawl.up, brawl.game.initiative.round) == ("Thug", 1)
    assert (brawl.end_turn().game.initiative.round, len(brawl.cards())) == (2, 2)


@pytest.mark.parametrize(("die", "status"), [(2, "acting"), (7, "holding")])
def test_danger_sense_adds_2_and_a_raise_starts_on_hold(die, status):
    brawl = ambushed(hero("Danger Sense", traits={"notice": "d8"}), thug(), notice=(die, 1))
    assert brawl.game.initiative.slots["Hero"].status == status


def test_sw_38_a_fight_ends_when_one_side_is_out_or_has_surrendered():
    brawl = fight(hero(), *thugs(2)).wound("Thug 1", 4)
    assert brawl.outcome is None
    assert brawl.act("surrender").outcome == "pursuers-win"
    assert brawl.undo().end_turn().act("surrender").outcome == "quarry-wins"


def test_sw_38_it_is_broken_off_once_all_foes_are_at_extreme_range():
    brawl = fight(hero(), hero(name="Pal"), thug(), lead="long").move("Run away")
    assert brawl.outcome is None
    assert brawl.end_turn().move("Run away").outcome == "broken-off"


def test_sw_38_a_fight_that_starts_at_extreme_range_goes_on():
    brawl = fight(hero(weapons=[RIFLE]), thug(), lead="extreme")
    assert (brawl.outcome, net(brawl)) == (None, -4)
    assert brawl.move("Run away").outcome == "broken-off"


def test_a_late_arrival_is_placed_at_a_lead_and_the_gm_can_move_anybody():
    brawl = fight().act("add-character", character=thug(name="Late"), lead="medium")
    assert brawl.gap("Hero", "Late") == 2
    assert brawl.act("set-lead", pursuer="Late", lead="short").gap("Hero", "Late") == 1
    assert "Late is now at short range from Hero (the GM's ruling)." in brawl.story(SPECTATOR)


def test_trial_2_a_hidden_ambusher_changes_nothing_that_outsiders_see():
    def seen(*others):
        brawl = fight(hero(), thug(), *others, lead="short").move("Run in").roll("attack", *MISS)
        brawl.act("start-chase")
        return brawl.panels(SPECTATOR), brawl.lines(SPECTATOR)

    assert seen() == seen(thug(name="Lurker", secrecy="hidden"))


def test_a_fix_of_the_past_plays_the_melee_again():
    brawl = fight(lead="short")
    before = brawl.seq
    brawl.move("Run in").roll("attack", 8, 2, 1, 7, 3)
    assert brawl.wounds("Thug") == 1
    brawl.amend(before, "set-condition", target="Thug", condition="defending")
    assert (brawl.engaged("Hero"), brawl.rolls()[0].target, brawl.wounds("Thug")) == (
        ["Thug"],
        10,
        0,
    )


def test_a_rehearsal_closes_in_and_fights_it_out():
    position = prepared(hero(), *thugs(2, wild_card=False), lead="long").timeline.head.position
    outcomes = {rehearse_once(position, 1, run).outcome for run in range(30)}
    assert outcomes == {"quarry-wins", "pursuers-win"}
