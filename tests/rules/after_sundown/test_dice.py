from random import Random

import icepool
import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.engine.free_rolls import read_request, roll_freely
from getaway_rules.engine.randomness import FairDice
from getaway_rules.engine.roll_requests import read_command
from getaway_rules.steps import RefusedError
from tests.rules.after_sundown.scenes import convoy, fight, hunter, on_foot, prey, scenario
from tests.support.play import Play, player


def exactly(dice, threshold):
    return float((dice @ (icepool.d6 >= 5)).probability(">=", threshold))


def test_as_1_fives_and_sixes_are_hits_and_reaching_the_threshold_succeeds():
    play = Play(scenario("long-chase", prey(), hunter())).act("start")
    play.dice(1, 2, 3, 4, 5, 6).act("stunt", threshold=2)
    assert "1 2 3 4 5 6, for 2 hits against 2" in play.story()
    assert play.offer("match").actor == "Slasher"


def test_as_1_a_pool_of_no_dice_gets_no_hits():
    scene = on_foot().start().act("add-modifier", target="Nurse", value=-9).act("stunt")
    assert (scene.rolled, scene.outcome) == ([], "caught")


def test_as_2_the_ladder_names_each_threshold_and_shows_its_odds():
    ladder = on_foot({"athletics": 5}).start().field("stunt", "threshold").choices
    assert [(rung.value, rung.label.split(": ")[1]) for rung in ladder] == [
        (1, "Pedestrian"),
        (2, "Professional"),
        (3, "Hard"),
        (4, "Extreme"),
        (5, "Crazy Extreme"),
        (6, "Super Human"),
    ]
    made = [96.1, 80.5, 53.2, 25.9, 8.8, 2.0]
    assert [round(100 * rung.odds.success, 1) for rung in ladder] == made
    assert [round(100 - 100 * rung.odds.wipe_out, 1) for rung in ladder] == made


def test_as_3_a_missing_trait_counts_0_and_specializations_add_2_once():
    scene = on_foot({"specializations": ["Rooftops", "Alleys"]}).start()
    assert scene.pool("stunt") == 6
    assert scene.pool("stunt", specialization=True) == 8
    assert scene.pool("stunt", attribute="logic") == 3


def test_as_4_edge_rerolls_the_misses_once():
    scene = on_foot({"edge": 2}).start().hits(1, 2).act("stunt", threshold=3).act("reroll")
    assert scene.rolled == [("Nurse", 6), ("Nurse", 5)]
    assert scene.actors("match") == ["Slasher"]
    assert scene.game.character("Nurse").points == 1


@pytest.mark.parametrize(("edge", "hits", "asked"), [(1, 5, True), (1, 6, False), (0, 1, False)])
def test_as_4_a_reroll_is_offered_whenever_edge_is_left_and_a_die_missed(edge, hits, asked):
    scene = on_foot({"edge": edge}).start().hits(hits).act("stunt")
    assert bool(scene.actors("reroll")) == asked


def test_as_4_edge_adds_the_whole_score_however_few_points_are_left():
    scene = on_foot({"edge": 3}).start().act("set-points", target="Nurse", points=1)
    scene.hits(1).act("stunt", edge=True)
    assert (scene.rolled, scene.game.character("Nurse").points) == ([("Nurse", 9)], 0)


def test_as_4_edge_on_an_empty_pool_rolls_exactly_the_score():
    scene = on_foot({"edge": 3}).start().act("add-modifier", target="Nurse", value=-9)
    assert scene.pool("stunt", edge=True) == 3


def test_as_4_initiative_cannot_be_rerolled():
    assert not fight(prey(edge=3), hunter(edge=3)).actors("reroll")


def test_as_4_edge_cheats_death():
    scene = on_foot({"edge": 2}).act("deal-damage", target="Nurse", damage=8, soak=False)
    scene.act("cheat-death")
    assert scene.conditions("Nurse") == {"incapacitated"}
    assert scene.game.character("Nurse").points == 1


def test_as_5_each_passengers_hits_are_dice_for_the_driver():
    scene = convoy(passengers=["Lodger", "Clerk"]).start()
    scene.hits(2, 1).act("assist", "Lodger").act("assist", "Clerk")
    assert not scene.actors("assist")
    assert scene.hits(1).act("stunt").rolled[-1] == ("Nurse", 9)


def test_as_5_help_that_goes_unused_does_not_keep():
    scene = convoy(passengers=["Lodger"], lead="wide").start().hits(2).act("assist")
    scene.next_round()
    assert (scene.pool("stunt"), scene.actors("assist")) == (6, ["Lodger"])


def test_as_5_passengers_can_assist_a_match_that_came_without_warning():
    scene = convoy(passengers=["Lodger"]).start().act("decline").hits(1).act("stunt").act("decline")
    scene.hits(2, 1).act("match", assisted=True)
    assert scene.rolled[-2:] == [("Lodger", 6), ("Nurse", 8)]


def test_real_dice_are_asked_for_a_pool_at_a_time_and_again_for_the_misses():
    scene = on_foot({"edge": 1}, options={"dice": "typed"}).start().act("stunt")
    assert (scene.offer("dice").dice, scene.offer("dice").purpose) == ((6,) * 6, "test")
    scene.act("dice", faces=[6, 5, 1, 2, 3, 4]).act("reroll")
    assert scene.offer("dice").dice == (6,) * 4


def test_a_masked_roll_shows_only_its_outcome():
    scene = on_foot(pursuer={"edge": 1}).start().hits(2, 1).act("stunt").act("match")
    assert [row.prompt for row in scene.panels(player("Nurse")).waiting] == ["to decide"]
    story = scene.act("keep").story(SPECTATOR)
    assert "Slasher's match: a success" in story
    assert "Slasher rolls" not in story


@pytest.mark.parametrize("dice", [1, 2, 7, 13, 40])
def test_the_odds_agree_with_icepool(dice):
    for threshold in range(8):
        odds = read_request(f"P{dice}").notation.odds(threshold)
        assert odds.success == pytest.approx(exactly(dice, threshold), abs=1e-12)
    assert read_request(f"p{dice}").notation.odds(None).success == pytest.approx(exactly(dice, 1))


def test_the_odds_agree_with_the_engines_own_rolling():
    randomness = FairDice(Random(1))
    made = sum(roll_freely(read_command("p7"), randomness)[0].roll.total >= 3 for _ in range(4000))
    assert made / 4000 == pytest.approx(exactly(7, 3), abs=0.025)


def test_a_pool_past_the_limit_is_refused():
    with pytest.raises(RefusedError, match="at most 100 dice"):
        read_request("p101")
