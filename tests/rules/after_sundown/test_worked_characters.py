"""The worked cases for characters, powers and weapons."""

from getaway_rules.rulesets.after_sundown.abilities import rating
from getaway_rules.rulesets.after_sundown.paces import metres
from getaway_rules.rulesets.after_sundown.round.turns import turns_of
from tests.rules.after_sundown.cast import barman, brawl, clown, dog, rat, trucker
from tests.rules.after_sundown.scenes import Scene


def soak_dice(scene, name):
    dice = scene.hits(1).act("deal-damage", target=name, damage=1).rolled[-1][1]
    scene.undo()
    return dice


def test_as_46_as_47_a_sheet_with_nothing_active_has_each_passive_bonus_once():
    fight = brawl(trucker(), barman())
    assert (rating(fight.game, "Trucker", "strength"), fight.points("Trucker")) == (4, 13)
    assert (fight.rolled[0], soak_dice(fight, "Trucker")) == (("Trucker", 8), 7)
    assert Scene("hide-and-seek", trucker(), barman()).start().pool("hide") == 10
    seeking = Scene("hide-and-seek", barman("quarry"), trucker("pursuer")).start()
    assert seeking.act("decline").pool("seek") == 12


def test_as_43_as_44_a_technical_skill_needs_its_specialization():
    scene = Scene("long-chase", barman("quarry"), dog())
    assert scene.called("Barman", "logic", "rigging", specialization=True) == 8
    assert scene.called("Barman", "logic", "rigging") == 5
    assert scene.called("Barman", "agility", "tactics") == 1
    assert scene.called("Barman", "intuition", "survival") == 2
    assert scene.called("Barman", "intuition", "survival", specialization=True) == 2


def test_as_52_without_celerity_a_runner_loses_to_a_dog():
    scene = Scene("short-chase", trucker(), dog()).act("start").hits(8, 3).act("decline")
    assert (scene.actors("stunt"), metres(scene.game, "Trucker")) == (["Trucker"], 100)


def test_as_52_with_celerity_he_wins_initiative_unrolled_and_is_getting_away():
    scene = Scene("short-chase", trucker(), dog()).act("start").hits(3).act("activate")
    game = scene.game
    assert (scene.points("Trucker"), game.initiative.slots["Trucker"].score) == (10, 4)
    assert (turns_of(game, "Trucker"), metres(game, "Trucker")) == (3, 800)
    assert (scene.rolled, scene.actors("stunt")) == ([("Dog", 6)], ["Dog"])


def test_as_52_two_users_of_rapid_thought_roll_and_add_to_the_best_other_score():
    twin = trucker("pursuer") | {"name": "Twin"}
    scene = Scene("short-chase", trucker(), twin, dog()).act("start").act("activate")
    slots = scene.hits(3, 5, 2).act("activate").game.initiative.slots
    assert scene.rolled == [("Dog", 6), ("Trucker", 16), ("Twin", 16)]
    assert (slots["Trucker"].score, slots["Twin"].score) == (9, 6)


def test_as_55_as_59_vigor_has_a_limit_and_pauses_in_water():
    scene = brawl(trucker(), barman()).use("Vigor", points=1).act("use-power")
    assert (scene.points("Trucker"), rating(scene.game, "Trucker", "strength")) == (9, 8)
    assert (scene.pool("attack"), soak_dice(scene, "Trucker")) == (14, 11)
    assert "Vigor" not in scene.choices("activate", "power")
    assert (
        scene.act("set-condition", target="Trucker", condition="in-sunlight").pool("attack") == 14
    )
    scene.act("set-condition", target="Trucker", condition="drenched")
    assert (scene.pool("attack"), soak_dice(scene, "Trucker")) == (10, 7)
    assert not scene.actors("activate")
    scene.act("set-condition", target="Trucker", condition="drenched", on=False)
    assert scene.pool("attack") == 14


def test_as_60_finesse_and_indomitability_leave_a_wounded_fencer_ten_dice():
    plain = clown("quarry", wounds=6, powers=["Clinging"], advantages=[])
    assert brawl(plain, barman()).pool("attack") == 3
    scene = brawl(clown("quarry", wounds=6), barman())
    assert (scene.pool("attack"), scene.needs("attack")) == (10, 2)
    scene.hits(4, 2).act("attack")
    assert (scene.rolled[-1], scene.boxes("Barman")) == (("Barman", 3), "L" * 6)


def test_as_58_iron_is_aggravated_and_ignores_fortitude():
    for weapon, dice, soak, boxes in (("Knife", 10, 6, "AAA"), ("Baseball Bat", 8, 10, "NNN")):
        scene = brawl(trucker(), clown())
        assert (scene.pool("attack", weapon=weapon), scene.needs("attack")) == (dice, 5)
        scene.hits(6, 1).act("attack", weapon=weapon)
        assert (scene.rolled[-1], scene.boxes("Clown")) == (("Clown", soak), boxes)
        assert scene.until("attack", "Clown").pool("attack", "Clown") == 10


def test_as_63_automatic_fire_doubles_cover_and_aim_brings_a_single_shot_nearer():
    scene = brawl(trucker(), barman(), range="short")
    shot = {"weapon": "Machine Pistol", "range": "short", "cover": 1}
    burst = shot | {"automatic": True}
    assert (scene.pool("attack", **burst), scene.needs("attack", **burst)) == (11, 5)
    scene.act("aim")
    assert (scene.pool("attack", **shot), scene.needs("attack", **shot)) == (8, 3)
    assert scene.needs("attack", **burst) == 5
    assert "must soak 2 damage" in scene.hits(3, 0).act("attack", **shot).story()


def test_as_62_as_69_a_spray_ends_a_rat_and_a_vest_stops_it():
    scene = brawl(trucker(), rat(), barman(wears="Ballistic Vest"), range="near")
    assert (scene.pool("spray"), scene.needs("spray")) == (4, 1)
    scene.hits(1, 1).act("spray")
    assert scene.rolled[3:] == [("Trucker", 4), ("Trucker", 4)]
    assert ("terminal" in scene.conditions("Rat"), scene.boxes("Barman")) == (True, "")
    assert "Barman trades 6 dice for 2 sure hits" in scene.story()


def test_as_53_clinging_lowers_ones_own_threshold_and_counts_net_hits_from_it():
    scene = Scene("long-chase", clown("quarry"), barman()).start()
    run = {"threshold": 4, "situational": True, "specialization": True}
    assert (scene.pool("stunt", **run), scene.needs("stunt", **run)) == (14, 2)
    assert scene.needs("stunt", threshold=4) == 4
    scene.hits(4).act("stunt", **run).act("keep")
    assert (scene.pool("match"), scene.needs("match")) == (6, 4)
    assert scene.hits(4).act("match").leads == {"Barman": "wide"}


def test_as_54_hiding_in_plain_sight_costs_a_point_and_each_onlooker_gets_the_test():
    scene = brawl(clown("quarry"), trucker("pursuer"), barman())
    scene.hits(4, 4, 3).use("Hide From Notice")
    assert scene.rolled[3:] == [("Clown", 12), ("Trucker", 12), ("Barman", 4)]
    assert (scene.points("Clown"), scene.game.mark("Clown", "actions-left")) == (12, 1)
    assert scene.until("end-turn", "Trucker").choices("attack", "target") == ["Clown"]
    actions = scene.until("end-turn", "Barman").actions("Barman")
    assert ("attack" in actions, "search" in actions) == (False, True)
    scene.hits(4).act("search").next_round(0, 0, 1).pass_questions().stand()
    assert scene.actors("attack") == ["Barman"]
