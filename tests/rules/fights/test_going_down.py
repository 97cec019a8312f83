"""The Vigor roll of a Wild Card who goes down, injuries, Bleeding Out and death."""

import pytest

from getaway_rules.engine.action_runner import run_quietly
from getaway_rules.engine.autopilot import choose
from getaway_rules.scenario.saving import scenario_of
from getaway_rules.systems.savage_worlds.harm.wounds import set_wounds
from tests.rules.fights.brawl import MISS, fight, hero, thug
from tests.rules.savage_worlds.firing_line import called, hurt, net
from tests.rules.steel_horizons.road import PISTOL, vehicle
from tests.support.play import Play

FAILS, SUCCEEDS, RAISES = (6, 2), (7, 2), (8, 2, 4)  # Vigor d8 at -3
GROIN, ARM, LEG = (1, 1), (1, 2), (5, 5)


def felled(*faces, who=None, **scene):
    """Pal is up, and then Hero, who has just taken four Wounds."""
    return hurt(fight(hero(name="Pal"), who or hero(), thug(), **scene), "Hero", 22, *faces)


def mended(*faces, who=None):
    """Hero is up, with one Wound and a permanent injury."""
    return felled(*FAILS, *faces, who=who).wound("Hero", 1).until("Hero")


def test_sw_30_case_16_a_failure_is_a_permanent_injury_and_bleeding_out():
    brawl = felled(*FAILS, 3, 4, 3)
    assert (brawl.rolls()[1].total, brawl.has("Hero")) == (3, {"incapacitated", "bleeding-out"})
    assert brawl.boosts("Hero") == ["Guts injury (permanent)"]
    assert called(brawl.wound("Hero", 0), "Hero", "vigor").dice[0].sides == 6
    assert hurt(brawl, "Hero", 4).rolls()[-1].target == 5  # Toughness follows


@pytest.mark.parametrize(("vigor", "lasts"), [(SUCCEEDS, "until healed"), (RAISES, "for a day")])
def test_sw_30_a_success_is_an_injury_that_goes_with_the_last_wound(vigor, lasts):
    brawl = felled(*vigor, *ARM)
    assert brawl.has("Hero") == {"incapacitated"}
    assert brawl.wound("Hero", 1).boosts("Hero") == [f"Arm injury ({lasts})"]
    assert brawl.wound("Hero", 0).boosts("Hero") == []


def test_sw_30_a_critical_failure_kills():
    brawl = felled(1, 1)
    assert (brawl.has("Hero"), brawl.boosts("Hero")) == ({"incapacitated", "dead"}, [])


def test_sw_30_an_extra_and_the_gms_ruling_roll_nothing():
    assert felled(who=hero(wild_card=False)).thrown("test") == []
    assert fight().wound("Hero", 4).thrown() == []


def test_sw_30_a_benny_rerolls_it_with_real_dice_too():
    brawl = fight(hero(name="Pal"), hero(bennies=2), thug(), options={"dice": "typed"})
    brawl.act("deal-damage", target="Hero", damage=22).act("decline").act("dice", faces=[2, 2])
    brawl.act("reroll").act("dice", faces=[*SUCCEEDS]).act("keep").act("dice", faces=[*ARM])
    assert brawl.boosts("Hero") == ["Arm injury (until healed)"]


@pytest.mark.parametrize(
    ("faces", "trait"),
    [((3, 4, 2), "agility"), ((2, 3, 4), "vigor"), ((4, 5, 5), "strength"), ((6, 6, 6), "smarts")],
)
def test_sw_30_guts_and_head_take_a_step_off_an_attribute(faces, trait):
    attributes = dict.fromkeys(("agility", "vigor", "strength", "smarts"), "d8")
    brawl = mended(*faces, who=hero(traits=attributes))
    sides = {each: called(brawl, "Hero", each).dice[0].sides for each in attributes}
    assert sides == dict.fromkeys(attributes, 8) | {trait: 6}


@pytest.mark.parametrize(
    ("faces", "penalties"),
    [(GROIN, (0, 0, 0)), (ARM, (-4, 0, 0)), ((6, 6, 3), (0, 0, -2)), ((6, 6, 5), (0, -2, 0))],
)
def test_sw_30_the_other_injuries(faces, penalties):
    pike = {"name": "Pike", "damage": "str+d6", "notes": ["two-handed"]}
    brawl = mended(*faces, who=hero(weapons=[pike, PISTOL], traits={"persuasion": "d6"}))
    brawl.wound("Hero", 0)
    talk = net(brawl, "other", trait="persuasion")
    assert (net(brawl, weapon="Pike"), net(brawl, weapon="Pistol"), talk) == penalties


@pytest.mark.parametrize(("edges", "athletics"), [([], 0), (["Slow"], -2)])
def test_sw_30_a_leg_injury_is_slow_and_major_for_the_slow(edges, athletics):
    brawl = mended(*LEG, who=hero(*edges, pace=12)).wound("Hero", 0)
    assert net(brawl, "other", trait="athletics") == athletics
    assert brawl.move("Run away").gap() == 1  # Pace 12 would cover two bands


@pytest.mark.parametrize(
    ("vigor", "left"), [(FAILS, {"dead"}), (SUCCEEDS, {"bleeding-out"}), (RAISES, set())]
)
def test_sw_31_the_bleeding_roll_vigor_on_their_card(vigor, left):
    brawl = felled(*FAILS, *GROIN).roll("end-turn", *vigor)
    assert (brawl.has("Hero") - {"incapacitated"}, brawl.up) == (left, "Thug")
    assert ("Hero" in brawl.end_turn().cards()) == ("bleeding-out" in left)


def test_sw_31_somebody_on_hold_who_starts_to_bleed_gets_a_card_next_round():
    brawl = hurt(fight(hero(), thug(), hero(name="Pal")).act("hold"), "Hero", 22, *FAILS, *GROIN)
    assert "dead" in brawl.end_turn().end_turn().end_turn().roll("end-turn", *FAILS).has("Hero")


def test_sw_31_an_ally_at_hand_stops_the_bleeding_with_healing():
    brawl = felled(*FAILS, *GROIN)
    assert brawl.preview("stabilize").roll.startswith("Healing d4")
    assert "bleeding-out" in brawl.roll("stabilize", *MISS).has("Hero")
    assert brawl.undo().roll("stabilize", 2, 6, 1).has("Hero") == {"incapacitated"}


def test_sw_31_the_autopilot_runs_to_a_dying_ally_and_gives_first_aid():
    brawl = felled(*FAILS, *GROIN).act("set-lead", quarry="Pal", lead="short", moves="quarry")
    assert "stabilize" not in brawl.actions()

    def advised():
        engine = brawl.offer_index.engine
        offer, values = choose(engine.ruleset, brawl.game, engine.plays, "Pal")
        return offer.action, values

    assert advised() == ("move", {"target": "Hero"})
    brawl.move("Run in", target="Hero")
    assert advised() == ("stabilize", {})


def test_sw_38_the_fight_waits_until_the_bleeding_is_settled():
    brawl = felled(*FAILS, *GROIN).wound("Thug", 4)
    assert brawl.outcome is None
    assert brawl.roll("stabilize", 2, 6, 1).outcome == "quarry-wins"


def test_sw_31_a_passenger_bleeds_out_in_a_chase_too():
    cast = vehicle("Van", "quarry", "Pal", "Hero"), hero(name="Pal"), hero(), thug()
    brawl = hurt(fight(*cast, kind="chase"), "Hero", 22, *FAILS, *GROIN)
    assert "stabilize" in brawl.actions()
    assert "dead" in brawl.roll("end-turn", *FAILS).has("Hero")


def test_deaths_and_injuries_last_into_later_scenes():
    brawl = hurt(felled(1, 1), "Pal", 22, *SUCCEEDS, *ARM).wound("Pal", 2)
    brawl.act("new-scene", scene={"kind": "chase"}).act("start")
    assert (brawl.has("Hero"), set(brawl.cards())) == ({"incapacitated", "dead"}, {"Pal", "Thug"})
    assert brawl.boosts("Pal") == ["Arm injury (until healed)"]


def test_the_gm_can_bring_back_the_dead_and_healing_cannot():
    brawl = felled(1, 1)
    _, healed = run_quietly(brawl.game, lambda context: set_wounds(context, "Hero", 2))
    assert set(healed.characters["Hero"].conditions) == {"incapacitated", "dead"}
    assert brawl.wound("Hero", 2).has("Hero") == set()


def test_sw_31_whoever_has_been_carried_out_of_the_scene_rolls_no_more():
    brawl = felled(*FAILS, *GROIN).act("set-fate", target="Hero", fate="escaped")
    assert set(brawl.cards()) == {"Pal", "Thug"}


def test_hard_to_kill_ignores_wounds_on_both_rolls_and_no_other():
    brawl = felled(3, 2, *GROIN, who=hero("Hard to Kill")).roll("end-turn", 4, 2)
    assert [roll.total for roll in brawl.rolls() if roll.what == "Vigor"] == [3, 4]
    assert called(brawl, "Hero", "vigor").total == 0


@pytest.mark.parametrize(("face", "left"), [(2, set()), (3, {"dead"})])
def test_harder_to_kill_survives_on_an_even_number(face, left):
    assert felled(1, 1, face, who=hero("Harder to Kill")).has("Hero") == {"incapacitated", *left}


@pytest.mark.parametrize("ability", ["Undead", "Construct"])
def test_sw_34_the_undead_and_constructs_never_bleed_out(ability):
    assert felled(3, 2, *GROIN, who=hero(ability)).has("Hero") == {"incapacitated"}


def test_a_saved_cast_keeps_an_injury_with_all_that_it_does():
    hurt_hero = felled(*FAILS, 3, 4, 3).wound("Hero", 0).game
    (injury,) = Play(scenario_of(hurt_hero)).game.character("Hero").effects
    assert (injury,) == hurt_hero.character("Hero").effects
    assert [part.kind for part in injury.parts] == ["step", "number"]
