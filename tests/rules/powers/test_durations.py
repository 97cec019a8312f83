"""Powers that last: the countdown, renewing, shaking off, and what ends them early (SW-44)."""

import pytest

from tests.rules.powers.casters import FAILS, RAISE, WORKS, ally, duel, foe, mage


def in_the_fifth_round(play):
    for _ in range(4):
        play.next_turn("Hero")
    return play


def test_sw_44_a_duration_counts_down_and_ends_with_the_casters_fifth_turn():
    play, shown = duel(mage("Protection")).cast("Protection", *WORKS), []
    for _ in range(4):
        shown.append(play.next_turn("Hero").powers()["Protection"])
    assert (shown, play.game.initiative.round) == ([4, 3, 2, 1], 5)
    assert play.story().count("has Protection") == 1
    assert play.end_turn().actions("Hero") == {"renew", "decline"}
    assert (play.act("decline").powers(), play.points()) == ({}, 9)
    assert "Hero no longer has Protection (it ran out)" in play.story()
    assert play.undo().powers() == {"Protection": 1}


def test_sw_44_a_point_for_each_target_renews_a_power_for_as_long_again():
    play = duel(mage("Protection"), ally("Pal"), ally("Kid"))
    play.cast("Protection", *WORKS, target_2="Pal", target_3="Kid")
    in_the_fifth_round(play).end_turn().act("renew", **{"Protection on Kid": False})
    assert [play.powers(name) for name in ("Hero", "Pal", "Kid")] == [{"Protection": 5}] * 2 + [{}]
    assert play.points() == 10 - 3 - 2


def test_sw_44_a_caster_with_no_points_is_not_asked():
    play = in_the_fifth_round(duel(mage("Protection", power_points=1)).cast("Protection", *WORKS))
    assert (play.end_turn().up, play.powers()) == ("Cop", {})


def test_a_round_spent_on_hold_counts_once():
    play = duel(mage("Protection")).cast("Protection", *WORKS).next_turn("Hero").act("hold")
    assert play.end_turn().powers() == {"Protection": 3}
    assert play.act("resume").end_turn().end_turn().powers() == {"Protection": 2}


def test_casting_again_keeps_the_better_result_with_the_new_duration():
    play = duel(mage("Smite")).cast("Smite", *RAISE).next_turn("Hero").cast("Smite", *WORKS)
    (boost,) = play.panels().characters[0].boosts
    assert (boost.name, boost.text, boost.rounds) == ("Smite (Pistol)", "+4 damage", 5)


@pytest.mark.parametrize(
    ("tool", "values"), [("set-wounds", {"wounds": 4}), ("remove", {})], ids=["down", "gone"]
)
def test_sw_44_powers_end_with_their_caster(tool, values):
    play = duel(mage("Protection"), ally("Pal")).cast("Protection", *WORKS, target="Pal")
    assert play.act(tool, target="Hero", **values).powers("Pal") == {}


def test_a_power_goes_on_counting_in_the_next_scene():
    play = duel(mage("Protection")).cast("Protection", *WORKS).next_turn("Hero")
    play.act("new-scene", scene={"kind": "fight"}).act("start")
    assert play.until("Hero").powers() == {"Protection": 4}
    assert (play.end_turn().powers(), play.points()) == ({"Protection": 3}, 9)


def test_a_victim_shakes_off_one_stage_with_a_success_and_both_with_a_raise():
    play = duel(mage("Blind")).cast("Blind", *RAISE).end_turn()
    assert play.modifiers("attack") == {"Blind": -4}
    assert play.roll("end-turn", *WORKS).until("Cop").modifiers("attack") == {"Blind": -2}
    assert play.roll("end-turn", *FAILS).until("Cop").powers("Cop") == {"Blind": 0}
    assert play.roll("end-turn", *WORKS).powers("Cop") == {}
    play = duel(mage("Blind")).cast("Blind", *RAISE).end_turn()
    assert play.roll("end-turn", 8, 2, 1).powers("Cop") == {}


@pytest.mark.parametrize(
    ("switch", "faces", "kept"), [(False, (), True), (True, WORKS, True), (True, FAILS, False)]
)
def test_sw_44_with_disruption_a_shaken_caster_rolls_smarts(switch, faces, kept):
    play = duel(mage("Protection"), foe(), disruption=switch).cast("Protection", *WORKS).end_turn()
    play.roll("set-condition", *faces, target="Hero", condition="shaken")
    assert bool(play.powers()) == kept
    assert len(play.act("narrate", text="Dust settles").rolls()) == 1 + switch
