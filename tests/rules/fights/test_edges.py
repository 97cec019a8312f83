"""The Edges that work in melee."""

import pytest

from tests.rules.fights.brawl import HARMLESS, MISS, fight, hero, thug, thugs
from tests.rules.savage_worlds.firing_line import net

FOUR = [f"Thug {n}" for n in range(1, 5)]


@pytest.mark.parametrize(
    ("edge", "bonuses"), [("Block", [0, 0, 1, 2]), ("Block (Imp)", [0, 0, 0, 1])]
)
def test_block_takes_from_gang_up_and_never_below_nothing(edge, bonuses):
    brawl = fight(*thugs(4), hero(edge))
    assert [net(brawl.engage("Hero", name)) for name in FOUR] == bonuses


def test_steady_hands_runs_at_minus_1():
    assert net(fight(hero("Steady Hands"), thug(), lead="short").move("Run in")) == -1


@pytest.mark.parametrize(
    ("edge", "attacks"), [("Rich", 4), ("Extraction", 3), ("Imp. Extraction", 1)]
)
def test_extraction_spares_so_many_free_attacks(edge, attacks):
    brawl = fight(hero(edge), *thugs(4)).engage("Hero", *FOUR)
    assert len(brawl.move("Withdraw", *MISS * attacks).rolls()) == attacks


def test_extraction_picks_the_foe_who_gets_none():
    brawl = fight(hero("Extraction"), *thugs(2)).engage("Hero", *FOUR[:2])
    story = brawl.move("Withdraw", *MISS, spared="Thug 2").story()
    assert ("Thug 1 has a free" in story, "Thug 2 has a free" in story) == (True, False)


def test_first_strike_comes_before_the_attack_and_can_stop_it():
    brawl = fight(thug(), hero("First Strike")).act("attack")
    assert brawl.actions("Hero") == {"first-strike", "decline"}
    brawl.roll("first-strike", 7, 2, 5, 2)
    assert (len(brawl.rolls()), brawl.has("Thug")) == (2, {"shaken"})


def test_a_first_strike_that_misses_lets_the_attack_go_on():
    brawl = fight(thug(), hero("First Strike")).act("attack").roll("first-strike", *MISS, *MISS)
    assert "Thug's attack: a failure" in brawl.story()


@pytest.mark.parametrize(("edge", "strikes"), [("First Strike", 1), ("First Strike (Imp)", 3)])
def test_first_strike_meets_so_many_foes_a_round(edge, strikes):
    brawl = fight(*thugs(4), hero(edge), lead="short")
    for name in FOUR:
        if "first-strike" in brawl.until(name).move("Run in").actions("Hero"):
            brawl.roll("first-strike", *MISS)
    assert len(brawl.rolls()) == strikes


def test_first_strike_is_not_for_the_shaken_the_already_engaged_or_ones_own_charge():
    cast = thug(), hero("First Strike")
    assert fight(*cast).give("Hero", "shaken").move("Engage").up == "Thug"
    assert fight(*cast).engage("Hero", "Thug").roll("attack", *MISS).up == "Thug"
    assert fight(*cast).end_turn().move("Engage").rolls() == []


def test_nobody_is_asked_anything_where_nobody_has_a_reaction():
    brawl = fight(lead="short").move("Run in").roll("attack", *MISS)
    assert brawl.seq == 4  # the opening, the start and two commands
    assert not brawl.timeline.head.position.open


def test_sweep_reaches_the_attackers_melee_and_nobody_else():
    cast = hero("Sweep"), hero(name="Pal"), hero(name="Idler"), *thugs(3)
    brawl = fight(*cast)
    assert "sweep" not in brawl.actions()
    brawl.engage("Hero", "Thug 1", "Thug 2").engage("Pal", "Thug 2")
    assert brawl.offer("sweep").label == "Sweep: Thug 1, Thug 2, Pal"


def test_chi_rerolls_even_a_critical_failure_once_in_a_fight():
    brawl = fight(hero("Chi"), thug()).roll("attack", 1, 1).roll("chi", 7, 2, *HARMLESS)
    assert "Hero's attack: a success" in brawl.story()
    assert "chi" not in brawl.next_turn("Hero").roll("attack", *MISS).actions()


def test_chi_makes_a_foe_reroll_a_hit_and_the_new_roll_stands():
    brawl = fight(thug(), hero("Chi")).roll("attack", 7, 2).roll("chi", *MISS)
    assert ("Thug's attack: a failure" in brawl.story(), brawl.thrown("damage")) == (True, [])


def test_chi_adds_a_d6_to_unarmed_damage_and_is_kept_on_a_miss():
    brawl = fight(hero("Chi", weapons=[]), thug()).roll("attack", *MISS, chi=True).act("decline")
    brawl.next_turn("Hero").roll("attack", 7, 2, 1, 1, chi=True)
    assert brawl.thrown("damage") == [(8, 6)]
    assert "chi" not in [field.name for field in brawl.next_turn("Hero").offer("attack").fields]
