"""Edges and Hindrances that are a modifier: a roll that each changes, and one that it must not."""

import pytest

from tests.rules.abilities.heroes import (
    AXE,
    MISS,
    SMG,
    SPEAR,
    afoot,
    called,
    cop,
    having,
    hero,
    last_by,
    named,
    offered,
    total,
)
from tests.rules.steel_horizons.road import KNIFE, PISTOL, car, chase, cruiser

SHOT, STAB, PUNCH = ({"weapon": name} for name in ("Pistol", "Knife", "Unarmed"))
SKILLS = ("notice", "healing", "repair", "common-knowledge", "stealth", "performance", "science")
TRAINED = dict.fromkeys(SKILLS, "d6")

# The name, its modifier, the traits that take it, and a trait that does not.
STARRED = [
    ("Alertness", 2, ["notice"], "smarts"),
    ("Healer", 2, ["healing"], "repair"),
    ("Mr. Fix It", 2, ["repair"], "healing"),
    ("Menacing", 2, ["intimidation"], "taunt"),
    ("Scholar (Science)", 2, ["science"], "smarts"),
    ("Scholar (Common Knowledge)", 2, ["common-knowledge"], "science"),
    ("Clueless", -1, ["notice", "common-knowledge"], "smarts"),
    ("Clumsy", -2, ["athletics", "stealth"], "agility"),
    ("Elderly", -1, ["agility", "strength", "vigor"], "athletics"),
    ("Mean", -1, ["persuasion"], "intimidation"),
    ("Mild Mannered", -2, ["intimidation"], "persuasion"),
    ("Slow (Major)", -2, ["athletics"], "agility"),
    ("Tongue-Tied", -1, ["intimidation", "performance", "persuasion", "taunt"], "spirit"),
    ("Ugly", -1, ["persuasion"], "performance"),
    ("Ugly (Major)", -2, ["persuasion"], "performance"),
]


@pytest.mark.parametrize(("name", "value", "traits", "other"), STARRED)
def test_a_starred_modifier_counts_on_a_bare_die(name, value, traits, other):
    road = chase(hero(name, traits=TRAINED))
    assert [total(called(road, trait)) for trait in traits] == [value] * len(traits)
    assert called(road, other) == {}


@pytest.mark.parametrize(("name", "value", "traits", "other"), STARRED)
def test_a_starred_modifier_that_the_die_prints_counts_once(name, value, traits, other):
    road = chase(hero(name, traits=dict.fromkeys(traits, f"d6{value:+}")))
    assert [total(called(road, trait)) for trait in traits] == [value] * len(traits)


def test_a_starred_modifier_is_judged_trait_by_trait():
    road = chase(hero("Clumsy", traits={"athletics": "d6-2", "stealth": "d6"}))
    assert (called(road, "athletics"), called(road, "stealth")) == ({"d6-2": -2}, {"Clumsy": -2})


def test_a_starred_modifier_counts_on_a_skill_that_the_sheet_lacks():
    assert called(chase(hero("Healer")), "healing") == {"unskilled": -2, "Healer": 2}


def test_a_modifier_with_no_star_adds_to_a_printed_one():
    road = chase(hero("Brave", traits={"spirit": "d8+1"}))
    assert total(called(road, "spirit", purpose="fear")) == 3


def test_scholar_can_name_a_skill_of_the_settings_own():
    road = chase(hero("Scholar (Star Lore)", traits={"Star Lore": "d6"}))
    assert called(road, "star lore") == {"Scholar": 2}


@pytest.mark.parametrize(
    ("name", "trait", "purpose", "value"),
    [
        ("Danger Sense", "notice", "ambush", 2),
        ("Free Runner", "athletics", "climb", 2),
        ("Improved Dodge", "agility", "evasion", 2),
        ("Iron Jaw", "vigor", "knockout", 2),
        ("Brave", "spirit", "fear", 2),
        ("Fast Healer", "vigor", "natural-healing", 2),
        ("Anemic", "vigor", "resist-fatigue", -2),
        ("Yellow", "spirit", "fear", -2),
    ],
)
def test_a_modifier_for_one_purpose_is_not_on_the_traits_other_rolls(name, trait, purpose, value):
    road = chase(hero(name, traits=TRAINED))
    assert (called(road, trait, purpose=purpose), called(road, trait)) == ({name: value}, {})


def test_iron_will_does_not_add_to_brave():
    road = chase(hero("Brave", "Strong Willed", "Iron Will"))
    assert called(road, "spirit", purpose="fear") == {"Brave": 2}


@pytest.mark.parametrize(("handling", "left"), [(1, 1), (0, 0), (-1, 0), (-2, 0), (-3, -1)])
def test_ace_ignores_two_points_and_never_gives_a_bonus(handling, left):
    road = chase(hero("Ace"), car(handling=handling))
    assert total(road.modifiers("change-position")) == left


def test_ace_is_for_boating_driving_and_piloting_only():
    skills = ("boating", "driving", "piloting", "riding", "shooting")
    road = chase(hero("Ace", traits=dict.fromkeys(skills, "d8"))).wound("Hero", 3)
    assert [total(called(road, skill)) for skill in skills] == [-1, -1, -1, -3, -3]


def test_steady_hands_ignores_unstable_platform_and_nothing_else():
    road = chase(hero("Steady Hands"), lead="medium")
    assert total(road.modifiers("attack", target="Cruiser")) == -2 + 2  # range and Scale
    assert total(road.modifiers("other", trait="agility", unstable=True)) == 0
    assert afoot(hero("Steady Hands"), lead="medium").modifiers("attack") == {"medium range": -2}


def test_free_runner_is_for_maneuvering_on_foot():
    road = afoot(hero("Free Runner", weapons=[SPEAR]))
    assert road.modifiers("change-position") == {"Free Runner": 2}
    assert road.modifiers("attack", weapon="Spear") == {}
    assert chase(hero("Free Runner")).modifiers("change-position") == {}
    assert chase(hero("Free Runner"), car(kind="bicycle")).modifiers("change-position") == {}


@pytest.mark.parametrize(("card", "left"), [("5S", -1), ("6C", -3)])
def test_calculating_needs_a_card_of_five_or_lower(card, left):
    road = afoot(hero("Calculating"), cards=[card, "2C"]).wound("Hero", 3)
    assert total(road.modifiers("attack")) == left


def test_calculating_is_for_one_action_of_each_turn():
    road = afoot(hero("Calculating"), cards=["5S", "2C"]).roll("attack", *MISS, actions=2)
    assert (total(named(road.rolls()[-1])), total(road.modifiers("attack"))) == (0, -2)
    road.end_turn().end_turn("4S", "2D")
    assert total(road.modifiers("attack", actions=2)) == 0


def test_calculating_is_not_spent_on_a_recovery():
    road = afoot(hero("Calculating"), cards=["2C", "AS"]).wound("Hero", 1).give("Hero", "shaken")
    road.roll("end-turn", 7, 2)
    assert (total(named(road.rolls()[-1])), total(road.modifiers("attack"))) == (-1, 0)


@pytest.mark.parametrize(
    ("lead", "values", "gain"),
    [
        ("close", {}, 1),
        ("medium", {}, 2),
        ("long", {}, 2),
        ("close", {"called_shot": "head"}, 2),
        ("close", {"target": "Cop"}, 2),
        ("close", {"rof": 2}, None),
        ("close", STAB, None),
    ],
)
def test_marksman_gains_one_or_ignores_two_on_a_single_shot(lead, values, gain):
    road = chase(hero("Marksman", weapons=[SMG, KNIFE]), lead=lead)
    assert road.modifiers("attack", **{"target": "Cruiser"} | values).get("Marksman") == gain


def test_marksman_is_not_for_a_runner_a_second_action_or_an_aimed_shot():
    assert afoot(hero("Marksman")).modifiers("attack") == {}
    road = chase(hero("Marksman")).roll("attack", *MISS, target="Cruiser", actions=2)
    assert "Marksman" not in road.modifiers("attack", target="Cruiser")
    road = chase(car("Pal"), having("Pal", "Marksman")).until("Pal").act("aim", target="Cruiser")
    modifiers = road.next_turn("Pal").modifiers("attack", target="Cruiser")
    assert (modifiers["Aim"], "Marksman" in modifiers) == (2, False)


def test_rock_and_roll_ignores_recoil_unless_moving():
    gunner = hero("Rock and Roll!", weapons=[SMG])
    assert total(chase(gunner).modifiers("attack", target="Cruiser", rof=3)) == -2 + 2
    assert afoot(gunner).modifiers("attack", rof=3) == {"Recoil": -2}


CHAIR = {"name": "Chair", "damage": "str+d4", "notes": ["improvised"]}


@pytest.mark.parametrize(
    ("names", "weapon", "value", "other"),
    [
        (["Trademark Weapon (knife)"], "Knife", 1, "Pistol"),
        (["Trademark Weapon (Pistol)"], "Pistol", 1, "Knife"),
        (["Improved Trademark Weapon (knife)"], "Knife", 2, "Pistol"),
        (["Trademark Weapon (Imp) (knife)"], "Knife", 2, "Pistol"),
        (["Trademark Weapon (knife)", "Imp. Trademark Weapon (knife)"], "Knife", 2, "Pistol"),
        (["Trademark Weapon (pistol)", "Imp. Trademark Weapon (knife)"], "Pistol", 1, "Axe"),
        (["Martial Artist"], "Unarmed", 1, "Knife"),
        (["Martial Warrior"], "Unarmed", 2, "Knife"),
        (["Martial Artist", "Martial Warrior"], "Unarmed", 2, "Knife"),
        ([], "Chair", -2, "Knife"),
        (["Improvisational Fighter"], "Chair", 0, "Knife"),
        (["One Arm"], "Axe", -4, "Knife"),
        (["One Eye"], "Pistol", -2, "Knife"),
        (["One Eye"], "Spear", -2, "Knife"),
    ],
)
def test_a_modifier_to_hit_is_for_its_own_weapons(names, weapon, value, other):
    road = afoot(hero(*names, weapons=[PISTOL, KNIFE, AXE, SPEAR, CHAIR]))
    assert total(road.modifiers("attack", weapon=weapon)) == value
    assert road.modifiers("attack", weapon=other) == {}


def test_blind_is_on_attacks_and_maneuvering_only():
    road = afoot(hero("Blind"))
    seen = [road.modifiers("attack", **SHOT), road.modifiers("attack", **STAB)]
    assert [*seen, road.modifiers("change-position")] == [{"Blind": -6}] * 3
    assert called(road, "spirit") == {}


@pytest.mark.parametrize(
    ("names", "sides"),
    [
        ([], (8,)),
        (["Martial Artist"], (8, 4)),
        (["Martial Artist", "Martial Warrior"], (8, 6)),
        (["Brawler"], (8, 4)),
        (["Brawler", "Bruiser"], (8, 6)),
        (["Martial Artist", "Brawler"], (8, 6)),
        (["Martial Warrior", "Bruiser"], (8, 10)),
    ],
)
def test_the_unarmed_damage_die(names, sides):
    road = afoot(hero(*names)).roll("attack", 6, 2, *[2] * len(sides), **PUNCH)
    assert road.thrown("damage") == [sides]


def test_an_unarmed_attack_on_the_sheet_already_has_its_dice():
    road = afoot(hero("Brawler", "Bruiser", weapons=[{"name": "Unarmed", "damage": "str+d6"}]))
    assert road.roll("attack", 6, 2, 2, 2).thrown("damage") == [(8, 6)]


@pytest.mark.parametrize(
    ("names", "weapon", "sides"),
    [
        (["Weapon Master"], "Knife", (8, 4, 8)),
        (["Weapon Master", "Master of Arms"], "Knife", (8, 4, 10)),
        (["Master of Arms"], "Pistol", (6, 6, 6)),
    ],
)
def test_the_raise_die_in_melee(names, weapon, sides):
    road = afoot(hero(*names)).roll("attack", 7, 2, 1, 1, 1, weapon=weapon, modifier=3)
    assert road.thrown("damage") == [sides]


@pytest.mark.parametrize(
    ("name", "card", "weapon", "totals"),
    [
        ("Dead Shot", "Joker", "Pistol", [10, 5]),
        ("Dead Shot", "Joker", "Spear", [10, 5]),
        ("Dead Shot", "Joker", "Knife", [5, 5]),
        ("Dead Shot", "AS", "Pistol", [3, 3]),
        ("Mighty Blow", "Joker", "Knife", [10, 5]),
        ("Mighty Blow", "Joker", "Pistol", [5, 5]),
        ("Mighty Blow", "AS", "Knife", [3, 3]),
    ],
)
def test_a_joker_doubles_the_total_of_the_rounds_first_hit(name, card, weapon, totals):
    road = afoot(hero(name, weapons=[PISTOL, KNIFE, SPEAR]), cop(toughness=30), cards=[card])
    road.dice(*MISS).act("attack", weapon=weapon, actions=3).pass_questions()
    for _ in totals:  # a total of 7 hits without a raise
        road.dice(7, 2, 1, 2).act("attack", weapon=weapon, modifier=2 if card == "Joker" else 4)
        road.pass_questions()
    assert [roll.total for roll in road.rolls() if roll.what.startswith("damage")] == totals


def test_dead_shot_is_fresh_in_the_next_scene():
    road = afoot(hero("Dead Shot"), cop(toughness=30), cards=["Joker"])
    road.dice(3, 2, 1, 2).act("attack").pass_questions()
    road.act("new-scene", scene={"kind": "chase", "lead": "close"}).start()
    road.act("set-card", target="Hero", card="Joker")
    assert road.dice(3, 2, 1, 2).act("attack").pass_questions().rolls()[-1].total == 10


def test_assassin_is_for_damage_to_the_vulnerable():
    assert afoot(hero("Assassin")).roll("attack", 4, 2, 1, 2).rolls()[-1].total == 3
    road = afoot(hero("Assassin")).give("Cop", "vulnerable")
    assert road.modifiers("attack") == {"Vulnerable target": 2}
    assert named(road.roll("attack", 4, 2, 1, 2).rolls()[-1]) == {"Assassin": 2}


@pytest.mark.parametrize(("own", "theirs", "dice"), [(0, 2, 2), (0, 3, 3), (-1, 2, 3), (1, 3, 2)])
def test_giant_killer_needs_three_sizes(own, theirs, dice):
    road = afoot(hero("Giant Killer", size=own), cop(size=theirs))
    assert road.roll("attack", 4, 2, *[1] * dice).thrown("damage") == [(6,) * dice]


def test_giant_killer_is_not_for_vehicles():
    road = chase(hero("Giant Killer")).roll("attack", 4, 2, 1, 1, target="Cruiser")
    assert road.thrown("damage") == [(6, 6)]


def test_no_mercy_is_on_a_bennys_damage_only():
    road = afoot(hero("No Mercy", bennies=3)).roll("attack", *MISS).roll("reroll", 4, 2)
    road.roll("keep", 1, 2).roll("reroll", 2, 2)
    assert [named(roll) for roll in road.rolls()] == [{}, {}, {}, {"No Mercy": 2}]
    assert road.act("keep").has("Cop") == {"shaken"}


def test_elan_is_on_each_of_a_bennys_trait_rolls_and_never_adds_up():
    road = afoot(hero("Elan", bennies=3)).roll("attack", *MISS)
    assert road.modifiers("reroll") == {"Elan": 2}
    road.roll("reroll", *MISS).roll("reroll", *MISS).roll("keep", 1, 1).roll("reroll", 1, 1)
    assert [roll.total for roll in road.rolls()] == [2, 4, 4, 2, 2]


@pytest.mark.parametrize("names", [["Dodge"], ["Improved Dodge"], ["Dodge", "Dodge (Imp)"]])
def test_dodge_is_against_shots_and_throws(names):
    road = afoot(hero(weapons=[PISTOL, SPEAR, KNIFE]), cop(*names))
    seen = [total(road.modifiers("attack", weapon=w)) for w in ("Pistol", "Spear", "Knife")]
    assert seen == [-2, -2, 0]
    assert road.until("Cop").modifiers("attack") == {}


@pytest.mark.parametrize(("cover", "value"), [("none", -2), ("light", -2), ("heavy", -6)])
def test_dodge_or_cover_counts_whichever_is_better(cover, value):
    assert total(afoot(cop("Dodge")).modifiers("attack", cover=cover)) == value


def test_dodge_counts_in_place_of_cover_that_the_shooter_ignores():
    road = chase(hero("Marksman", "Steady Hands"), cop("Dodge"))
    light, heavy = (road.modifiers("attack", target="Cop", cover=c) for c in ("light", "heavy"))
    assert (light["Dodge"], light["Marksman"], total(light)) == (-2, 1, -1)
    assert (heavy["heavy cover"], heavy["Marksman"], total(heavy)) == (-6, 2, -4)


def test_a_drivers_dodge_does_not_guard_the_vehicle():
    assert "Dodge" not in chase(hero(), cop("Dodge")).modifiers("attack", target="Cruiser")


def test_combat_acrobat_is_for_one_who_is_free_to_move():
    road = afoot(cop("Combat Acrobat"))
    assert [road.modifiers("attack", **way) for way in (SHOT, STAB)] == [{"Combat Acrobat": -1}] * 2
    assert road.modifiers("test") == {}
    assert "Combat Acrobat" not in road.give("Cop", "entangled").modifiers("attack")
    seated = chase(hero(), cop("Combat Acrobat"))
    assert "Combat Acrobat" not in seated.modifiers("attack", target="Cop")


@pytest.mark.parametrize("condition", ["shaken", "stunned"])
def test_combat_reflexes_is_for_recovering(condition):
    road = afoot(cop("Combat Reflexes")).give("Cop", condition).roll("end-turn", 4, 2)
    assert named(road.rolls()[-1])["Combat Reflexes"] == 2
    assert condition not in road.has("Cop")
    assert "Combat Reflexes" not in called(road, "spirit", "Cop") | called(road, "vigor", "Cop")


def test_iron_jaw_is_for_a_soak():
    road = afoot(hero("Iron Jaw", bennies=1)).act("deal-damage", target="Hero", damage=10)
    assert road.modifiers("soak") == {"Iron Jaw": 2}
    assert road.roll("soak", *MISS).wounds("Hero") == 0


@pytest.mark.parametrize(
    ("names", "penalties"),
    [
        (["Nerves of Steel"], [0, 0, -1, -2]),
        (["Improved Nerves of Steel"], [0, 0, 0, -1]),
        (["Nerves of Steel", "Nerves of Steel (Imp)"], [0, 0, 0, -1]),
    ],
)
def test_nerves_of_steel_ignores_wounds_only(names, penalties):
    road = afoot(hero(*names))
    assert [total(road.wound("Hero", n).modifiers("attack")) for n in range(4)] == penalties
    assert total(road.wound("Hero", 0).give("Hero", "fatigued").modifiers("attack")) == -1


def test_nerves_of_steel_does_nothing_for_the_vehicles_wounds():
    assert total(chase(hero("Nerves of Steel")).wound("Car", 1).modifiers("change-position")) == -1


@pytest.mark.parametrize(
    ("names", "borne"),
    [(["Tough as Nails"], 4), (["Tough as Nails", "Tougher than Nails"], 5)],
)
def test_more_wounds_are_borne_but_the_penalty_stops_at_three(names, borne):
    road = afoot(hero(*names), having("Pal")).wound("Hero", borne)
    assert road.modifiers("attack") == {"Wounds": -3}
    assert "incapacitated" in road.act("deal-damage", target="Hero", damage=10).has("Hero")


def test_master_makes_one_traits_wild_die_a_d10():
    road = chase(hero("Master (Driving)")).roll("change-position", *MISS, actions=2)
    assert road.roll("attack", *MISS).thrown() == [(8, 10), (8, 6)]


@pytest.mark.parametrize(
    ("names", "skill", "value"),
    [
        (["Strong Willed"], "taunt", 2),
        (["Strong Willed"], "intimidation", 2),
        (["Strong Willed"], "athletics", 0),
        (["Strong Willed", "Iron Will"], "taunt", 2),
        (["Thin Skinned"], "taunt", -2),
        (["Thin Skinned (Major)"], "taunt", -4),
        (["Thin Skinned (Major)"], "intimidation", 0),
        (["Yellow"], "intimidation", -2),
        (["Yellow"], "taunt", 0),
        (["Slow (Major)"], "athletics", -2),
        (["Slow (Major)"], "fighting", 0),
        (["Slow"], "athletics", 0),
    ],
)
def test_a_modifier_to_resist_a_test(names, skill, value):
    road = afoot(cop(*names))
    assert called(road, "smarts", "Cop") | called(road, "spirit", "Cop") == {}
    assert total(named(last_by(road.roll("test", 5, 2, 3, 2, skill=skill), "Cop"))) == value


@pytest.mark.parametrize(("name", "value"), [("Suspicious", 0), ("Suspicious (Major)", -2)])
def test_suspicious_is_on_support_for_them_if_major(name, value):
    road = afoot(hero(name), having("Pal"))
    assert road.modifiers("support", target="Pal") == {}
    assert total(road.end_turn().modifiers("support", target="Hero")) == value


def test_brute_throws_farther_but_shoots_no_farther():
    dart = SPEAR | {"range": [5, 10, 20]}
    for lead, value in (("short", -2), ("medium", -4)):
        road = afoot(hero("Brute", weapons=[dart]), lead=lead)
        assert total(road.modifiers("attack")) == value
    sling = dart | {"skill": "shooting"}
    assert ("Hero", "attack") not in offered(afoot(hero("Brute", weapons=[sling]), lead="medium"))


@pytest.mark.parametrize(
    ("name", "traits", "value", "other"),
    [
        ("Attractive", ["performance", "persuasion"], 1, "taunt"),
        ("Very Attractive", ["performance", "persuasion"], 2, "taunt"),
        ("All Thumbs", ["repair"], -2, None),
        ("Bad Eyes", ["notice"], -1, "spirit"),
        ("Bad Eyes (Major)", ["notice"], -2, "spirit"),
        ("Can't Swim", ["athletics"], -2, "agility"),
        ("Hard of Hearing", ["notice"], -4, "smarts"),
        ("Outsider", ["persuasion"], -2, "taunt"),
        ("Phobia (Minor: rats)", ["spirit", "driving"], -1, None),
        ("Phobia (Major\N{EM DASH}rats)", ["vigor", "shooting"], -2, None),
        ("Liquid Courage", ["agility", "smarts", "driving", "notice"], -1, "persuasion"),
    ],
)
def test_an_on_request_ability_counts_only_while_it_is_on(name, traits, value, other):
    road = chase(hero(name, traits=TRAINED))
    assert called(road, traits[0]) == {}
    road.act("switch-ability")
    assert [total(called(road, trait)) for trait in traits] == [value] * len(traits)
    assert other is None or called(road, other) == {}
    assert name.split(" (")[0] not in str(called(road.act("switch-ability"), traits[0]))


def test_bad_eyes_is_on_shots_but_not_melee():
    road = afoot(hero("Bad Eyes (Major)")).act("switch-ability")
    assert [total(road.modifiers("attack", **way)) for way in (SHOT, STAB)] == [-2, 0]


def test_hard_of_hearing_fails_outright_if_major():
    road = afoot(hero("Hard of Hearing (Major)", traits=TRAINED)).act("switch-ability")
    assert road.preview("other", trait="notice").odds.success == 0
    assert "a success" not in road.roll("other", 5, 2, trait="notice").story()


def test_champion_adds_damage_on_request():
    assert afoot(hero("Champion")).roll("attack", 4, 2, 1, 2).rolls()[-1].total == 3
    road = afoot(hero("Champion")).act("switch-ability").roll("attack", 4, 2, 1, 2)
    assert [named(roll) for roll in road.rolls()] == [{}, {"Champion": 2}]


@pytest.mark.parametrize("toughness", [6, None])
def test_liquid_courage_steps_vigor_and_then_tires(toughness):
    drinker = {key: v for key, v in hero("Liquid Courage", toughness=toughness).items() if v}
    road = afoot(drinker | {"bennies": 0}).wound("Hero", 2).act("switch-ability")
    road.roll("call-roll", *MISS, target="Hero", trait="vigor")
    assert (road.thrown()[-1], total(named(road.rolls()[-1]))) == ((10, 6), -1)
    assert road.act("deal-damage", target="Hero", damage=6).rolls()[-1].target == 7
    assert road.act("switch-ability").has("Hero") == {"fatigued"}


def test_the_gm_switches_one_of_two_phobias_out_of_turn():
    road = chase(cop("Phobia (rats)", "Phobia (Major, fire)"), cruiser())
    road.act("set-ability", ability="Cop: Phobia (fire)")
    assert called(road, "spirit", "Cop") == {"Phobia (fire)": -2}
    road.act("set-ability", ability="Cop: Phobia (fire)", on=False)
    assert called(road, "spirit", "Cop") == {}


def test_an_edge_is_named_in_the_odds_and_in_the_journal():
    road = afoot(hero("Free Runner"))
    assert (
        road.preview("change-position").odds.success
        > afoot().preview("change-position").odds.success
    )
    assert "Free Runner +2" in road.roll("change-position", *MISS).story()


@pytest.mark.parametrize(
    ("name", "trait"),
    [("Clumsy", "athletics"), ("Slow (Major)", "athletics"), ("Ugly (Major)", "persuasion")],
)
def test_a_starred_penalty_that_is_printed_on_a_d4_counts_once(name, trait):
    assert total(called(chase(hero(name, traits={trait: "d4-2"})), trait)) == -2


def test_young_as_a_major_hindrance_already_holds_small():
    child = {k: v for k, v in hero("Young (Major)", "Small").items() if k != "toughness"}
    assert afoot(child).act("deal-damage", target="Hero", damage=1).rolls()[-1].target == 5


@pytest.mark.parametrize(
    ("subject", "weapon"),
    [
        ("Colt Army (.44)", "Colt Army (.44)"),
        ("Colt Army", "Colt Army (.44)"),
        ("Smith & Wesson .38", "Smith & Wesson .38"),
        ("laser pistol", "C-18 Laser Pistol"),
    ],
)
def test_trademark_weapon_finds_a_weapon_with_a_long_name(subject, weapon):
    road = afoot(hero(f"Trademark Weapon ({subject})", weapons=[PISTOL | {"name": weapon}]))
    assert road.modifiers("attack") == {"Trademark Weapon": 1}


def test_trademark_weapon_is_not_for_another_weapon_of_the_same_maker():
    guns = [PISTOL | {"name": "Colt .45"}, PISTOL | {"name": "Colt Navy"}]
    road = afoot(hero("Trademark Weapon (Colt .45)", weapons=guns))
    assert road.modifiers("attack", weapon="Colt Navy") == {}


def test_an_improved_trademark_weapon_with_no_brackets_is_for_the_basic_ones_weapon():
    road = afoot(hero("Trademark Weapon (knife)", "Trademark Weapon (Imp)"))
    assert total(road.modifiers("attack", weapon="Knife")) == 2


def test_a_punch_dagger_is_no_unarmed_attack():
    road = afoot(hero("Martial Artist", weapons=[KNIFE | {"name": "Punch dagger"}]))
    assert road.modifiers("attack", weapon="Punch dagger") == {}
