"""Edges that add a choice, an action or a step."""

import pytest

from getaway_projections.viewer import SPECTATOR
from tests.rules.abilities.heroes import (
    AXE,
    MISS,
    SMG,
    SPEAR,
    afoot,
    boosts,
    called,
    cop,
    extra,
    fields,
    having,
    hero,
    last_by,
    named,
    offered,
    total,
)
from tests.rules.steel_horizons.road import KNIFE, PISTOL, car, chase, cruiser

STAB = {"weapon": "Knife"}
DISTRACTED = CHASSIS = (3, 4)  # on the two vehicle tables
WIN, RAISE, LOSS = (5, 2, 4, 2), (7, 2, 3, 2), (5, 2, 5, 2)
THUG = having("Thug", side="pursuer")


def ace(*cast, **keys):
    return chase(hero("Ace", **{"bennies": 1} | keys), *cast)


def hit(road, damage, target="Car"):
    return road.act("deal-damage", target=target, damage=damage)


def test_an_ace_soaks_a_shot_at_the_car_with_driving():
    road = ace(cop(), traits={"driving": "d10"}).until("Cop")
    road.roll("attack", 4, 2, 6, 6, 4, 3, target="Car")
    assert offered(road) == {("Hero", "soak"), ("Hero", "decline")}
    road.roll("soak", 5, 2, *DISTRACTED, *CHASSIS)
    assert (road.wounds("Car"), road.bennies("Hero"), road.thrown()[-3]) == (1, 0, (10, 6))


def test_soaking_all_prevents_the_critical_hit_but_not_out_of_control():
    road = hit(ace(), 19).roll("soak", 8, 2, 2, *DISTRACTED)
    assert (road.wounds("Car"), road.has("Hero")) == (0, {"distracted"})
    assert road.thrown("critical-hit") == []


@pytest.mark.parametrize(("answer", "faces", "left"), [("decline", (), 1), ("soak", MISS, 0)])
def test_an_ace_who_declines_or_fails_takes_it_all(answer, faces, left):
    road = hit(ace(), 19).roll(answer, *faces, *DISTRACTED, *CHASSIS)
    assert (road.wounds("Car"), road.bennies("Hero")) == (2, left)


def test_an_aces_soak_can_save_the_car_from_a_wreck():
    road = hit(ace().wound("Car", 3), 15)
    assert road.outcome is None
    road.roll("soak", 7, 2, *DISTRACTED)
    assert (road.wounds("Car"), road.outcome) == (3, None)


def test_an_ace_soaks_a_ram_and_the_recoil_of_their_own():
    road = ace().until("Cop").roll("ram", *WIN).roll("keep", 5, 5, 5, 1, 1, 1).act("keep")
    assert road.roll("soak", 4, 2, *DISTRACTED).wounds("Car") == 0
    road = ace().roll("ram", 5, 2).roll("keep", 4, 2, 1, 1, 1).roll("keep", 5, 5, 5)
    assert road.roll("soak", 4, 2, *DISTRACTED).wounds("Car") == 0


def test_an_ace_soaks_a_collision():
    road = ace().roll("let-go", 1, 2).roll("soak", 4, 2)
    assert (road.wounds("Car"), road.thrown("critical-hit")) == (0, [])
    road = ace().roll("let-go", 1, 1, 3).roll("soak", 6, 2, *CHASSIS)
    assert (road.wounds("Car"), len(road.thrown("critical-hit"))) == (2, 1)


def test_an_aces_soak_can_be_undone():
    road = hit(ace(), 19)
    asked = road.seq
    road.roll("soak", 4, 2, *DISTRACTED, *CHASSIS).undo()
    assert (road.bennies("Hero"), road.has("Hero"), road.wounds("Car")) == (1, set(), 0)
    assert road.rewind(asked).roll("decline", *DISTRACTED, *CHASSIS).wounds("Car") == 2


@pytest.mark.parametrize(
    "cast",
    [
        [hero(bennies=1)],
        [hero("Ace")],
        [car("Pal"), having("Pal", "Ace", bennies=1)],
        [hero("Ace", bennies=1), car(kind="wagon")],
        [hero("Ace", bennies=1), car(kind="bicycle")],
    ],
    ids=["no Edge", "no Benny", "a passenger", "Riding", "Athletics"],
)
def test_nobody_else_soaks_for_a_vehicle(cast):
    assert hit(chase(*cast).dice(*DISTRACTED, *CHASSIS), 15).wounds("Car") == 1


def test_no_soak_is_offered_for_a_jolt_or_to_a_stunned_ace():
    assert ("Hero", "soak") not in offered(hit(ace().dice(*DISTRACTED), 14))
    road = ace(car("Pal")).until("Cop").give("Hero", "stunned").dice(*DISTRACTED, *CHASSIS)
    assert hit(road, 15).wounds("Car") == 1


def test_an_aces_soak_ignores_two_points_and_takes_no_iron_jaw():
    road = hit(chase(hero("Ace", "Iron Jaw", bennies=1)).wound("Hero", 3), 15)
    assert road.modifiers("soak") == {"Wounds": -3, "Ace": 2}


def raging(*cast):
    road = hit(afoot(hero("Berserk"), *cast), 6, "Hero").act("rage")
    return road.act("set-condition", target="Hero", condition="shaken", on=False)


@pytest.mark.parametrize(("damage", "face", "rages"), [(6, 3, True), (6, 4, False), (10, 4, True)])
def test_berserk_starts_on_a_failed_smarts_roll(damage, face, rages):
    road = hit(afoot(hero("Berserk")), damage, "Hero").roll("decline", face, 2)
    assert ("berserk" in road.has("Hero")) == rages


def test_berserk_needs_damage_that_shakes():
    assert ("Hero", "rage") not in offered(hit(afoot(hero("Berserk")), 5, "Hero"))
    assert ("Hero", "rage") not in offered(afoot(cop("Berserk")).roll("test", *RAISE))
    assert ("Hero", "rage") in offered(hit(afoot(hero("Berserk")), 6, "Hero"))


def test_a_rage_gives_strength_toughness_and_wild_attacks():
    road = raging(cop(toughness=20)).wound("Hero", 2)
    assert total(road.modifiers("attack", weapon="Pistol")) == -1
    assert hit(road, 7, "Hero").rolls()[-1].target == 8
    road.roll("attack", 5, 2, 1, 1, **STAB)
    assert (road.thrown("damage")[-1], road.rolls()[-1].total) == ((10, 4), 4)
    assert road.has("Hero") == {"berserk", "vulnerable"}


def test_berserk_does_nothing_outside_a_rage():
    road = afoot(hero("Berserk")).wound("Hero", 1)
    assert road.modifiers("attack", **STAB) == {"Wounds": -1}
    assert hit(road, 5, "Hero").rolls()[-1].target == 6


def test_a_critical_failure_in_a_rage_hits_somebody_else():
    road = raging(having("Pal")).roll("attack", 1, 1, 2, 2, **STAB)
    assert (road.has("Pal"), road.has("Cop")) == ({"shaken"}, set())


def test_a_rage_tires_after_five_rounds_and_ends_after_ten():
    road, seen = raging(), []
    for _ in range(10):
        seen.append(road.next_turn("Hero").has("Hero"))
    assert seen == [{"berserk"}] * 4 + [{"berserk", "fatigued"}] * 5 + [{"exhausted"}]


def test_a_rage_in_a_new_scene_counts_its_rounds_afresh():
    road = afoot(hero("Berserk")).give("Hero", "berserk")
    for _ in range(4):
        road.next_turn("Hero")
    road.act("new-scene", scene={"kind": "chase", "lead": "close"}).start()
    assert road.give("Hero", "berserk").next_turn("Hero").has("Hero") == {"berserk"}


@pytest.mark.parametrize(("face", "left"), [(5, {"berserk"}), (6, set())])
def test_a_free_smarts_roll_at_minus_two_ends_a_rage(face, left):
    road = raging().roll("calm-down", face, 2)
    assert road.has("Hero") == left
    assert ("attack" in road.actions(), "calm-down" in road.actions()) == (True, False)


def test_bolster_frees_one_ally_after_a_won_test():
    road = afoot(hero("Bolster"), having("Pal")).give("Pal", "distracted")
    assert road.roll("test", *LOSS).has("Pal") == {"distracted"}
    assert road.undo().roll("test", *WIN).has("Pal") == set()


def test_bolster_ends_one_condition_of_the_players_choice():
    road = afoot(hero("Bolster"), having("Pal")).give("Pal", "distracted").give("Pal", "vulnerable")
    road.roll("test", *WIN).act("concede", which="Pal: vulnerable")
    assert (road.has("Pal"), road.has("Cop")) == ({"distracted"}, {"distracted"})


def test_bolster_is_not_for_oneself():
    road = afoot(hero("Bolster")).give("Hero", "vulnerable").roll("test", *WIN)
    assert road.has("Hero") == {"vulnerable"}


def test_common_bond_gives_bennies_to_allies_out_of_turn():
    road = afoot(hero("Common Bond", bennies=1), having("Pal", player=True)).until("Cop")
    assert road.choices("give-benny", "target") == ["Pal"]
    road.act("give-benny")
    assert (road.bennies("Hero"), road.bennies("Pal"), road.up) == (0, 1, "Cop")
    assert not {action for _, action in offered(road)} & {"give-benny"}


def test_common_bond_is_asked_when_an_ally_with_no_benny_fails_a_roll():
    def rolled(*faces, edge="Common Bond", secrecy="open"):
        pal = having("Pal", player=True, bennies=0, secrecy=secrecy)
        return afoot(hero(edge, player=True, bennies=1), pal).until("Pal").dice(*faces).act("other")

    road = rolled(2, 2)
    assert offered(road) == {("Hero", "give-benny"), ("Hero", "decline")}
    road.act("give-benny").dice(5, 2).act("reroll")
    assert (road.bennies("Hero"), road.bennies("Pal")) == (0, 0)
    assert road.lines()[-1].success
    assert rolled(2, 2).act("decline").bennies("Hero") == 1
    for unasked in rolled(5, 2), rolled(2, 2, edge="Rich"), rolled(2, 2, secrecy="masked"):
        assert ("Hero", "decline") not in offered(unasked)


@pytest.mark.parametrize("pool", [0, 1])
def test_the_question_of_a_gift_does_not_tell_whether_the_gm_has_a_benny(pool):
    road = afoot(hero("Beast Bond", player=True, bennies=1), extra("Hound", secrecy="open"))
    road.act("set-points", target="", points=pool).until("Hound").dice(2).act("other")
    assert ("Hero", "decline") in offered(road)


def test_beast_bond_gives_bennies_to_an_animal_but_not_to_a_player():
    road = afoot(hero("Beast Bond", bennies=1), extra("Hound"), having("Pal", player=True))
    assert road.choices("give-benny", "target") == ["Hound"]
    assert (road.act("give-benny").bennies("Hound"), road.bennies("Hero")) == (1, 0)


def test_counterattack_is_a_free_attack_at_once():
    road = afoot(cop("Counterattack")).roll("attack", *MISS, **STAB)
    road.roll("counterattack", 6, 2, 3, 3)
    assert (road.has("Hero"), named(road.rolls()[1])) == ({"shaken"}, {})
    assert "attack" in road.until("Cop").actions()


@pytest.mark.parametrize(("name", "times"), [("Counterattack", 1), ("Counterattack (Imp)", 3)])
def test_counterattacks_are_counted_by_the_round(name, times):
    road, made = afoot(having("Pal"), cop(name)), 0
    for attacker in ("Hero", "Hero", "Pal", "Pal"):
        declared = {"actions": 2} if "actions" in fields(road.until(attacker), "attack") else {}
        if ("Cop", "counterattack") in offered(road.roll("attack", *MISS, **STAB, **declared)):
            made += bool(road.roll("counterattack", *MISS))
    assert made == times
    assert ("Cop", "counterattack") in offered(road.until("Hero").roll("attack", *MISS, **STAB))


def test_a_declined_counterattack_is_kept_for_later():
    road = afoot(cop("Counterattack")).roll("attack", *MISS, **STAB, actions=2).act("decline")
    assert ("Cop", "counterattack") in offered(road.roll("attack", *MISS, **STAB))


@pytest.mark.parametrize(
    ("condition", "weapon", "faces"),
    [
        ("shaken", "Knife", MISS),
        ("stunned", "Knife", (1, 2)),
        ("fatigued", "Pistol", MISS),
        ("fatigued", "Knife", (6, 2, 1, 1)),
    ],
)
def test_no_counterattack_when_dazed_shot_at_or_hit(condition, weapon, faces):
    road = afoot(cop("Counterattack", parry=7 if condition == "stunned" else 6))
    road.give("Cop", condition).roll("attack", *faces, weapon=weapon)
    assert ("Hero", "end-turn") in offered(road)


@pytest.mark.parametrize(
    ("values", "sides"),
    [
        ({"skill": "fighting"}, 4),
        ({"skill": "fighting", "feint": False}, 8),
        ({"skill": "shooting"}, 8),
    ],
)
def test_feint_has_smarts_resist_a_fighting_test(values, sides):
    road = afoot(hero("Feint"), cop(traits={"smarts": "d4"})).roll("test", 5, 2, 3, 2, **values)
    assert road.thrown()[-1] == (sides, 6)


@pytest.mark.parametrize(
    ("strength", "skill", "sides"),
    [("d12", "athletics", 12), ("d4", "athletics", 8), ("d12", "fighting", 8)],
)
def test_a_brute_may_resist_athletics_with_strength(strength, skill, sides):
    road = afoot(cop("Brute", traits={"strength": strength})).roll("test", 5, 2, 3, 2, skill=skill)
    assert road.thrown()[-1] == (sides, 6)


@pytest.mark.parametrize(
    ("skill", "faces", "left"),
    [
        ("taunt", (8, 2, 1), {"distracted"}),
        ("intimidation", (8, 2, 1), {"distracted"}),
        ("taunt", (7, 2), set()),
        ("fighting", (8, 2, 1), set()),
    ],
)
def test_retort_needs_a_raise_against_words(skill, faces, left):
    assert afoot(cop("Retort")).roll("test", 4, 2, *faces, skill=skill).has("Hero") == left


def provoked(faces=RAISE, skill="taunt", pal=()):
    road = afoot(hero("Provoke"), having("Pal", *pal), cop())
    road.roll("test", *faces, skill=skill, effect="vulnerable")
    return road.act("set-condition", target="Cop", condition="shaken", on=False)


def aims(road):
    return [total(road.until("Cop").modifiers("attack", target=name)) for name in ("Hero", "Pal")]


def test_provoke_is_minus_two_against_everybody_else_and_lasts():
    road = provoked()
    assert aims(road) == aims(road.next_turn("Cop")) == [0, -2]
    assert (road.modifiers("change-position"), called(road, "spirit", "Cop")) == ({}, {})


def test_provoke_needs_a_taunt_and_a_raise():
    assert aims(provoked(WIN)) == aims(provoked(skill="intimidation")) == [0, 0]


def test_provoke_ends_with_a_joker_or_the_scene():
    assert aims(provoked().until("Cop").end_turn("Joker")) == [0, 0]
    assert boosts(provoked().act("new-scene", scene={"kind": "chase"}), "Cop") == []


def test_a_second_provoker_takes_over():
    road = provoked(pal=["Provoke"]).end_turn()
    road.roll("test", *RAISE, skill="taunt", effect="vulnerable")
    assert aims(road.act("set-condition", target="Cop", condition="shaken", on=False)) == [-2, 0]


def test_provoke_works_once_a_turn():
    road = afoot(hero("Provoke"), cop(), THUG)
    road.roll("test", *RAISE, skill="taunt", target="Cop", actions=2, modifier=2)
    road.roll("test", *RAISE, skill="taunt", target="Thug", modifier=2)
    assert (len(boosts(road, "Cop")), boosts(road, "Thug")) == (1, [])


def test_rabble_rouser_rolls_once_and_each_foe_resists():
    road = chase(hero("Rabble-Rouser"), cruiser("Thug", "Goon"))
    road.roll("test", 7, 2, 3, 2, 3, 3, 8, 2, 1, skill="intimidation", target="Cop", modifier=-1)
    assert [road.has(n) for n in ("Cop", "Thug", "Goon")] == [{"distracted"}] * 2 + [set()]


def test_rabble_rouser_is_for_words_and_is_a_limited_action():
    road = chase(hero("Rabble-Rouser"), cruiser("Thug"))
    assert road.roll("test", *WIN, skill="shooting", target="Cop").has("Thug") == set()
    road.undo().roll("test", *MISS, skill="taunt", actions=2)
    road.roll("test", 7, 2, 3, 2, skill="intimidation", target="Cop")
    assert (road.has("Cop"), road.has("Thug")) == ({"distracted"}, set())


def brawl(*edges, weapons=(KNIFE,)):
    return afoot(hero(*edges, weapons=list(weapons)), having("Pal"), cop(), THUG | {"parry": 7})


def test_sweep_is_one_roll_against_everybody_in_reach():
    road = brawl("Sweep")
    assert road.modifiers("sweep") == {"Sweep": -2}
    road.roll("sweep", 7, 2, 3, 3, 3, 3, modifier=1)
    assert [road.has(n) for n in ("Cop", "Thug", "Pal")] == [{"shaken"}, set(), {"shaken"}]


def test_improved_sweep_spares_friends_and_keeps_the_penalty():
    road = brawl("Sweep", "Improved Sweep")
    assert road.modifiers("sweep") == {"Sweep": -2}
    road.roll("sweep", 7, 2, 3, 3, 3, 3, modifier=2)
    assert [road.has(n) for n in ("Cop", "Thug", "Pal")] == [{"shaken"}, {"shaken"}, set()]


def test_sweep_has_no_penalty_with_two_hands_and_needs_a_foe_in_reach():
    assert brawl("Sweep", weapons=[AXE]).modifiers("sweep") == {}
    assert "sweep" not in afoot(hero("Sweep"), lead="short").actions() | brawl().actions()


def test_sweep_and_frenzy_share_the_turns_limited_action():
    road = brawl("Sweep", "Frenzy").roll("sweep", *MISS, actions=3)
    assert "sweep" not in road.actions()
    assert road.roll("attack", *MISS).thrown()[-1] == (8, 6)
    assert "sweep" not in brawl("Sweep", "Frenzy").roll("attack", 2, 2, 2, actions=2).actions()


@pytest.mark.parametrize(("names", "dice"), [(["Frenzy"], 2), (["Frenzy", "Frenzy (Imp)"], 3)])
def test_frenzy_rolls_more_dice_once_a_turn(names, dice):
    road = brawl(*names).roll("attack", *[2] * (dice + 1), actions=2).roll("attack", *MISS)
    road.next_turn("Hero").roll("attack", *[2] * (dice + 1))
    assert road.thrown() == [(8,) * dice + (6,), (8, 6), (8,) * dice + (6,)]


def test_frenzy_can_take_two_targets_and_has_no_recoil():
    road = brawl("Frenzy").roll("attack", 6, 7, 2, 3, 3, 3, 3, target="Cop", target_2="Thug")
    assert (road.has("Cop"), road.has("Thug")) == ({"shaken"}, {"shaken"})


def test_frenzy_is_not_used_by_a_shot_or_when_it_is_waived():
    road = afoot(hero("Frenzy")).roll("attack", *MISS, weapon="Pistol", actions=3)
    road.roll("attack", *MISS, **STAB, frenzy=False).roll("attack", 2, 2, 2, **STAB)
    assert road.thrown() == [(8, 6), (8, 6), (8, 8, 6)]


@pytest.mark.parametrize(("name", "weapon"), [("Two-Fisted", "Knife"), ("Two-Gun Kid", "Pistol")])
def test_a_second_attack_with_the_other_hand_is_no_multi_action(name, weapon):
    road = afoot(hero(name))
    assert "off-hand-attack" not in road.actions()
    road.roll("attack", *MISS, weapon=weapon).roll("off-hand-attack", *MISS, weapon=weapon)
    assert [named(roll) for roll in road.rolls()] == [{}, {"off hand": -2}]
    assert not {"attack", "off-hand-attack"} & road.actions()


def test_each_of_the_two_edges_is_for_its_own_kind_of_attack():
    assert "off-hand-attack" not in afoot(hero("Two-Fisted")).roll("attack", *MISS).actions()
    road = afoot(hero("Two-Gun Kid"))
    assert "off-hand-attack" not in road.roll("attack", *MISS, **STAB).actions()
    assert road.undo().roll("attack", *MISS).choices("off-hand-attack", "weapon") == ["Pistol"]


def test_with_both_edges_one_attack_may_be_of_each_kind():
    road = afoot(hero("Two-Fisted", "Two-Gun Kid")).roll("attack", *MISS, **STAB)
    assert {"Pistol", "Knife"} <= set(road.choices("off-hand-attack", "weapon"))


def test_a_two_handed_weapon_leaves_no_other_hand():
    road = afoot(hero("Two-Fisted", weapons=[AXE, KNIFE])).roll("attack", *MISS, weapon="Axe")
    assert "off-hand-attack" not in road.actions()


def test_ambidextrous_ignores_the_off_hand_only():
    road = afoot(hero("Two-Gun Kid", "Ambidextrous")).wound("Hero", 1).roll("attack", *MISS)
    assert [total(named(road.rolls()[0])), total(road.modifiers("off-hand-attack"))] == [-1, -1]


def test_the_other_hand_uses_none_of_the_declared_actions():
    road = afoot(hero("Two-Gun Kid")).roll("attack", *MISS, actions=2)
    assert road.roll("off-hand-attack", *MISS).modifiers("test") == {"Multi-Action": -2}


def shots(road, weapon):
    return road.game.character("Hero").counters[f"{weapon} shots"]


def test_double_tap_is_plus_one_to_hit_and_damage_for_two_shots():
    road = afoot(hero("Double Tap", weapons=[SMG])).roll("attack", 3, 2, 1, 2, double_tap=True)
    assert ([roll.total for roll in road.rolls()], shots(road, "SMG")) == ([4, 4], 28)
    assert shots(road.undo().roll("attack", *MISS, double_tap=False), "SMG") == 29


def test_double_tap_needs_one_die_a_fast_gun_and_two_shots():
    musket = PISTOL | {"name": "Musket", "shots": 1}
    road = afoot(hero("Double Tap", weapons=[SMG, musket, SPEAR, KNIFE]))
    assert road.modifiers("attack", rof=2, double_tap=True) == {"Recoil": -2}
    road.act("set-shots", weapon="Hero: SMG", shots=1)
    for weapon in ("SMG", "Musket", "Spear", "Knife"):
        assert road.modifiers("attack", weapon=weapon, double_tap=True) == {}


@pytest.mark.parametrize(("name", "times"), [("Rapid Fire", 1), ("Rapid Fire (Imp)", 2)])
def test_rapid_fire_adds_a_die_so_many_times_a_turn(name, times):
    road = afoot(hero(name, weapons=[PISTOL | {"shots": 20}]))
    for n in range(times):
        road.roll("attack", 2, 2, 2, rof=2, **({} if n else {"actions": 3}))
    assert (road.choices("attack", "rof"), shots(road, "Pistol")) == ([1], 20 - 5 * times)
    assert named(road.rolls()[0])["Recoil"] == -2
    assert road.next_turn("Hero").choices("attack", "rof") == [1, 2]


def test_rapid_fire_is_kept_by_an_ordinary_burst_and_is_not_for_a_throw():
    road = afoot(hero("Rapid Fire", weapons=[SMG])).roll("attack", 2, 2, 2, rof=2, actions=2)
    assert road.choices("attack", "rof") == [1, 2, 3, 4]
    assert afoot(hero("Rapid Fire", weapons=[SPEAR])).choices("attack", "rof") == [1]


@pytest.mark.parametrize(
    ("name", "action", "values", "other", "other_values"),
    [
        ("Acrobat", "grapple", {}, "attack", {"weapon": "Spear"}),
        ("Acrobat", "call-roll", {"purpose": "balance"}, "call-roll", {"purpose": "climb"}),
        ("Killer Instinct", "test", {"skill": "shooting"}, "attack", {}),
        ("Humiliate", "test", {"skill": "taunt"}, "test", {"skill": "intimidation"}),
        ("Charismatic", "other", {"trait": "persuasion"}, "other", {"trait": "taunt"}),
        ("Reliable", "support", {}, "test", {}),
    ],
)
def test_a_free_reroll_comes_once_on_its_own_rolls(name, action, values, other, other_values):
    road = afoot(hero(name, weapons=[SPEAR]), having("Pal"))
    call = {"target": "Hero", "trait": "athletics"} if action == "call-roll" else {}
    road.roll(other, *MISS, **other_values, **call)
    assert ("Hero", "reroll") not in offered(road)
    road.undo().roll(action, *MISS, **values, **call).roll("reroll", 3, 2)
    assert ("Hero", "end-turn") in offered(road)


def test_a_free_reroll_keeps_the_best_costs_nothing_and_gives_no_elan():
    road = afoot(hero("Charismatic", "Elan", bennies=1)).roll("other", 5, 2, trait="persuasion")
    road.roll("reroll", *MISS)
    assert (road.bennies("Hero"), road.rolls()[-1].total) == (1, 2)
    assert road.offer("keep").label == "Keep 5: a success"
    assert (road.roll("reroll", *MISS).bennies("Hero"), road.rolls()[-1].total) == (0, 4)


def test_two_edges_give_one_free_reroll_and_a_critical_failure_none():
    road = afoot(hero("Killer Instinct", "Humiliate"))
    assert ("Hero", "reroll") not in offered(road.roll("test", 1, 1, skill="taunt"))
    road.undo().roll("test", *MISS, skill="taunt").roll("reroll", *MISS)
    assert ("Hero", "reroll") not in offered(road)


def test_killer_instinct_is_not_for_resisting_nor_acrobat_for_interrupting():
    assert afoot(cop("Killer Instinct")).roll("test", *WIN).has("Cop") == {"distracted"}
    road = afoot(hero("Acrobat")).act("hold").roll("interrupt", *MISS)
    assert ("Hero", "reroll") not in offered(road)


def party(*edges):
    return afoot(hero(*edges), having("Pal"), having("Kid"), having("Doc"))


def test_work_the_room_rolls_a_second_die_for_a_second_ally():
    road = party("Work the Room")
    assert "target_3" not in fields(road, "support")
    road.roll("support", 4, 7, 2, skill="persuasion", target="Pal", target_2="Kid", modifier=1)
    assert [boosts(road, n) for n in ("Pal", "Kid")] == [[("Support", 1)], [("Support", 2)]]


def test_work_the_crowd_rolls_a_third():
    road = party("Work the Room", "Work the Crowd")
    allies = {"target": "Pal", "target_2": "Kid", "target_3": "Doc"}
    road.roll("support", 4, 3, 5, 2, skill="persuasion", **allies)
    assert [len(boosts(road, name)) for name in allies.values()] == [1, 0, 1]


def test_work_the_room_needs_its_skills_and_is_limited():
    road, allies = party("Work the Room"), {"target": "Pal", "target_2": "Kid"}
    assert boosts(road.roll("support", 5, 2, skill="shooting", **allies), "Kid") == []
    road.undo().roll("support", 2, 2, 2, skill="persuasion", actions=2, **allies)
    assert "target_2" not in fields(road, "support")


def squad(*edges, lead="short"):
    """Hero leads Grunt, an Extra, and Pal, a Wild Card. Thug is the foe's Extra."""
    cast = hero(*edges), car("Grunt", "Pal"), cruiser("Thug"), extra("Grunt"), extra("Thug")
    return chase(*cast, having("Pal"), lead=lead)


def toughness(road, name):
    return hit(road, 1, name).rolls()[-1].target


def recovery(road, name):
    road.give(name, "shaken").until(name)
    return named(last_by(road, name))


@pytest.mark.parametrize(
    ("edges", "helped"),
    [
        (["Hold the Line!"], {"Grunt"}),
        (["Hold the Line!", "Natural Leader"], {"Grunt", "Pal"}),
        (["Natural Leader"], set()),
    ],
)
def test_hold_the_line_is_for_allied_extras(edges, helped):
    road, names = squad(*edges, lead="close"), ("Hero", "Grunt", "Pal", "Thug")
    assert [toughness(road, name) for name in names] == [6 + (name in helped) for name in names]


def test_command_helps_an_extra_to_recover():
    assert recovery(squad("Command"), "Grunt") == {"Command": 1}
    assert recovery(squad("Command"), "Pal") == {}
    assert recovery(squad("Command", "Natural Leader"), "Pal") == {"Command": 1}
    assert called(squad("Command"), "spirit", "Grunt") == {}


def test_two_leaders_do_not_add_up():
    road = afoot(hero("Hold the Line!"), having("Pal", "Hold the Line!"), extra("Grunt"))
    assert toughness(road, "Grunt") == 7


@pytest.mark.parametrize("edges", [["Hold the Line!"], ["Hold the Line!", "Command Presence"]])
def test_leadership_does_not_reach_the_twelve_inches_of_short_range(edges):
    road = afoot(hero(*edges), extra("Grunt"))
    assert toughness(road, "Grunt") == 7
    assert toughness(road.roll("change-position", 4, 2), "Grunt") == 6


def test_a_fallen_leader_helps_nobody():
    road = afoot(hero("Hold the Line!"), extra("Grunt")).wound("Hero", 4)
    assert toughness(road, "Grunt") == 6
    road = chase(car("Pal", "Grunt"), having("Pal", "Hold the Line!"), extra("Grunt"))
    assert toughness(road.wound("Pal", 4), "Grunt") == 6


@pytest.mark.parametrize(("weapon", "added"), [("Knife", {"Fervor": 1}), ("Pistol", {})])
def test_fervor_is_for_an_extras_fighting_damage(weapon, added):
    road = afoot(hero("Fervor"), extra("Grunt")).end_turn().roll("attack", 6, 1, 1, weapon=weapon)
    assert [named(roll) for roll in road.rolls()] == [{}, added]


def test_inspire_supports_one_trait_of_every_extra_in_range():
    road = afoot(hero("Inspire", traits={"battle": "d10"}), extra("A"), extra("B"), having("Pal"))
    road.roll("inspire", 8, 2, trait="shooting")
    assert road.thrown() == [(10, 6)]
    assert [boosts(road, n) for n in ("A", "B", "Pal")] == [[("Support", 2)]] * 2 + [[]]
    assert [road.until("A").modifiers("attack", **way) for way in ({}, STAB)] == [
        {"Support": 2},
        {},
    ]


def test_inspire_is_limited_and_needs_somebody_to_lead():
    road = afoot(hero("Inspire"), extra("Grunt")).roll("inspire", *MISS, actions=2)
    assert (boosts(road, "Grunt"), "inspire" in road.actions()) == ([], False)
    assert "inspire" not in afoot(hero("Inspire"), having("Pal")).actions()


@pytest.mark.parametrize(
    ("edges", "spare", "cards"),
    [
        (["Tactician"], ["KS"], ["KS", "4C"]),
        (["Tactician"], ["2D"], ["3C", "4C"]),
        (["Tactician", "Master Tactician"], ["KS", "QS"], ["KS", "QS"]),
    ],
)
def test_a_tactician_draws_spare_cards_for_extras(edges, spare, cards):
    dealt = ["9C", "3C", "4C", "2C", "8C"]
    road = afoot(hero(*edges), extra("A"), extra("B"), having("Pal"), cards=[*dealt, *spare, "AH"])
    assert [road.cards()[n] for n in ("Hero", "A", "B", "Pal")] == ["9C", *cards, "2C"]
    assert list(road.randomness.lots) == ["AH"]


def test_a_tacticians_card_goes_to_a_whole_group_in_every_round():
    guards = extra("A", group="Guards"), extra("B", group="Guards")
    road = afoot(hero("Tactician"), *guards, cards=["AS", "3C", "2C", "KS"])
    assert (road.cards()["A"], road.cards()["B"]) == ("KS", "KS")
    road.until("Cop").end_turn("AH", "3D", "2D", "QS")
    assert (road.cards()["A"], road.cards()["B"]) == ("QS", "QS")


@pytest.mark.parametrize(
    ("names", "drawn", "kept"),
    [
        (["Quick"], ["5S", "2C", "6C"], "6C"),
        (["Quick"], ["6C"], "6C"),
        (["Level Headed"], ["3C", "4C"], "4C"),
        (["Level Headed"], ["KC", "4C"], "KC"),
        (["Level Headed (Imp)"], ["3C", "9C", "4C"], "9C"),
        (["Level Headed", "Improved Level Headed"], ["3C", "4C", "9C"], "9C"),
        (["Level Headed", "Level-Headed"], ["3C", "4C"], "4C"),
        (["Quick", "Level Headed"], ["3C", "9C"], "9C"),
        (["Quick", "Level Headed"], ["3C", "4C", "7C"], "7C"),
        (["Hesitant"], ["KC", "4C"], "4C"),
        (["Hesitant"], ["4C", "Joker"], "Joker"),
    ],
)
def test_the_card_edges(names, drawn, kept):
    road = chase(hero(*names), cards=[*drawn, "10H"])
    assert road.cards() == {"Hero": kept, "Cop": "10H"}


def test_a_masked_drivers_edges_are_not_named_to_spectators():
    edges = ("Level Headed", "Ace", "Humiliate", "Champion")
    road = chase(hero(*edges, secrecy="masked", bennies=1), cards=["9C", "8C", "7C"])
    road.act("switch-ability")
    road.roll("test", *MISS, skill="taunt").roll("reroll", *MISS).act("keep")
    seen = str(hit(road, 15).panels(SPECTATOR))
    seen += road.roll("soak", 4, 2, *DISTRACTED).story(SPECTATOR)
    assert [edge for edge in edges if edge in seen] == []
    assert "Humiliate" in road.story()


def test_double_tap_is_not_for_a_weapon_that_takes_several_actions_to_reload():
    road = afoot(hero("Double Tap", weapons=[PISTOL | {"name": "Crossbow", "reload": 2}]))
    assert road.modifiers("attack") == {}


def test_improved_counterattack_answers_each_miss_of_a_frenzy():
    road = afoot(hero("Frenzy"), cop("Counterattack (Imp)")).roll("attack", 2, 2, 2, weapon="Knife")
    assert ("Cop", "counterattack") in offered(road.roll("counterattack", *MISS))
