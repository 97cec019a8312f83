"""Activating powers, and what each kind of their data does."""

from typing import get_args

import pytest

from getaway_projections.viewer import SPECTATOR
from getaway_rules.rulesets.after_sundown import RULESET
from getaway_rules.rulesets.after_sundown.abilities import rating, read_names
from getaway_rules.rulesets.after_sundown.catalogue import catalogue, core_powers
from getaway_rules.rulesets.after_sundown.paces import metres
from getaway_rules.rulesets.after_sundown.sheets import Subtype
from tests.rules.after_sundown.cast import barman, brawl, clown, dog, trucker
from tests.rules.after_sundown.scenes import AXE, Scene, hunter, on_foot, prey, scenario
from tests.support.play import Play, player

POWERS = [p for p in core_powers().values() if p.disciplines and p.name not in p.disciplines]


def witch(*powers, foe=None, **keys):
    """A fight at the Nurse's turn."""
    keys = {"logic": 4, "charisma": 3, "potency": 1, "powers": list(powers)} | keys
    return brawl(prey(**keys), hunter(**foe or {}))


def struck(*powers, weapon=AXE, **keys):
    """A fight in which the Slasher is about to attack the Nurse, who needs 3 hits to be hit."""
    return brawl(hunter(weapons=[weapon]), prey(powers=list(powers), potency=1, **keys))


def test_as_51_the_catalogue_has_22_disciplines_136_powers_and_21_devotions():
    plain = [power for power in POWERS if "(" not in power.name]
    assert len({each for power in plain for each in power.disciplines}) == 22
    assert [sum(len(power.disciplines) == n for power in plain) for n in (1, 2)] == [136, 21]
    assert all(catalogue().read(each).ability for each in get_args(Subtype))


def test_as_47_a_devotion_makes_both_disciplines_advanced_and_a_bonus_counts_once():
    assert read_names(("Shifting Sands", "Blur")).levels == {"Celerity": 3, "Magnetism": 2}
    scene = on_foot({"powers": ["Attract", "Repel", "Shifting Sands"], "charisma": 2, "empathy": 1})
    assert scene.called("Nurse", "charisma", "empathy") == 5
    assert scene.called("Nurse", "intuition", "empathy") == 4


def test_as_45_a_background_takes_the_place_of_the_skill():
    scene = on_foot({"backgrounds": {"Night Shifts": 5}})
    assert scene.called("Nurse", "intuition", "tactics", background="night shifts") == 8


@pytest.mark.parametrize(
    "power", [p for p in POWERS if p.action not in (None, "reactive")], ids=lambda p: p.name
)
def test_as_48_every_power_can_be_activated_for_its_cost(power):
    cast = prey(powers=[power.name, "Hide in Plain Sight"], wounds=1, logic=3, charisma=3)
    play = Play(scenario("close-quarters", cast, prey("Pal", wounds=1, potency=1), hunter()))
    play.act("start").pass_questions().act("set-score", target="Nurse", score=30)
    while not any(o.action == "end-turn" and o.actor == "Nurse" for o in play.offers()):
        play.pass_once()
    play.act("activate", "Nurse", power=power.name).pass_questions()
    spent = 10 - play.game.character("Nurse").counters["Power Points"]
    assert spent == power.cost * (power.limit or 1) + bool(power.conceals)
    assert f"Nurse activates {power.name}" in play.story()


def test_as_48_a_power_that_is_left_to_the_gm_pays_rolls_and_says_what_it_does():
    scene = witch("Phantasmagoria").hits(2).use("Phantasmagoria")
    assert (scene.points("Nurse"), scene.rolled[-1]) == (11, ("Nurse", 2))
    assert "For the GM to play: Phantasmagoria. An illusion fills" in scene.story()


def test_as_48_protean_powers_share_an_action_and_end_together_for_a_point():
    scene = witch("War Form", "Flesh of Marble").use("War Form").use("Flesh of Marble")
    assert (rating(scene.game, "Nurse", "strength"), scene.points("Nurse")) == (3 + 2 + 5, 7)
    scene.next_round(2, 1).pass_questions().stand()
    assert scene.choices("attack", "weapon") == ["Claws", "Fist"]
    scene.act("end-power")
    assert (rating(scene.game, "Nurse", "strength"), scene.points("Nurse")) == (5, 6)


def test_as_55_war_form_is_free_in_a_frenzy():
    scene = witch("War Form").act("set-condition", target="Nurse", condition="frenzied")
    assert (scene.use("War Form").points("Nurse"), scene.actors("attack")) == (13, ["Nurse"])


def test_as_49_powers_last_through_the_scenes_of_a_chase_and_points_beyond_them():
    scene = Scene("short-chase", trucker(), dog()).act("start").hits(3).act("activate")
    scene.act("decline", "Dog").act("next-scene")
    assert (scene.game.scene.kind, metres(scene.game, "Trucker")) == ("long-chase", 800)
    scene.use("Vigor", points=2).act("deal-damage", target="Trucker", damage=2, soak=False)
    scene.act("new-scene", scene={"kind": "long-chase"})
    assert (metres(scene.game, "Trucker"), scene.game.character("Trucker").effects) == (100, ())
    assert (scene.points("Trucker"), scene.boxes("Trucker")) == (8, "LLL")
    assert scene.act("set-power-points", target="Trucker").points("Trucker") == 13


def test_as_49_a_pursuer_can_use_a_power_before_answering():
    scene = Scene("long-chase", barman("quarry"), trucker("pursuer")).start().act("decline")
    assert scene.act("activate").act("decline").outcome == "caught"


def test_as_49_a_round_without_turns_has_room_for_one_rolled_power():
    scene = on_foot({"powers": ["Withering", "Vigor"]}).start().hits(1).use("Withering")
    assert scene.choices("activate", "power") == ["Vigor"]
    assert "Withering" in scene.act("decline").act("decline").choices("activate", "power")


def test_as_46_a_mortal_has_no_points_and_is_offered_nothing_until_given_a_power():
    scene = brawl(prey(), hunter())
    assert (scene.actors("activate"), scene.game.character("Nurse").counters) == ([], {})
    scene.act("edit-character", target="Nurse", character={"powers": ["Vigor"], "potency": 2})
    assert (scene.actors("activate"), scene.points("Nurse")) == (["Nurse"], 16)


@pytest.mark.parametrize(("subtype", "dice"), [("dryad", 5), ("baali", 2)])
def test_as_50_a_sorcery_of_ones_own_source_is_resisted_with_3_more_dice(subtype, dice):
    scene = witch("Curse of Failure", foe={"subtype": subtype}, willpower=5)
    assert scene.hits(2, 0).use("Curse of Failure").rolled[-1] == ("Slasher", dice)


def test_as_50_seeds_weaken_a_sorcery_and_one_that_is_cancelled_is_lost():
    scene = witch("Withering").hits(2).use("Withering").act("end-turn")
    assert rating(scene.game, "Slasher", "strength") == 1
    assert rating(scene.hits(1).act("counter").game, "Slasher", "strength") == 2
    assert rating(scene.hits(1).act("counter").game, "Slasher", "strength") == 3
    assert not scene.next_round(2, 1).stand().actors("activate")


def test_as_56_withering_does_not_add_up_and_at_0_the_target_collapses():
    scene = witch("Withering").hits(2, 1).use("Withering").use("Withering")
    assert rating(scene.game, "Slasher", "strength") == 1
    assert scene.undo().hits(3).use("Withering").outcome == "won"


def test_as_56_repel_takes_a_round_a_net_hit_and_then_2_dice():
    scene = witch("Repel", willpower=5).hits(3, 1).use("Repel").act("end-turn")
    assert scene.actions("Slasher") == {"end-turn"}
    assert scene.next_round(0, 1).stand().actions("Slasher") == {"end-turn"}
    assert scene.next_round(0, 1).stand().pool("attack", "Slasher") == 3


def test_as_56_a_curse_rerolls_the_hits_of_one_test():
    scene = witch("Curse of Failure", willpower=5).hits(2, 0).use("Curse of Failure")
    scene.act("end-turn").hits(4).act("attack").hits(1).act("curse")
    assert (scene.rolled[-1], scene.story().splitlines()[-1][-5:]) == (("Slasher", 4), "miss.")
    assert not scene.hits(1).act("attack").actors("curse")


def test_as_56_lightning_needs_2_at_any_range_and_adds_only_its_extra_die():
    scene = witch("Lightning Strike", electronics=5)
    assert scene.needs("activate", range="remote") == 2
    assert "must soak 6 damage" in scene.hits(6, 1, 3).use("Lightning Strike").story()


def test_as_56_theft_of_vitae_is_not_soaked_and_moves_points():
    scene = witch("Theft of Vitae", foe={"potency": 1})
    scene.act("set-power-points", target="Nurse", points=5).hits(3, 1).use("Theft of Vitae")
    assert (scene.boxes("Slasher"), scene.points("Nurse"), scene.points("Slasher")) == (
        "LLL",
        7,
        11,
    )


def test_as_56_pain_drops_are_soaked_with_willpower_and_never_kill():
    scene = witch("Pain Drops", willpower=9, foe={"armour": 5}).hits(3, 0).use("Pain Drops")
    assert (scene.rolled[-1], scene.conditions("Slasher")) == (("Slasher", 2), {"incapacitated"})


def test_as_56_a_hold_needs_the_hits_and_a_banished_pursuer_is_gone():
    held = witch("Grass Rope").hits(3).use("Grass Rope").act("end-turn")
    assert held.needs("untangle") == 3
    assert witch("Banishment").hits(2, 1).use("Banishment").outcome == "won"


def test_as_56_dismissal_costs_a_fainthearted_attacker_the_round():
    scene = witch("Dismissal", tactics=3).hits(2).use("Dismissal").act("end-turn")
    assert scene.hits(1).act("attack").actions("Slasher") == {"end-turn"}
    assert (
        scene.undo().hits(2, 0, 0).act("attack").act("attack").rolled[-2:] == [("Slasher", 5)] * 2
    )


def test_as_56_touch_of_darkness_and_a_serpents_bite_change_unarmed_attacks():
    scene = witch("Touch of Darkness", "Bite of the Serpent (Paralytic)")
    scene.hits(4, 0).act("attack", weapon="Paralytic bite")
    assert (scene.boxes("Slasher"), rating(scene.game, "Slasher", "agility")) == ("A", 0)


def test_as_56_blood_of_acid_answers_a_wound():
    scene = struck("Blood of Acid").hits(3, 3).act("attack").hits(1).act("activate")
    assert (scene.boxes("Nurse"), scene.boxes("Slasher")) == ("L", "LLL")


def test_as_53_crossing_to_another_world_is_an_escape():
    assert on_foot({"powers": ["Dreamstep"]}).start().use("Dreamstep").outcome == "escaped"


@pytest.mark.parametrize(
    ("powers", "speed"), [(["Flight"], 300), (["Flight (x5)"], 500), (["Beast Form (Raven)"], 250)]
)
def test_as_53_flight_and_an_animals_shape_change_the_speed(powers, speed):
    assert metres(on_foot({"powers": powers}).start().act("activate").game, "Nurse") == speed


def test_as_53_only_the_larger_multiplier_counts_and_a_vehicle_gains_nothing():
    scene = on_foot({"powers": ["Flight", "Nimble Feet"]}).start().use("Flight").use("Celerity")
    assert metres(scene.game, "Nurse") == 400
    car = {"name": "Car", "side": "quarry", "top_speed": "300 m", "driver": "Nurse"}
    assert metres(scene.act("add-vehicle", vehicle=car).game, "Car") == 300


def test_as_52_an_active_user_who_moves_is_a_fast_target_and_dodges_better():
    runner = prey(powers=["Quicken Sight"])
    scene = Scene("close-quarters", runner, hunter(), cover=0).act("start").hits(2, 1)
    scene.act("activate").act("decline").act("declare-move")
    assert (scene.rolled[0], scene.pool("dodge")) == (("Nurse", 10), 10)
    assert scene.act("end-turn").needs("attack") == 4


@pytest.mark.parametrize(("sought", "outcome"), [(2, None), (3, "found")])
def test_as_54_a_seeker_must_equal_a_veil_however_long_the_search(sought, outcome):
    scene = on_foot({"powers": ["Hide From Notice"]}, kind="hide-and-seek").start()
    scene.hits(3, 1).use("Hide From Notice").act("hide")
    assert scene.hits(sought).act("seek", time=9, unit="days").act("keep").outcome == outcome


def test_as_54_veil_needs_nobody_watching_and_an_attack_ends_it():
    assert not witch("Hide From Notice").actors("activate")
    scene = witch("Hide From Notice", "Hide in Plain Sight").hits(2, 1).use("Hide From Notice")
    assert scene.needs("attack") == 0
    assert scene.hits(0, 0).act("attack").act("end-turn").actors("attack") == ["Slasher"]


def test_as_54_a_pursuer_who_does_not_see_through_a_veil_has_lost_the_quarry():
    scene = Scene("long-chase", clown("quarry"), barman(), dog()).start()
    scene.hits(3).use("Hide From Notice").hits(2, 3).act("keep")
    assert scene.leads == {"Barman": "escaped", "Dog": "narrow"}


def test_as_55_shifting_sands_turns_a_hit_into_a_miss_or_onto_its_user():
    scene = struck("Shifting Sands").hits(3).act("attack").act("activate")
    assert (scene.boxes("Nurse"), scene.points("Nurse")) == ("", 12)
    scene = brawl(hunter(weapons=[AXE]), prey(), prey("Pal", powers=["Shifting Sands"]))
    scene.hits(5).act("attack", target="Nurse").hits(2).act("activate")
    assert (scene.boxes("Nurse"), scene.boxes("Pal")) == ("", "LLL")


def test_as_55_force_field_soaks_first_and_skin_of_night_softens_the_rest():
    scene = struck("Force Field", "Skin of Night").hits(3, 1, 2).act("attack")
    assert (scene.rolled[-2:], scene.boxes("Nurse")) == ([("Nurse", 6), ("Nurse", 12)], "N")


@pytest.mark.parametrize(("subtype", "boxes"), [("dryad", ""), ("reborn", "A")])
def test_as_55_only_a_weakness_touches_an_empty_body(subtype, boxes):
    scene = struck("Empty Body", subtype=subtype).hits(3, *[3] * bool(boxes)).act("attack")
    assert scene.boxes("Nurse") == boxes


def test_as_55_adaptive_resilience_helps_later_soaks_of_the_same_threat():
    scene = struck("Adaptive Resilience").hits(3, 3).act("attack").act("activate")
    assert scene.hits(3, 1).act("attack").boxes("Nurse") == "L"
    scene.hits(0).act("deal-damage", target="Nurse", damage=1, threat="heat").act("decline")
    assert scene.boxes("Nurse") == "LL"


def test_as_55_endless_persistence_costs_edge_and_lasts_a_round_a_point_of_potency():
    scene = struck("Endless Persistence").act("set-points", target="Nurse", points=1)
    scene.hits(5).act("attack").act("activate").hits(5).act("attack")
    assert (scene.boxes("Nurse"), scene.game.character("Nurse").points) == ("", 0)
    assert not scene.next_round(1, 0).game.character("Nurse").effects


def test_as_55_revive_the_flesh_is_offered_to_somebody_who_has_just_gone_down():
    scene = struck("Revive the Flesh", subtype="dryad").act("set-power-points", points=4)
    scene.hits(3, 0).act("attack").act("activate")
    assert (scene.boxes("Nurse"), scene.conditions("Nurse"), scene.outcome) == (
        "L" * 6,
        set(),
        None,
    )


@pytest.mark.parametrize(("powers", "more"), [([], 2), (["Withering"], 6)])
def test_as_57_further_wounds_kill_the_dying_at_their_threshold(powers, more):
    scene = on_foot({"wounds": 10, "powers": powers})
    assert scene.conditions("Nurse") == {"incapacitated", "dying"}
    for _ in range(more - 2):
        scene.act("deal-damage", target="Nurse", damage=3, soak=False)
    scene.act("new-scene", scene={"kind": "long-chase"})
    assert "dead" not in scene.conditions("Nurse")
    scene.act("deal-damage", target="Nurse", damage=4, soak=False)
    assert scene.conditions("Nurse") == {"incapacitated", "dead"}


def test_as_57_the_indomitable_fight_on_until_death_ends_their_powers():
    scene = witch("Indomitability", "Vigor", wounds=10).use("Vigor")
    assert (scene.conditions("Nurse"), scene.pool("attack")) == ({"dying"}, 3 + 1 + 4 + 2)
    scene.act("deal-damage", target="Nurse", damage=4, soak=False)
    scene.act("new-scene", scene={"kind": "long-chase"})
    assert (scene.conditions("Nurse"), scene.points("Nurse")) == ({"incapacitated", "dead"}, 0)


def test_as_59_suppression_caps_attributes_at_6():
    scene = on_foot({"strength": 8, "subtype": "daeva"})
    scene.act("set-condition", target="Nurse", condition="in-sunlight")
    assert rating(scene.game, "Nurse", "strength") == 6


@pytest.mark.parametrize(
    ("condition", "dice"),
    [("fatigued", 2), ("in-agony", 1), ("anesthetized", 5), ("overstimulated", 1), ("frenzied", 5)],
)
def test_as_60_conditions_change_a_wounded_attackers_dice(condition, dice):
    scene = witch(wounds=2).act("set-condition", target="Nurse", condition=condition)
    assert scene.pool("attack") == dice


def test_as_60_fatigue_caps_the_pace_and_other_advantages_work_by_name():
    scene = on_foot({"advantages": ["Fiercely Competitive", "Shy"]}).start().act("decline")
    assert scene.hits(1).act("stunt").pool("match") == 8
    assert (
        metres(scene.act("set-condition", target="Nurse", condition="fatigued").game, "Nurse") == 27
    )
    cuffed = witch(advantages=["Double Jointed"])
    cuffed.act("set-condition", target="Nurse", condition="handcuffed")
    assert not cuffed.act("untangle").conditions("Nurse")


def test_as_70_a_scenario_defines_its_own_power_in_the_same_form():
    rage = {"kind": "number", "of": ["strength"], "amount": 2, "when": ["on-request"]}
    own = scenario("long-chase", prey(powers=["Moon Rage"]), hunter())
    play = Play(own | {"abilities": [{"name": "Moon Rage", "effects": [rage]}]}).act("start")
    assert rating(play.act("activate").game, "Nurse", "strength") == 5


def test_a_sheet_says_what_becomes_of_each_name():
    game = on_foot({"powers": ["Retrocognition", "Vigor", "Clinging", "Quicknes"]}).game
    rows = {row.name: (row.status, row.doubt) for row in RULESET.abilities(game, "Nurse")}
    assert rows == {
        "Psychometry": ("table", ""),
        "Vigor": ("on-request", ""),
        "Clinging": ("applied", ""),
        "Quicknes": ("unknown", 'Did you mean "Quickness"?'),
        "Advanced Discernment": ("applied", ""),
        "Basic Clout": ("applied", ""),
    }


def test_a_masked_sheets_powers_stay_out_of_odds_and_journals():
    def seen(**keys):
        scene = Scene(
            "close-quarters", prey(weapons=["Rifle"]), hunter(**keys), range="short", cover=0
        )
        scene.hits(2, 1).act("start")
        if scene.actors("activate"):
            scene.act("activate")
        shot = scene.stand().preview("attack", "Nurse", player("Nurse"))
        return shot, scene.hits(1).act("attack").story(player("Nurse")), scene.story(SPECTATOR)

    assert seen(size="tiny", powers=["Quickness"]) == seen()
