import pytest

from tests.rules.after_sundown.scenes import AXE, PISTOL, fight, hunter, prey

RIFLE = {"name": "Rifle", "damage": 5, "reach": "extreme"}


def test_as_16_whoever_disengages_stays_adjacent_at_threshold_0_for_the_round():
    scene = fight().act("disengage").stand()
    assert scene.needs("attack") == 0
    assert scene.needs("attack", weapon="Pistol", range="short") == 0
    scene.next_round(1, 2)
    assert "disengage" not in scene.actions("Nurse")
    assert scene.stand().needs("attack") == 3


def test_as_16_circumstances_and_a_dodge_still_add():
    scene = fight(scores=(2, 1)).act("decline").act("disengage").hits(3).act("dodge")
    assert scene.act("end-turn").needs("attack", cover=1) == 3


def bodyguard():
    return fight(prey(), prey("Clerk", agility=5), hunter(weapons=[AXE]), scores=(0, 1, 2), cover=0)


def test_as_17_a_friend_can_take_a_parting_attack_at_their_own_threshold():
    scene = bodyguard().act("disengage").stand().act("attack", target="Nurse")
    scene.hits(4, 3).act("take-one", "Clerk")
    assert "needs 4 hits" in scene.story()
    assert [scene.game.character(name).wounds for name in ("Nurse", "Clerk")] == [0, 1]


def test_as_17_nobody_is_asked_unless_it_is_a_parting_attack_and_they_are_still_engaged():
    ordinary = bodyguard().stand()
    both_leaving = bodyguard().act("disengage").act("disengage").stand()
    for scene in (ordinary, both_leaving):
        assert not scene.hits(0, 3).act("attack", target="Nurse").actors("take-one")


def dodger(hits):
    scene = fight(prey(), hunter(weapons=[RIFLE]), scores=(2, 1)).stand()
    return scene.hits(hits).act("dodge").act("end-turn")


@pytest.mark.parametrize(("hits", "known", "unknown"), [(0, 2, 2), (1, 2, 2), (2, 3, 2), (3, 4, 3)])
def test_as_18_a_dodge_adds_its_hits_less_1_or_less_2(hits, known, unknown):
    scene = dodger(hits)
    assert scene.needs("attack", range="short") == known
    assert scene.needs("attack", range="short", unaware=True) == unknown


def test_as_18_a_dodge_lasts_until_the_dodgers_first_turn_of_the_next_round():
    scene = dodger(3).next_round(1, 2).stand()
    assert scene.needs("attack", range="short") == 4
    assert not scene.act("end-turn").conditions("Nurse")


@pytest.mark.parametrize(("pace", "dice"), [("exhausting-run", 8), ("draining-sprint", 2)])
def test_as_18_only_a_sprint_hinders_a_dodge(pace, dice):
    scene = fight(prey(athletics=5), hunter(), scores=(2, 1)).act("decline")
    assert scene.act("declare-move", pace=pace).pool("dodge") == dice


def crossfire(*scores):
    cast = prey(), hunter(weapons=[PISTOL]), hunter("Cultist", weapons=[PISTOL])
    return fight(*cast, scores=scores, range="near")


def thresholds(scene):
    return [line.roll.target for line in scene.lines() if line.roll and "attack" in line.roll.what]


@pytest.mark.parametrize(("score", "needed"), [(1, 2), (2, 1)])
def test_as_19_cover_counts_only_with_more_hits_than_the_attackers_score(score, needed):
    scene = crossfire(0, score, 0).stand().act("attack", "Slasher").hits(2, 0).act("dive")
    assert thresholds(scene) == [needed]


def test_as_19_a_dive_that_was_too_slow_gives_cover_after_the_attack():
    scene = crossfire(0, 2, 1).stand().act("attack").hits(2, 0, 0, 0).act("dive").act("attack")
    assert thresholds(scene.act("end-turn").act("attack")) == [1, 2, 2]


def test_as_19_a_dive_is_too_slow_for_everybody_of_the_attackers_score():
    scene = crossfire(0, 2, 2).stand().act("attack", "Slasher").hits(2, 0, 0).act("dive")
    assert thresholds(scene.act("attack", "Cultist")) == [1, 1]


def test_as_19_the_gm_can_say_that_the_cover_is_worth_2():
    scene = crossfire(0, 1, 0).stand().act("attack").act("set-cover", cover=2)
    assert thresholds(scene.hits(2, 0).act("dive")) == [3]


def test_as_19_a_dive_has_no_pace_penalty_and_costs_a_simple_action():
    scene = fight().act("declare-move", pace="draining-sprint").stand().act("attack")
    scene.hits(0, 0).act("dive").act("end-turn")
    assert scene.rolled[-2] == ("Nurse", 6)
    assert scene.actions("Nurse") & {"attack", "dodge"} == {"attack"}


def test_as_19_with_no_action_left_a_dive_comes_out_of_the_next_turn():
    scene = dodger(0).act("attack").hits(0, 0).act("dive").next_round(2, 1).stand()
    assert scene.actions("Nurse") & {"attack", "dodge"} == {"attack"}


def test_as_19_only_those_who_can_dive_are_asked():
    held = fight().stand().act("set-condition", target="Nurse", condition="held")
    assert not held.hits(0).act("attack").actors("dive")
    assert not fight().stand().hits(0, 3).act("attack", unaware=True).actors("dive")


def tangled(condition, *others):
    scene = fight(prey(larceny=2), *others, hunter(), scores=(2, *(1 for _ in others), 0))
    return scene.stand().act("set-condition", target="Nurse", condition=condition)


@pytest.mark.parametrize(("condition", "needed"), [("netted", 2), ("handcuffed", 3)])
def test_as_20_a_net_needs_2_and_handcuffs_3(condition, needed):
    assert tangled(condition).hits(needed - 1).act("untangle").conditions("Nurse") == {condition}
    scene = tangled(condition).hits(needed).act("untangle")
    assert (scene.conditions("Nurse"), scene.rolled[-1]) == (set(), ("Nurse", 5))


def test_as_20_an_abductor_needs_the_hits_of_the_grab_and_lets_go_when_put_down():
    scene = fight(prey(), hunter(strength=6), hunter("Dog"), scores=(1, 2, 0), cover=0).stand()
    assert scene.hits(7).act("abduct").act("end-turn").needs("untangle") == 7
    assert not scene.act("set-wounds", target="Slasher", wounds=10).conditions("Nurse")


def test_as_20_after_a_failure_the_next_try_waits_for_the_next_longer_span():
    scene = tangled("netted").hits(0).act("untangle")
    tries = [bool(scene.next_round(2, 0).stand().actors("untangle")) for _ in range(5)]
    assert tries == [False, False, False, False, True]
    assert "or for 5 minutes" in scene.hits(0).act("untangle").story()
    assert scene.act("pass-time").next_round(2, 0).stand().actors("untangle")


def test_as_20_help_gives_a_new_try_with_the_helpers_hits():
    scene = tangled("netted", prey("Clerk")).hits(0).act("untangle").act("end-turn")
    scene.hits(2).act("assist", "Clerk").next_round(2, 1, 0).stand()
    assert scene.pool("untangle") == 7
