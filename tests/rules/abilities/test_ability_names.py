"""What the names on a sheet are taken for, and what the sheet's reader is told of them."""

import pytest
import tomli_w
from typer.testing import CliRunner

from getaway_server.cli import app
from tests.rules.abilities.heroes import (
    afoot,
    called,
    cop,
    having,
    hero,
    on_foot,
    rows,
    with_own,
)
from tests.rules.steel_horizons.road import chase
from tests.support.tables import seated


def split(names):
    return [" ".join(name.split()) for name in names.split(",")]


IMPROVABLE = split("""Level Headed, Rapid Fire, Frenzy, Sweep, Trademark Weapon, First Strike,
    Counterattack, Dodge, Block, Extraction, Nerves of Steel, Arcane Resistance, Rapid Recharge""")
CARD_EDGES = split("Quick, Level Headed, Improved Level Headed, Hesitant")
APPLIED = CARD_EDGES + split("""Ace, Steady Hands, Free Runner, Acrobat, Calculating, Danger Sense,
    Alertness, Marksman, Dead Shot, Mighty Blow, Double Tap, Rapid Fire, Improved Rapid Fire,
    Rock and Roll!, Frenzy, Improved Frenzy, Sweep, Improved Sweep, Two-Fisted, Two-Gun Kid,
    Ambidextrous, Trademark Weapon, Improved Trademark Weapon, Martial Artist, Martial Warrior,
    Brawler, Bruiser, Weapon Master, Master of Arms, Assassin, Giant Killer, No Mercy,
    Improvisational Fighter, Brute, Counterattack, Improved Counterattack, Berserk, Dodge,
    Improved Dodge, Combat Acrobat, Combat Reflexes, Iron Jaw, Nerves of Steel,
    Improved Nerves of Steel, Tough as Nails, Tougher than Nails, Brave, Elan, Master, Healer,
    Fast Healer, Mr. Fix It, Strong Willed, Iron Will, Killer Instinct, Humiliate, Charismatic,
    Reliable, Menacing, Scholar, Feint, Bolster, Retort, Provoke, Rabble-Rouser, Work the Room,
    Work the Crowd, Common Bond, Beast Bond, Command, Command Presence, Fervor, Hold the Line!,
    Inspire, Natural Leader, Tactician, Master Tactician, Mentalist, Block, Improved Block, Anemic,
    Blind, Clueless, Clumsy, Elderly, Mean, Mild Mannered, One Arm, One Eye, Slow, Thin Skinned,
    Tongue-Tied, Ugly, Yellow, First Strike, Improved First Strike, Chi, Extraction,
    Improved Extraction, Hard to Kill, Harder to Kill""")
ON_REQUEST = split("""Champion, Liquid Courage, Attractive, Very Attractive, All Thumbs, Bad Eyes,
    Can't Swim, Hard of Hearing, Outsider, Phobia""")
FOR_POWERS = split("""Arcane Resistance,
    Improved Arcane Resistance, Channeling, Concentration, Extra Effort, Gadgeteer,
    Holy/Unholy Warrior, Power Surge, Rapid Recharge, Improved Rapid Recharge, Soul Drain""")
PRINTED = split("""Brawny, Fleet-Footed, Luck, Great Luck, Professional, Expert, Arcane Background,
    New Powers, Power Points, Bad Luck, Obese, Small, Young""")
NO_EFFECT = split("""Aristocrat, Artificer, Beast Master, Connections, Fame, Famous, Filthy Rich,
    Followers, Investigator, Jack-of-all-Trades, Linguist, McGyver, Rich, Scavenger, Sidekick,
    Soldier, Streetwise, Thief, Wizard, Woodsman, Arrogant, Big Mouth, Bloodthirsty, Cautious,
    Code of Honor, Curious, Death Wish, Delusional, Doubting Thomas, Driven, Enemy, Greedy, Habit,
    Heroic, Illiterate, Impulsive, Jealous, Loyal, Mute, Obligation, Overconfident, Pacifist,
    Poverty, Quirk, Ruthless, Secret, Shamed, Stubborn, Vengeful, Vow, Wanted, Suspicious""")
ALL = APPLIED + ON_REQUEST + FOR_POWERS + PRINTED + NO_EFFECT
UNKNOWN = split("""Quick Draw, Quick-Draw, Master of Disguise, Quick (Imp), Improved Ace, Ace Pilot,
    Small Arms Expert, Weakness (Fire), Slow Regeneration, Blind Fighting, Lucky Shot, Commander,
    Imp, Improved, (Major), ???, 12, Arrogant or Curious, \N{SNOWMAN}""")
NUMBERS = {"toughness": 6, "parry": 6, "pace": 6, "size": 0, "bennies": 0}


def read(names, key="edges"):
    """The rows of a sheet with these names, in lots as long as a list may be."""
    lots = (names[n : n + 100] for n in range(0, len(names), 100))
    return [row for lot in lots for row in rows(chase(hero(**{key: lot})))]


@pytest.mark.parametrize("key", ["edges", "hindrances", "abilities"])
@pytest.mark.parametrize(
    "spell",
    [
        str,
        str.lower,
        str.upper,
        lambda name: name.replace("-", " ").strip("!"),
        lambda name: name.replace(" ", "-"),
        "{}.".format,
        " {} (Minor)".format,
        "{} (Major\N{EM DASH}a subject".format,
    ],
    ids=["plain", "lower", "upper", "spaces", "hyphens", "stop", "severity", "unclosed"],
)
def test_every_core_name_is_known_in_any_list(key, spell):
    found = read([*map(spell, ALL)], key)
    known = [row.name.removesuffix(" (Major)") for row in found if row.status != "unknown"]
    assert known == ALL


@pytest.mark.parametrize("form", ["{} (Imp)", "{} (Improved)", "Imp. {}", "{} (imp.)", "{}, Imp"])
def test_an_improved_edge_has_several_spellings(form):
    found = read([form.format(name) for name in IMPROVABLE])
    assert [row.name for row in found] == [f"Improved {name}" for name in IMPROVABLE]


def test_other_printed_spellings():
    spellings = {
        "Élan": "Elan",
        "E\N{COMBINING ACUTE ACCENT}lan": "Elan",
        "Rock & Roll": "Rock and Roll!",
        "Counter Attack": "Counterattack",
        "Counter Attack (Imp)": "Improved Counterattack",
        "Mister Fix It": "Mr. Fix It",
        "Mr. Fix-It": "Mr. Fix It",
        "Holy Warrior": "Holy/Unholy Warrior",
        "Unholy Warrior": "Holy/Unholy Warrior",
        "Cannot Swim": "Can't Swim",
        "Can\N{RIGHT SINGLE QUOTATION MARK}t Swim": "Can't Swim",
        "Bad Luck (major)": "Bad Luck",
        "Vow (Minor\N{EM DASH}Serve the Coalition)": "Vow",
        "Enemy (minor, a rival": "Enemy",
        "Alertness (Sensors).": "Alertness",
        "Arcane Background (Weird Science)": "Arcane Background",
        "Master (Driving)": "Master",
        "Level\N{NO-BREAK SPACE}Headed": "Level Headed",
    }
    assert [row.name for row in read([*spellings])] == [*spellings.values()]


@pytest.mark.parametrize(
    ("printed", "value"),
    [
        ("Ugly", -1),
        ("Ugly (minor)", -1),
        ("Ugly (major)", -2),
        ("UGLY (MAJOR", -2),
        ("Ugly (Major\N{EM DASH}scars)", -2),
        ("Ugly (Major-scars)", -2),
        ("Ugly (scars; Major).", -2),
        ("Ugly (Minor\N{EM DASH}a major scar)", -1),
    ],
)
def test_a_hindrance_is_minor_unless_it_says_otherwise(printed, value):
    assert called(chase(hero(hindrances=[printed])), "persuasion") == {"Ugly": value}


def test_a_name_that_is_listed_twice_counts_once_at_its_strongest():
    road = chase(hero("Ugly", "Menacing", hindrances=["Ugly (Major)"], abilities=["menacing"]))
    assert called(road, "persuasion") | called(road, "intimidation") == {"Ugly": -2, "Menacing": 2}


def test_an_unknown_name_stays_on_the_sheet_as_it_was_typed():
    road = chase(hero(*UNKNOWN))
    assert [(row.name, row.status) for row in rows(road)] == [(n, "unknown") for n in UNKNOWN]
    assert list(road.panels().sheets["Hero"]["edges"]) == UNKNOWN


def test_no_other_name_draws_a_second_card():
    others = [name for name in ALL + UNKNOWN if name not in CARD_EDGES]
    sheet = hero(*others[:100], hindrances=others[100:200], abilities=others[200:])
    assert chase(sheet, cards=["2C", "10H"]).cards() == {"Hero": "2C", "Cop": "10H"}


def test_names_with_no_effect_change_no_offer_odds_or_number():
    def seen(*names):
        road = afoot(bare("Hero", *names), bare("Cop", *names))
        called_for = [called(road, trait) for trait in ("spirit", "vigor", "notice", "persuasion")]
        return road.offers(), called_for, numbers(*names)

    assert seen(*NO_EFFECT, *FOR_POWERS, *UNKNOWN) == seen()


def bare(name, *names, **keys):
    """A player's character whose numbers the engine works out, unless they are given."""
    sheet = having(name, *names, player=True)
    return {key: value for key, value in sheet.items() if key not in NUMBERS} | keys


def numbers(*names, **keys):
    """Toughness, Parry and Bennies, as they show in play."""
    road = afoot(hero(), bare("Cop", *names, **keys)).roll("attack", 1, 2, weapon="Knife")
    parry = road.rolls()[-1].target
    road.act("deal-damage", target="Cop", damage=1)
    return road.rolls()[-1].target, parry, road.bennies("Cop")


WORKED_OUT = [
    (["Brawny"], (7, 6, 3)),
    (["Obese"], (7, 6, 3)),
    (["Small"], (5, 6, 3)),
    (["Luck"], (6, 6, 4)),
    (["Luck", "Great Luck"], (6, 6, 5)),
    (["Bad Luck"], (6, 6, 2)),
    (["Young"], (6, 6, 4)),
    (["Young (Major)"], (5, 6, 5)),
    (["Brawler"], (7, 6, 3)),
    (["Brawler", "Bruiser"], (8, 6, 3)),
    (["Block"], (6, 7, 3)),
    (["Block", "Block (Imp)"], (6, 8, 3)),
    (["Weapon Master"], (6, 7, 3)),
    (["Weapon Master", "Master of Arms"], (6, 8, 3)),
    (["Trademark Weapon (knife)"], (6, 7, 3)),
    (["Improved Trademark Weapon (knife)"], (6, 8, 3)),
    (["Professional (Fighting)", "Expert (Vigor)"], (6, 6, 3)),
]


@pytest.mark.parametrize(("names", "expected"), WORKED_OUT, ids=str)
def test_a_printed_bonus_counts_only_in_a_number_that_is_left_out(names, expected):
    assert numbers(*names) == expected
    assert numbers(*names, toughness=9, parry=9, bennies=1) == (9, 9, 1)


def test_a_size_on_the_sheet_already_holds_brawny():
    assert numbers("Brawny", size=1) == (7, 6, 3)


@pytest.mark.parametrize(
    ("name", "pace"),
    [("Fleet-Footed", 8), ("Slow", 5), ("Slow (Major)", 4), ("Obese", 5), ("Elderly", 5)],
)
def test_pace_is_changed_only_where_it_is_left_out(name, pace):
    for own in ({}, {"pace": pace}):
        races = (afoot(hero(name, **own), cop(pace=other)) for other in (pace - 1, pace))
        assert [road.modifiers("change-position").get("faster") for road in races] == [1, None]


@pytest.mark.parametrize(
    ("names", "keys", "status"),
    [
        (APPLIED + FOR_POWERS, {}, "applied"),
        (ON_REQUEST, {}, "on-request"),
        (NO_EFFECT, {}, "table"),
        (PRINTED, NUMBERS | {"power_points": 10}, "printed"),
    ],
    ids=["applied", "on-request", "table", "printed"],
)
def test_each_name_says_what_becomes_of_it(names, keys, status):
    found = {name: rows(chase(hero(f"{name} (shooting)", **keys)))[0].status for name in names}
    assert found == dict.fromkeys(names, status)


def test_an_edge_that_lacks_its_subject_is_not_shown_as_applied():
    assert [row.status for row in rows(chase(hero("Scholar", "Master")))] == ["table", "table"]


def test_a_row_is_printed_only_where_the_sheet_has_the_number():
    road = chase(bare("Hero", "Alertness", "Menacing", "Luck", traits={"notice": "d6+2"}))
    assert [row.status for row in rows(road)] == ["printed", "applied", "applied"]


def test_a_row_says_which_edge_includes_it():
    lesser, greater = read(["Dodge", "Dodge (Imp)"])
    assert ("Dodge (Imp)" in lesser.text, greater.status) == (True, "applied")


@pytest.mark.parametrize(
    ("keys", "doubt"),
    [
        ({"edges": ["Quik"]}, "Did you mean"),
        ({"edges": ["Level Heded"]}, '"Level Headed"'),
        ({"traits": {"drivng": "d8"}}, '"Driving"'),
        ({"edges": ["Trademark Weapon (saber)"]}, '"saber"'),
        ({"edges": ["Scholar (Cooking)"]}, '"Cooking"'),
        ({"edges": ["Master"]}, "brackets"),
    ],
)
def test_a_likely_slip_raises_a_doubt(keys, doubt):
    (row,) = rows(chase(hero(**keys)))
    assert doubt in row.doubt


def test_a_slip_is_not_taken_for_what_it_resembles():
    assert chase(hero("Quik"), cards=["2C"]).cards()["Hero"] == "2C"


def test_a_sound_sheet_raises_no_doubt():
    names = ("Ace", "Gun Fu", "Trademark Weapon (knife)", "Scholar (Cooking)", "Master (Driving)")
    assert [row.doubt for row in rows(chase(hero(*names, traits={"cooking": "d6"})))] == [""] * 5


def test_check_prints_doubts_and_unknown_names_and_passes(tmp_path):
    sheet = hero("Ace", "Marksmen", "Gun Fu", "Loyal", traits={"drivng": "d8"})
    (file := tmp_path / "chase.toml").write_text(tomli_w.dumps(with_own([], sheet)), "utf-8")
    result = CliRunner().invoke(app, ["check", str(file)])
    assert result.exit_code == 0
    assert result.output.splitlines()[1:] == [
        'Hero: check "Marksmen". Did you mean "Marksman"?',
        'Hero: check "drivng". Did you mean "Driving"?',
        "Hero: not known, and so left to the table: Gun Fu.",
    ]


async def test_the_abilities_route_tells_only_those_who_know_the_sheet(server):
    cast = on_foot(
        hero("Ace", "Quik", player=True, secrecy="masked"),
        having("Pal", "Dodge"),
        cop("Dodge", secrecy="masked"),
        having("Sniper", "Marksman", side="pursuer", secrecy="hidden"),
    )
    async with seated(server, with_own([], *cast)) as table:

        async def ask(role, name):
            answer = await table.request(role, "GET", "/abilities", params={"name": name})
            return answer.status_code, answer.json()

        async def known(role):
            names = ("Hero", "Pal", "Cop", "Sniper")
            return [name for name in names if await ask(role, name) != await ask(role, "Nobody")]

        assert await known("gm") == ["Hero", "Pal", "Cop", "Sniper"]
        assert (await known("player"), await known("spectator")) == (["Hero", "Pal"], ["Pal"])
        assert (await ask("player", "Nobody"))[0] == 404
        _, listed = await ask("player", "Hero")
        assert [(row["name"], row["status"]) for row in listed] == [
            ("Ace", "applied"),
            ("Quik", "unknown"),
        ]
        borrowed = await table.request("player", "GET", "/abilities?name=Cop&as=gm")
        assert borrowed.status_code == 403
        await table.gm.act("set-secrecy", target="Cop", secrecy="open")
        assert await known("spectator") == ["Pal", "Cop"]


def test_quik_suggests_quick():
    assert '"Quick"' in rows(chase(hero("Quik")))[0].doubt


def test_a_language_with_its_subject_raises_no_doubt():
    assert [r.doubt for r in rows(chase(hero(traits={"Language (English)": "d8"})))] in ([], [""])
