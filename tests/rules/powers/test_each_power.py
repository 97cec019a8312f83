"""What each core power does, and the Edges that bear on casting."""

import re
import tomllib
from pathlib import Path

import pytest

from getaway_rules.scenario.saving import scenario_of
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.systems.savage_worlds import stats
from getaway_rules.systems.savage_worlds.powers.definitions import core_powers
from tests.rules.abilities.heroes import called, extra, having, named, rows
from tests.rules.powers.casters import FAILS, RAISE, WORKS, ally, duel, foe, mage
from tests.rules.steel_horizons.road import Road, car, cruiser, vehicle

PAGE = (Path(__file__).parents[3] / "docs/rules/savage-worlds-powers.md").read_text("utf-8")


def thug(name, *edges):
    return extra(name, *edges, side="pursuer")


@pytest.mark.parametrize(
    ("power", "faces", "values", "weapon", "expected"),
    [
        ("Deflection", WORKS, {}, "Pistol", -2),
        ("Deflection", WORKS, {}, "Knife", 0),
        ("Deflection", WORKS, {"option": "melee"}, "Knife", -2),
        ("Deflection", RAISE, {}, "Knife", -2),
        ("Invisibility", WORKS, {}, "Knife", -4),
        ("Invisibility", RAISE, {}, "Pistol", -6),
        ("Barrier", WORKS, {"target": "Hero"}, "Pistol", -6),
    ],
)
def test_a_ward_is_a_penalty_on_attacks(power, faces, values, weapon, expected):
    play = duel(mage(power)).cast(power, *faces, **values).end_turn()
    assert play.modifiers("attack", weapon=weapon).get(power, 0) == expected


@pytest.mark.parametrize(("faces", "armor"), [(WORKS, 2), (RAISE, 0)])
def test_protection_is_armor_and_with_a_raise_toughness(faces, armor):
    game = duel(mage("Protection")).cast("Protection", *faces).game
    assert (stats.toughness(game, "Hero"), stats.armor(game, "Hero")) == (8, armor)


@pytest.mark.parametrize("printed", [{}, {"parry": 6}])
def test_parry_and_toughness_follow_a_boosted_or_lowered_trait(printed):
    play = duel(mage("Boost/Lower Trait", **printed)).cast("Boost Trait", *RAISE, trait="fighting")
    assert (str(stats.die(play.game, "Hero", "fighting")), stats.parry(play.game, "Hero")) == (
        "d12",
        8,
    )
    play.next_turn("Hero").cast("Lower Trait", *WORKS, trait="vigor")
    assert stats.toughness(play.game, "Cop") == 5


def test_boosting_a_skill_that_somebody_lacks_gives_a_d4():
    play = duel(mage("Boost Trait")).cast("Boost Trait", *WORKS, trait="repair")
    assert sum(called(play, "repair").values()) == 0
    assert stats.die(play.game, "Hero", "repair").sides == 4


def test_smite_adds_to_one_weapon():
    play = duel(mage("Smite")).cast("Smite", *WORKS, weapon="Knife").next_turn("Hero")
    assert named(play.roll("attack", *WORKS, 1, 1, weapon="Pistol").rolls()[-1]) == {}
    assert named(play.undo().roll("attack", 6, 2, 1, 1, weapon="Knife").rolls()[-1]) == {"Smite": 2}


def test_a_blast_rolls_damage_for_each_victim_and_arcane_resistance_can_spare_one():
    play = duel(mage("Blast"), foe(), thug("A"), thug("B", "Arcane Resistance"), lead="short")
    play.cast("Blast", 5, 2).roll("concede", 5, 5, 3, 3)
    assert (play.wounds("Cop"), play.has("A"), play.has("B")) == (1, {"shaken"}, set())
    assert play.points() == 7


def test_a_burst_needs_a_foe_within_its_cone():
    assert "cast" not in duel(mage("Burst"), lead="short").actions()


@pytest.mark.parametrize(
    ("power", "faces", "values", "conditions"),
    [
        ("Confusion", WORKS, {"option": "vulnerable"}, {"vulnerable"}),
        ("Confusion", RAISE, {}, {"distracted", "vulnerable"}),
        ("Entangle", WORKS, {}, {"entangled", "vulnerable"}),
        ("Entangle", RAISE, {}, {"bound", "distracted", "vulnerable"}),
        ("Stun", (*WORKS, *WORKS), {}, set()),
        ("Stun", (*RAISE, 5, 2), {}, {"stunned", "prone", "distracted", "vulnerable"}),
    ],
)
def test_a_hostile_power_brings_conditions_unless_it_is_resisted(power, faces, values, conditions):
    hero = mage(power, traits={"smarts": "d12"})
    assert duel(hero, lead="short").cast(power, *faces, **values).has("Cop") == conditions


def test_an_area_can_be_bought_for_a_power_that_has_one_target():
    play = duel(mage("Entangle", traits={"smarts": "d12"}), foe(), thug("A"), lead="short")
    play.cast("Entangle", *WORKS, area="medium").act("concede")
    assert (play.points(), play.has("A")) == (6, play.has("Cop"))
    assert "entangled" in play.has("A")


def test_healing_goes_to_whoever_is_worst_off_and_brings_them_back():
    play = duel(mage("Healing", edges=["Healer"]), ally("Pal")).wound("Hero", 1).wound("Pal", 4)
    assert play.modifiers("cast") == {"Wounds": -1, "Healer": 2}
    assert (play.cast("Healing", 7, 2).wounds("Pal"), play.has("Pal")) == (2, set())


def test_relief_ends_conditions_or_numbs_wounds():
    play = duel(mage("Relief"), ally("Pal")).give("Pal", "shaken").give("Pal", "vulnerable")
    assert play.cast("Relief", *WORKS).has("Pal") == {"vulnerable"}
    play.undo().cast("Numbing Relief", *RAISE).wound("Hero", 3)
    assert called(play, "agility") == {"Wounds": -3, "Numbing Relief": 2}


@pytest.mark.parametrize(
    ("power", "faces", "who", "pace"),
    [("Speed", WORKS, "Hero", 12), ("Sloth", WORKS, "Cop", 3), ("Fly", RAISE, "Hero", 24)],
)
def test_pace_follows_speed_sloth_and_flight(power, faces, who, pace):
    game = duel(mage(power)).cast(power, *faces).game
    assert (stats.pace(game, who), stats.speed(game, who)) == (pace, pytest.approx(pace / 1.5))


def test_speed_works_on_a_mount_and_never_on_a_car():
    horse = vehicle("Horse", "quarry", "Hero", kind="mount", top_speed="8 mph")
    play = duel(mage("Speed"), horse).cast("Speed", *WORKS, target="Horse")
    assert stats.speed(play.game, "Horse") == 16
    play = duel(mage("Speed"), car()).cast("Speed", *WORKS)
    assert stats.speed(play.game, "Car") == 100


def test_a_barrier_in_a_chase_is_a_minor_collision_for_a_driver_who_fails():
    play = duel(mage("Barrier"), cruiser()).until("Hero").cast("Barrier", *WORKS, *FAILS, 3, 4)
    assert (play.wounds("Cruiser"), play.powers("Cop")) == (1, {})


def test_a_sleeper_is_out_until_shaken_awake_or_the_gm_takes_the_power_off():
    play = duel(mage("Slumber"), foe(), thug("A")).cast("Slumber", *WORKS, *FAILS)
    assert play.has("Cop") == {"incapacitated"}
    assert play.act("remove-modifier").has("Cop") == set()
    assert play.undo().end_turn().roll("wake", *WORKS).has("Cop") == set()
    assert play.powers("Cop") == {}


@pytest.mark.parametrize(
    ("who", "faces", "conditions"),
    [
        (thug("Cop"), (3,), {"shaken"}),
        (foe(), (*FAILS, 5), {"distracted"}),
        (foe("Brave"), (1, 1, 12), {"shaken"}),
        (foe("Hesitant"), (*FAILS, 14), {"shaken"}),
        (foe("Fearless"), (), set()),
    ],
)
def test_fear_panics_an_extra_and_sends_a_wild_card_to_the_table(who, faces, conditions):
    play = duel(mage("Fear"), who).cast("Fear", *WORKS, *faces).pass_questions()
    assert play.has("Cop") == conditions


def test_the_top_of_the_fear_table_is_a_heart_attack():
    play = duel(mage("Fear"), foe(), thug("A")).cast("Fear", *RAISE, *FAILS, 20, *FAILS, 3, 4)
    assert play.has("Cop") == {"incapacitated"}
    assert "Cop dies in 7 rounds" in play.story()


def test_havoc_hurls_whoever_fails_strength_and_the_gm_rules_on_the_landing():
    play = duel(mage("Havoc", traits={"smarts": "d12"}), lead="short")
    play.cast("Havoc", *WORKS, *FAILS, 3, 4).roll("hard-landing", 3, 3)
    assert play.has("Cop") == {"distracted", "prone", "shaken"}


def warlock(*powers):
    return foe(traits={"spellcasting": "d8"}, powers=list(powers))


@pytest.mark.parametrize(("theirs", "left"), [((5, 2), {"Protection": 4}), ((4, 2), {})])
def test_dispel_ends_a_power_by_beating_its_caster(theirs, left):
    play = duel(mage("Dispel"), warlock("Protection")).end_turn().cast("Protection", *WORKS)
    assert play.end_turn().cast("Dispel", 5, 2, *theirs).powers("Cop") == left


def test_dispel_from_hold_stops_a_casting_and_uses_the_turn():
    play = duel(mage("Dispel"), warlock("Entangle")).act("hold").cast("Entangle", *WORKS)
    play.roll("dispel", 6, 2, *FAILS)
    assert (play.has("Hero"), play.points(), play.points("Cop")) == (set(), 9, 8)
    assert play.game.initiative.slots["Hero"].status == "done"


def test_arcane_protection_and_iron_will_work_against_hostile_powers():
    play = duel(mage("Arcane Protection", edges=["Iron Will"]), warlock("Fear"))
    play.cast("Arcane Protection", *WORKS).end_turn()
    assert play.modifiers("cast") == {"Arcane Protection": -2}
    assert named(play.cast("Fear", 6, 2, 2, 2).rolls()[-1]) == {"Iron Will": 2}


def test_channeling_concentration_and_power_surge():
    hero = mage("Protection", edges=["Channeling", "Concentration", "Power Surge"], power_points=20)
    play = duel(hero).cast("Protection", *RAISE)
    assert (play.points(), play.powers()) == (20, {"Protection": 10})
    assert play.act("set-power-points", points=3).end_turn().end_turn("Joker").points() == 13


@pytest.mark.parametrize(("edge", "points"), [("Rapid Recharge", 10), ("Rapid Recharge (Imp)", 20)])
def test_rapid_recharge_restores_more_in_an_hour(edge, points):
    play = duel(mage("Bolt", edges=[edge], power_points=30)).act("set-power-points", points=0)
    assert play.act("rest").points() == points


def test_soul_drain_trades_fatigue_for_points_but_never_the_third_level():
    play = duel(mage("Bolt", edges=["Soul Drain"], power_points=20)).act(
        "set-power-points", points=0
    )
    assert (play.act("soul-drain").act("soul-drain").points(), play.has("Hero")) == (
        10,
        {"exhausted"},
    )
    assert "soul-drain" not in play.actions()


def test_extra_effort_and_a_holy_warrior_buy_a_bonus_after_the_roll():
    play = duel(mage("Fly", edges=["Extra Effort"], traits={"focus": "d12"}))
    play.cast("Fly", 2, 2).act("spend-points", bonus=2)
    assert (play.points(), play.powers()) == (4, {"Fly": 5})
    play = duel(mage("Fly", edges=["Holy Warrior"], bennies=1))
    play.act("deal-damage", target="Hero", damage=14).roll("soak", *WORKS)
    assert (play.act("spend-points", bonus=4).wounds("Hero"), play.points()) == (0, 6)


def test_a_gadgeteer_gets_one_casting_from_the_gm():
    play = duel(mage("Fly", edges=["Gadgeteer"])).act("add-gadget", power="Protection")
    assert play.cast("Protection", *WORKS).next_turn("Hero").choices("cast", "power") == ["Fly"]


def test_a_sheet_says_which_powers_getaway_applies():
    listed = rows(duel(mage("bolt", "Telekinesis", "Deflecton")))
    assert [(row.status, row.doubt) for row in listed] == [
        ("applied", ""),
        ("table", ""),
        ("table", 'Did you mean "Deflection"?'),
    ]


def test_the_manual_gives_each_powers_cost_and_duration():
    for power in core_powers():
        (row,) = re.findall(rf"^\| {power.name} \| (\d) \| [^|]+ \| ?(\d?)", PAGE, re.MULTILINE)
        assert row == (str(power.form.cost), str(power.form.rounds or ""))


def test_the_manuals_sheet_and_its_own_powers_work_as_written_and_are_saved():
    witch, defined = map(tomllib.loads, re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))
    play = duel(mage("Quickness", "Frost Lance"), *witch["characters"], **defined)
    assert play.points("Hedge Witch") == 15
    play.cast("Quickness", *RAISE).next_turn("Hero")
    assert called(play, "maneuvering") == {"Quickness": 4}
    assert play.cast("Frost Lance", *WORKS, 3, 3, *FAILS).has("Cop") == {"shaken", "distracted"}
    saved = scenario_of(play.game)
    assert Road(saved).game.powers == play.game.powers


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"damage": "2d6"}, 'deals damage is "hostile"'),
        ({"effects": [{"amount": 1, "rolls": ["$"]}]}, 'needs a "subject"'),
        ({"raise": {"effects": [{"amount": 1, "rolls": ["atack"]}]}}, r"powers\[0\].raise.effects"),
        ({"range": "far"}, r"powers\[0\].range"),
    ],
)
def test_a_power_that_could_never_work_is_a_fault(keys, fault):
    with pytest.raises(FaultError, match=fault):
        duel(having("Hero", side="quarry"), powers=[{"name": "Hex", "cost": 1} | keys])
