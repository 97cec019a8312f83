"""The core's powers, and its groups that one sheet with a `count` makes, on a row of cards."""

from random import Random

from getaway_rules.engine.randomness import FairDice
from getaway_rules.rehearsal.playout import play_out
from tests.rules.steel_horizons.road import PISTOL, cruiser, person
from tests.rules.swade.table import chase, runner
from tests.support.random_play import SEEDS, check_offers, correct_at_random, play_at_random

GUARDS = ["Guard 1", "Guard 2", "Guard 3"]
CASTER = {"traits": {"smarts": "d10", "spellcasting": "d8"}, "power_points": 10}


def guards(**keys):
    return person("Guard", wild_card=False, count=3, **keys)


def pursued(cards=(), lead=4, **keys):
    cast = runner(), runner("Cop", "pursuer"), guards(side="pursuer", **keys)
    return chase(*cast, lead=lead, cards=cards)


def places(table):
    return [table.place(name) for name in GUARDS]


def test_ch_2_a_counted_group_moves_once_on_one_roll_even_with_a_shaken_member():
    table = pursued().until("Guard 1").give("Guard 2", "shaken").roll("change-position", 2, 5)
    assert (places(table), table.thrown()) == ([2, 2, 2], [(8, 6)])


def test_ch_6_a_counted_group_drops_back_together():
    table = pursued().put("Guard 1", 8).until("Guard 1")
    assert table.usual == ["drop-back"]
    assert places(table.act("drop-back")) == [6, 6, 6]


def test_ch_14_a_counted_group_has_one_complication_on_each_card_that_it_stands_on():
    def on_a_club():
        return pursued(cards=["AS", "KS", "2C"]).put("Guard 1", 3).until("Cop")

    table = on_a_club().give("Guard 1", "shaken").roll("end-turn", 2, *(2, 2))
    assert (places(table), table.thrown()) == ([2, 2, 2], [(8,), (8, 6)])
    table = on_a_club().act("set-place", target="Guard 3", place=8, alone=True)
    assert places(table.roll("end-turn", 2, 2, 2)) == [2, 2, 7]


def test_ch_15_a_counted_group_loses_its_turn_together():
    table = pursued().until("Guard 1").roll("change-position", 1, 1, 4)
    assert (table.up, table.game.initiative.round) == ("Hero", 2)


def test_ch_2_a_group_of_passengers_has_one_offer_to_go_first_and_attacks_as_one():
    table = chase(cruiser("Guard"), guards(weapons=[PISTOL]), person("Hero")).until("Cop")
    assert [offer.actor for offer in table.offers() if offer.action == "go-first"] == ["Guard 1"]
    table.act("go-first")
    assert [offer.actor for offer in table.offers() if offer.action == "go-first"] == ["Cop"]
    table.roll("attack", 2, 2, 2)
    assert (table.up, "evade" in table.actions()) == ("Cop", False)


def test_a_power_reaches_as_far_as_the_cards_say_and_a_runners_bolt_is_an_attack():
    def caster(lead):
        return chase(runner(powers=["Bolt"], **CASTER), runner("Cop", "pursuer"), lead=lead)

    # Bolt reaches twice Smarts, which is 20".
    is_far = ["double range" in caster(lead).preview("cast").caveat for lead in (4, 5)]
    assert is_far == [False, True]
    table = caster(4)
    assert table.modifiers("cast") == {"running": -2}
    assert "evade" not in table.roll("cast", 2, 2).actions()


def test_the_speed_power_makes_a_runner_twice_as_fast():
    table = chase(runner(powers=["Speed"], **CASTER), runner("Cop", "pursuer"))
    assert table.roll("cast", 5, 2).modifiers("change-position") == {"twice as fast": 2}


def test_play_with_both_has_no_dead_end_and_the_autopilot_finishes_it():
    for seed in SEEDS:
        hero = runner(powers=["Bolt", "Entangle", "Sloth", "Havoc"], player=True, **CASTER)
        table, random = chase(hero, guards(side="pursuer"), round_limit=6), Random(seed)
        assert play_out(table.timeline.head.position, FairDice(random))[0].scene.outcome
        table.randomness = FairDice(random)
        for _ in range(60):
            check_offers(table)
            is_play = table.offers() and random.random() < 0.85
            (play_at_random if is_play else correct_at_random)(table, random)
