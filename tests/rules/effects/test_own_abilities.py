"""The abilities that a scenario defines for itself."""

import tomllib

import pytest

from getaway_clients import Client
from getaway_projections.viewer import SPECTATOR
from getaway_rules.scenario.loader import open_encounter
from getaway_rules.scenario.spelling import FaultError
from tests.rules.abilities.heroes import (
    MISS,
    called,
    cop,
    defining,
    extra,
    having,
    hero,
    named,
    offered,
    on_foot,
    rows,
    total,
    with_own,
)
from tests.support.rooftops import chimney_row
from tests.support.samples import open_sample
from tests.support.tables import seated

SHARP = {"amount": 2, "rolls": ["shooting"]}


def knack(*effects, **keys):
    return {"name": "Knack", "effects": list(effects), **keys}


def gifted(effect, *cast, **keys):
    return defining([knack(effect)], hero("Knack", **keys), *cast)


def faults(abilities):
    with pytest.raises(FaultError) as refusal:
        open_encounter(with_own(abilities))
    return [(fault.place, fault.cause) for fault in refusal.value.faults]


def test_add_is_for_those_who_list_it():
    road = gifted(SHARP)
    assert (road.modifiers("attack"), road.modifiers("attack", weapon="Knife")) == (
        {"Knack": 2},
        {},
    )
    assert road.until("Cop").modifiers("attack") == {}
    assert [(row.name, row.status) for row in rows(road)] == [("Knack", "applied")]


@pytest.mark.parametrize(
    ("effect", "left"),
    [
        ({"kind": "ignore", "amount": 9}, 0),
        ({"kind": "ignore", "amount": 9, "of": ["wounds"]}, -4),
        ({"kind": "ignore", "amount": 2, "of": ["fatigue"], "otherwise": 1}, -4),
        ({"kind": "halve", "of": ["cover"]}, -3),
    ],
)
def test_ignore_and_halve(effect, left):
    road = gifted(effect | {"rolls": ["attack"]}).wound("Hero", 1)
    assert total(road.modifiers("attack", cover="medium")) == left


def test_fail():
    road = gifted({"kind": "fail", "rolls": ["attack"]}).roll("attack", 7, 2)
    assert road.thrown("damage") == []


@pytest.mark.parametrize(
    ("effect", "faces", "thrown"),
    [
        ({"kind": "add-die", "amount": 4, "rolls": ["damage"]}, (4, 2, 1, 1, 1), [8, 6, 6, 6, 4]),
        ({"kind": "add-die", "amount": 4, "rolls": ["attack"]}, (2, 2, 2, 1, 1), [8, 6, 4, 6, 6]),
        ({"kind": "wild-die", "amount": 8, "rolls": ["shooting"]}, MISS, [8, 8]),
        ({"kind": "step", "amount": 2, "rolls": ["shooting"]}, MISS, [12, 6]),
        ({"kind": "step", "amount": -9, "rolls": ["shooting"]}, MISS, [4, 6]),
    ],
)
def test_the_kinds_that_change_dice(effect, faces, thrown):
    road = gifted(effect).roll("attack", *faces)
    assert sorted(side for throw in road.thrown() for side in throw) == sorted(thrown)


def test_raise_die_and_double():
    effects = {"kind": "raise-die", "amount": 12}, {"kind": "double"}
    road = defining([knack(*(e | {"rolls": ["damage"]} for e in effects))], hero("Knack"))
    road.roll("attack", 7, 2, 1, 1, 1, modifier=1)
    assert (road.thrown("damage"), road.rolls()[-1].total) == ([(6, 6, 12)], 6)


def test_reroll():
    road = gifted({"kind": "reroll", "rolls": ["attack"]}).roll("attack", *MISS)
    assert "Knack" in road.offer("reroll").label


@pytest.mark.parametrize(
    ("number", "printed", "ap", "needed"),
    [
        ("toughness", False, 2, 8),
        ("toughness", True, 0, 6),
        ("armor", False, 0, 8),
        ("armor", False, 2, 6),
    ],
)
def test_number(number, printed, ap, needed):
    road = gifted({"kind": "number", "of": [number], "amount": 2, "printed": printed})
    assert road.act("deal-damage", target="Hero", damage=1, ap=ap).rolls()[-1].target == needed


def test_starting_bennies_count_for_newcomers_too():
    lucky = {key: value for key, value in hero("Knack").items() if key != "bennies"}
    effect = {"kind": "number", "of": ["bennies"], "amount": 2, "printed": True}
    road = defining([knack(effect)], lucky)
    road.act("add-character", character=lucky | {"name": "Twin", "side": "quarry"})
    assert (road.bennies("Hero"), road.bennies("Twin")) == (4, 4)


def test_rule():
    ability = knack({"kind": "rule", "of": ["best-card"], "amount": 4})
    road = defining([ability], hero("Knack"), cards=["2C", "3C", "4C", "9C", "5C"])
    assert road.cards() == {"Hero": "9C", "Cop": "5C"}


def test_against_and_allies():
    road = gifted(SHARP | {"whom": "against"})
    assert (road.modifiers("attack"), road.until("Cop").modifiers("attack")) == ({}, {"Knack": 2})
    road = gifted(SHARP | {"whom": "allies"}, having("Pal"))
    seen = [road.until(name).modifiers("attack") for name in ("Hero", "Pal", "Cop")]
    assert seen == [{}, {"Knack": 2}, {}]


def test_when_needs_all_of_its_facts():
    road = gifted(SHARP | {"when": ["fatigued", "not prone"]})
    seen = [called(road, "shooting")]
    seen += [
        called(road.give("Hero", condition), "shooting") for condition in ("fatigued", "prone")
    ]
    assert ["Knack" in modifiers for modifiers in seen] == [False, True, False]


def test_once_a_round():
    road = gifted(SHARP | {"uses": "once-a-round"}).roll("attack", *MISS, actions=2)
    assert (named(road.rolls()[-1])["Knack"], "Knack" in road.modifiers("attack")) == (2, False)
    assert road.next_turn("Hero").modifiers("attack") == {"Knack": 2}


def test_on_request():
    road = gifted(SHARP | {"when": ["on-request"]})
    assert (road.modifiers("attack"), rows(road)[0].status) == ({}, "on-request")
    assert road.act("switch-ability").modifiers("attack") == {"Knack": 2}


def test_a_subject_a_severity_and_an_improved_form():
    abilities = [
        knack({"amount": 1, "rolls": ["$"]}, major=[{"amount": 2, "rolls": ["$"]}]),
        knack({"amount": 3, "rolls": ["$"]}, name="Improved Knack", replaces=["knack"]),
    ]
    names = "Knack (Vigor)", "Knack (Major, Spirit)", "Knack (Taunt)", "Knack (Imp) (Taunt)"
    road = defining(abilities, hero(*names))
    assert [total(called(road, t)) for t in ("vigor", "spirit", "taunt", "smarts")] == [1, 2, 3, 0]


@pytest.mark.parametrize("printed", ["gun fu", "GUN-FU!", "  Gun   Fu ", "gunplay"])
def test_letter_case_and_spacing_do_not_matter(printed):
    effect = {"Kind": "Add", "Amount": "+2", "Rolls": ["Common Knowledge"], "When": ["Wild Card"]}
    ability = {"Name": " Gun  Fu", "Also": ["Gun Play"], "Effects": [effect]}
    road = defining([ability], hero(printed, traits={"common-knowledge": "d6"}))
    assert called(road, "common-knowledge") == {"Gun Fu": 2}


def test_a_core_edge_can_be_overridden_in_one_encounter():
    abilities = [knack(SHARP, name="quick"), {"name": "Dodge"}]
    road = defining(abilities, hero("Quick"), cop("Dodge"), cards=["3C", "2C"])
    assert (road.cards()["Hero"], total(road.modifiers("attack"))) == ("3C", 2)
    assert rows(road, "Cop")[0].status == "table"
    assert defining([], cop("Dodge")).modifiers("attack") == {"Dodge": -2}


@pytest.mark.parametrize(
    ("effect", "place", "cause"),
    [
        (SHARP | {"kind": "ad"}, ".kind", '"ad"'),
        (SHARP | {"rolls": ["shoting"]}, ".rolls", '"shooting"'),
        (SHARP | {"when": ["not-jokr"]}, ".when", '"joker"'),
        (SHARP | {"of": ["toughness"]}, ".of", '"toughness"'),
        (SHARP | {"whom": "foes"}, ".whom", '"foes"'),
        (SHARP | {"uses": "twice"}, ".uses", '"twice"'),
        (SHARP | {"amount": 21}, ".amount", "20"),
        (SHARP | {"amount": "lots"}, ".amount", '"lots"'),
        (SHARP | {"otherwise": -1}, ".otherwise", "0"),
        (SHARP | {"amont": 1}, "", '"amont"'),
        (SHARP | {"rolls": ["shooting"] * 13}, ".rolls", "12"),
        ({"amount": 2}, "", '"rolls"'),
        ({"rolls": ["attack"]}, "", '"amount"'),
        ({"kind": "number", "amount": 1}, "", '"of"'),
        ({"kind": "rule", "of": ["frenzy"], "amount": 6}, "", "0 to 5"),
        ({"kind": "add-die", "amount": 7, "rolls": ["damage"]}, "", "sides"),
        (SHARP | {"kind": "step", "whom": "allies"}, "", "bearer alone"),
    ],
)
@pytest.mark.parametrize("key", ["effects", "major"])
def test_a_faulty_effect_is_named_by_its_place(key, effect, place, cause):
    ((at, why),) = faults([{"name": "Fine"}, {"name": "Knack", key: [SHARP, effect]}])
    assert (at, cause in why) == (f"abilities[1].{key}[1]{place}", True)


@pytest.mark.parametrize(
    ("abilities", "place", "cause"),
    [
        (knack(), "abilities", "[[abilities]]"),
        (["Knack"], "abilities[0]", "Knack"),
        ([{"effects": [SHARP]}], "abilities[0].name", "missing"),
        ([{"name": "!?"}], "abilities[0].name", "a letter"),
        ([{"name": "K" * 81}], "abilities[0].name", "80"),
        ([knack(text="k" * 201)], "abilities[0].text", "200"),
        ([knack(*[SHARP] * 13)], "abilities[0].effects", "12"),
        ([knack(), {"name": "KNACK!"}], "abilities[1].name", "twice"),
        ([{"name": f"K{n}"} for n in range(201)], "abilities[200]", "at most 200"),
    ],
)
def test_a_faulty_ability_is_named_by_its_place(abilities, place, cause):
    ((at, why),) = faults(abilities)
    assert (at, cause in why) == (place, True)


def test_all_faulty_effects_are_listed_at_once():
    found = faults([knack({"amount": 1}, SHARP | {"kind": "x"}), knack({}, name="Other")])
    assert [place for place, _ in found] == [
        "abilities[0].effects[0]",
        "abilities[0].effects[1].kind",
        "abilities[1].effects[0]",
    ]


def test_the_most_that_is_allowed_plays():
    abilities = [knack(*[SHARP] * 12, name=f"K{n}") for n in range(200)]
    road = defining(abilities, hero("K0", "K199")).roll("other", *MISS, trait="shooting")
    assert road.rolls()[-1].total == 2 + 48


def test_a_ruleset_without_a_catalogue_defines_none():
    scenario = chimney_row() | {"abilities": [knack()]}
    with pytest.raises(FaultError, match="defines no abilities"):
        open_encounter(scenario)


RICH = [
    knack(
        SHARP | {"when": ["not-prone", "with-Pistol"], "uses": "once-a-round"},
        {"kind": "ignore", "amount": 2, "rolls": ["skill-Star Lore", "$"], "otherwise": 1},
        {"kind": "number", "of": ["parry"], "amount": 1, "printed": True, "whom": "allies"},
        major=[{"amount": -1, "rolls": ["attack"], "when": ["with-$"], "whom": "against"}],
        also=["Flair"],
        replaces=["Luck"],
        text="A way with guns.",
    ),
    {"name": "Reminder"},
]


async def test_they_survive_the_check_route_and_saving_the_cast(server):
    scenario = with_own(RICH, *on_foot(hero("Flair")))
    made = await server.create(scenario)
    async with server.http() as http:
        checked = (await http.post("/api/scenarios/check", json=scenario)).json()
    async with server.http(made.tokens["gm"]) as http:
        saved = (await http.get(f"/api/encounters/{made.id}/scenario")).json()
    for answer in (checked, saved):
        assert answer["abilities"]["Hero"][0]["text"] == "A way with guns."
        for again in (answer["scenario"], tomllib.loads(answer["toml"])):
            assert open_encounter(again) == open_encounter(scenario)


async def test_they_survive_export_and_import(server):
    made = await server.create(with_own([knack(SHARP)], *on_foot(hero("Knack"))))
    async with Client(made.links["gm"]) as gm:
        export = await gm.export()
    async with await open_sample(server, export) as gm:
        await gm.act("call-roll", target="Hero", trait="shooting")
        assert "Knack +2" in " ".join(line.text for line in gm.journal)


async def test_outsiders_learn_nothing_of_those_that_only_the_masked_have(server):
    effects = SHARP, {"amount": -1, "rolls": ["attack", "damage"], "whom": "against"}
    secret = knack(*effects, SHARP | {"whom": "allies"}, name="Xyzzy Plugh", text="Xyzzy")
    boss = cop("Xyzzy Plugh", secrecy="masked")
    cast = on_foot(hero("Xyzy Plugh", player=True), boss, extra("Thug", side="pursuer"))
    async with seated(server, with_own([secret], *cast)) as table:
        await table.gm.act("start")
        for name in ("Cop", "Thug"):
            await table.gm.act("call-roll", target=name, trait="shooting", needs=1)
            while any(offer.action == "keep" for offer in table.plays):
                await table.gm.act("keep")
        assert "Xyzzy" in " ".join(line.text for line in table.gm.journal)
        for role in table.outsiders:
            told = (await table.get(role, "/abilities?name=Hero")).text
            assert "Xyzzy" not in told + await table.all_text(role)
            assert (await table.request(role, "GET", "/scenario")).status_code == 403


def test_a_masked_targets_own_ability_is_not_named_to_outsiders():
    effect = {"amount": -1, "rolls": ["attack", "damage"], "whom": "against"}
    road = defining([knack(effect)], cop("Knack", secrecy="masked")).roll("attack", 5, 2, 1, 1)
    assert ("Knack" in road.story(), "Knack" in road.story(SPECTATOR)) == (True, False)
    assert ("Hero", "end-turn") in offered(road)


def test_an_overridden_edge_keeps_its_other_spellings():
    road = defining([{"name": "Mr. Fix It", "effects": [SHARP]}], hero("Mister Fix It"))
    assert total(road.modifiers("attack")) == 2


def test_an_overridden_improved_edge_still_replaces_the_basic_one():
    effect = {"amount": 4, "kind": "ignore", "rolls": ["trait"], "of": ["fatigue"]}
    own = {"name": "Improved Nerves of Steel", "effects": [effect]}
    road = defining([own], hero("Nerves of Steel", "Nerves of Steel (Imp)")).wound("Hero", 1)
    assert total(road.modifiers("attack")) == -1


def test_two_effects_of_one_ability_each_work_once_a_round():
    effects = [{"amount": 1, "rolls": [r], "uses": "once-a-round"} for r in ("attack", "damage")]
    road = defining([{"name": "Knack", "effects": effects}], hero("Knack"))
    assert [named(r) for r in road.roll("attack", 4, 2, 1, 1).rolls()] == [{"Knack": 1}] * 2


@pytest.mark.parametrize(
    "effect",
    [
        {"kind": "step", "amount": 1, "rolls": ["attack"]},
        {"kind": "wild-die", "amount": 10, "rolls": ["trait"]},
        {"kind": "step", "amount": 1, "rolls": ["shooting"], "when": ["first-action"]},
        {"kind": "reroll", "rolls": ["damage"]},
        {"kind": "double", "rolls": ["attack"]},
        {"amount": 1, "rolls": ["skill-shooting"]},
        {"amount": 1, "rolls": ["with-pistol"]},
    ],
    ids=str,
)
def test_an_own_effect_does_something_or_is_refused(effect):
    def seen(*names):
        road = defining([{"name": "Knack", "effects": [effect]}], hero(*names))
        road.roll("attack", 4, 2, 1, 1)
        return road.thrown(), road.rolls(), offered(road)

    try:
        with_it = seen("Knack")
    except FaultError:
        return
    assert with_it != seen()


def test_an_ability_that_replaces_an_unknown_name_is_a_fault():
    with pytest.raises(FaultError, match="replaces"):
        defining([{"name": "Knack", "replaces": ["Dodje"]}])
