"""Groups of Extras: one sheet, one card, one turn (SW-5, SW-6)."""

import re
import tomllib
from pathlib import Path

import pytest

from getaway_events.dice import Rolled
from getaway_projections.journal.recap import recap
from getaway_projections.viewer import SPECTATOR
from getaway_rules.engine.autopilot import choose
from getaway_rules.scenario.loader import open_encounter
from getaway_rules.scenario.saving import scenario_of
from getaway_rules.scenario.spelling import FaultError
from tests.rules.abilities.heroes import extra, having
from tests.rules.steel_horizons.road import KNIFE, PISTOL, Road, vehicle
from tests.support.play import player

PAGE = (Path(__file__).parents[3] / "docs/rules/savage-worlds-groups.md").read_text("utf-8")
HIT, MISS, SCRATCH, WOUND = (5,), (2,), (1, 2), (5, 5)


def thugs(count=6, **keys):
    return (
        extra("Thug", count=count, side="pursuer", secrecy="masked", traits=keys.pop("traits", {}))
        | keys
    )


def hero(name, **keys):
    return having(name, player=True, side="quarry", **keys)


def scene(*cast, kind="fight", lead="short", **more):
    return {
        "title": "Test",
        "ruleset": "steel-horizons",
        "scene": {"kind": kind, "lead": lead} | more.pop("settings", {}),
        "characters": [each for each in cast if "driver" not in each],
        "vehicles": [each for each in cast if "driver" in each],
    } | more


def brawl(*cast, **keys):
    """The first of the cast goes first. The GM has a Benny for each player."""
    return Road(scene(*(cast or (thugs(), hero("Ann"), hero("Bob"))), **keys)).start()


def attacks(play):
    return re.findall(r"(Thug \d+) attacks (\w+)", play.story())


def test_sw_6_one_sheet_makes_extras_with_one_card_and_one_row():
    play = brawl()
    row, *others = play.panels(SPECTATOR).initiative.order
    assert (row.group, len(row.members), len(others)) == ("Thug", 6, 2)
    assert play.story().count("Spades") == 1
    play.give("Thug 2", "shaken").end_turn()
    assert play.choices("attack", "target") == [f"Thug {n}" for n in range(1, 7)]
    assert [play.has(f"Thug {n}") for n in (1, 2)] == [set(), {"shaken"}]


def test_a_group_of_30_and_one_player_are_two_cards_however_the_group_is_spelled():
    assert len(brawl(thugs(30), hero("Ann")).panels().initiative.order) == 2
    mob = [extra(f"T{n}", side="pursuer", group=("Thugs", "thugs ")[n % 2]) for n in range(30)]
    order = brawl(*mob, hero("Ann")).panels().initiative.order
    assert len({row.card for row in order}) == 2
    assert [row.shared for row in order] == [True] * 30 + [False]


def test_sw_6_one_command_attacks_with_all_on_evenly_shared_targets_and_sums_it_up():
    play = brawl().roll("attack", *HIT, *SCRATCH, *MISS * 4, *HIT, *SCRATCH)
    assert [target for _, target in attacks(play)] == ["Ann", "Bob"] * 3
    assert (play.up, play.game.gm_points) == ("Ann", 2)
    plain = [line.text for line in play.lines() if line.seq == play.seq and not line.detail]
    assert plain == ["Thug: 6 attack.", "Thug: 1 of 3 hit Ann, 1 of 3 hit Bob."]
    told = "".join(recap(play.timeline, play.timeline.head, released=True))
    assert ("1 of 3 hit Ann" in told, "Thug 2 attacks" in told) == (True, False)
    assert play.undo().up == "Thug 1"


def test_sw_6_the_gm_can_assign_targets():
    play = brawl().roll("attack", *MISS * 6, target="Bob", target_2="Ann")
    assert [target for _, target in attacks(play)] == ["Bob", "Ann", "Bob", "Bob", "Bob", "Bob"]


def test_sw_6_it_pauses_for_a_players_soak_and_then_goes_on():
    play = brawl(thugs(3), hero("Ann", bennies=1)).roll("attack", *MISS, *HIT, *WOUND)
    assert {offer.action for offer in play.offers(player("Ann"))} == {"soak", "decline"}
    play.roll("soak", 5, 2, *MISS)
    assert (play.wounds("Ann"), len(attacks(play)), play.up) == (0, 3, "Ann")


def test_sw_6_each_shaken_member_rolls_to_recover_and_only_the_able_attack():
    play = brawl(hero("Ann"), thugs(3)).give("Thug 1", "shaken").give("Thug 3", "shaken")
    assert play.roll("end-turn", *MISS, *HIT).offer("attack").label == "Attack with all 2"
    assert [name for name, _ in attacks(play.roll("attack", *MISS * 2))] == ["Thug 2", "Thug 3"]
    assert play.game.initiative.round == 2


def test_a_fallen_target_is_not_attacked_again():
    play = brawl(thugs(4), extra("Ann", side="quarry"), hero("Bob"))
    play.roll("attack", *HIT, *WOUND, *MISS * 3)
    assert [target for _, target in attacks(play)] == ["Ann", "Bob", "Bob", "Bob"]


def test_a_group_with_melee_weapons_runs_in_and_gangs_up_in_one_command():
    play = brawl(thugs(4, weapons=[PISTOL, KNIFE]), hero("Ann"), hero("Bob"))
    shown = play.preview("attack", weapon="Knife")
    play.roll("attack", *MISS * 4, weapon="Knife")
    rolled = [event.roll for event in play.events(Rolled)]
    assert rolled[0].modifiers == shown.modifiers
    assert [roll.total for roll in rolled] == [0, 0, 1, 1]
    assert len(play.game.scene.engaged) == 4


def test_sw_5_a_group_maneuvers_with_one_roll_and_a_wild_die():
    play = brawl(thugs(), hero("Ann"), kind="chase", lead="medium")
    assert "and a Wild Die" in play.offer("change-position").preview.roll
    play.roll("change-position", 2, 5)
    assert set(play.game.scene.leads.values()) == {"short"}
    assert play.actions() >= {"end-turn"}
    assert "attack" not in play.actions()
    assert play.end_turn().up == "Ann"


def test_a_group_in_a_vehicle_drives_and_shoots_in_two_commands():
    van = vehicle("Van", "pursuer", "thug")
    play = brawl(van, thugs(3), hero("Ann"), kind="chase", lead="medium")
    assert play.game.vehicle("Van").crew == ("Thug 1", "Thug 2", "Thug 3")
    play.roll("change-position", 5).roll("attack", *MISS * 2)
    assert (play.lead("Ann", "Van"), play.up) == ("short", "Ann")


def test_sw_5_case_18_a_groups_notice_is_one_roll_that_stands_for_all():
    play = brawl(thugs(5, traits={"notice": "d6"}), hero("Ann"))
    play.roll("call-roll", 2, 5, target="Thug", trait="notice").act("keep")
    assert "Notice, for all of Thug: a success" in play.story()
    play.roll("call-roll", *MISS * 5, target="Thug", trait="vigor")
    ambush = Road(
        scene(thugs(5, traits={"notice": "d6"}), hero("Ann"), settings={"ambush": "quarry"})
    )
    assert len(ambush.dice(2, 5).act("start").game.initiative.slots) == 6
    assert ambush.thrown() == [(6, 6)]


def test_a_member_can_be_played_alone_and_the_rest_go_on_as_one():
    play = brawl().act("act-alone", target="Thug 4")
    assert play.up == "Thug 4"
    assert "test" in play.actions()
    assert play.end_turn().offer("attack").label == "Attack with all 5"


def test_a_group_goes_on_hold_and_comes_off_it_as_one():
    play = brawl().act("hold")
    assert [offer.actor for offer in play.offers() if offer.action == "resume"] == ["Thug 1"]
    assert play.act("resume").end_turn().offer("attack").label == "Attack with all 6"


def test_typed_dice_and_a_fix_of_the_past_hold_for_a_groups_attack():
    play = brawl(thugs(2), hero("Ann"), options={"dice": "typed"})
    before = play.seq
    play.act("attack").act("dice", faces=[2]).act("dice", faces=[4]).act("dice", faces=[5, 5])
    assert play.pass_questions().wounds("Ann") == 1
    play.amend(before, "set-condition", target="Thug 2", condition="distracted")
    assert play.wounds("Ann") == 0


def test_the_autopilot_plays_a_group_as_one():
    play = brawl()
    engine = play.offer_index.engine
    assert choose(engine.ruleset, play.game, engine.plays, "Thug 1")[0].label == "Attack with all 6"


def test_the_gms_tools_take_the_whole_group():
    play = brawl(hero("Ann"), extra("Boss", side="pursuer"))
    play.act("add-character", character=thugs(3, secrecy="hidden"))
    assert "Thug" not in repr(play.panels(SPECTATOR)) + play.story(SPECTATOR)
    play.act("set-secrecy", lead="long")
    assert [len(row.members) for row in play.panels().initiative.order] == [0, 0, 3]
    play.act("edit-character", target="Thug 2", character={"toughness": 9, "count": 4})
    sheets = play.panels().sheets
    assert [sheets[f"Thug {n}"]["toughness"] for n in range(1, 5)] == [9] * 4
    assert play.lead("Ann", "Thug 4") == "long"
    play.act("edit-character", target="Thug 1", character={"count": 2})
    assert play.game.groups() == {"Thug": ["Thug 1", "Thug 2"]}
    assert list(play.act("remove", target="Thug").game.characters) == ["Ann", "Boss"]
    play.act("edit-character", target="Boss", character={"count": 2})
    assert play.game.groups() == {"Boss": ["Boss 1", "Boss 2"]}


def test_a_group_is_saved_as_one_entry_with_those_who_are_left():
    (entry,) = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])["characters"]
    play = brawl(entry, hero("Ann"), vehicle("Van", "pursuer", "Thug")).act(
        "remove", target="Thug 2"
    )
    saved = scenario_of(play.game)
    assert [(who["name"], who["count"]) for who in saved["characters"]] == [("Thug", 5), ("Ann", 1)]
    assert (saved["vehicles"][0]["driver"], saved["vehicles"][0]["passengers"]) == ("Thug", [])
    assert Road(saved).game.vehicle("Van").crew == tuple(f"Thug {n}" for n in range(1, 6))
    apart = scenario_of(play.act("set-secrecy", target="Thug 6", secrecy="hidden").game)
    assert Road(apart).game.hidden("Thug 6")


@pytest.mark.parametrize(
    ("cast", "fault"),
    [
        ([thugs(wild_card=True)], "only Extras come in groups"),
        ([thugs(player=True)], "cannot be a group"),
        ([thugs(), hero("thug 3")], "already in use"),
        ([thugs(side=None)], '"Thug 1" is in no vehicle'),
        ([thugs(50) | {"name": name} for name in "ABCDE"], "at most 200"),
    ],
)
def test_a_group_that_cannot_be_is_one_fault(cast, fault):
    with pytest.raises(FaultError, match=fault) as raised:
        open_encounter(scene(*cast))
    assert len(raised.value.faults) == 1
