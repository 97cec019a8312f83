import io
import tomllib
import unicodedata

import pytest
from msgspec.structs import replace
from rich.console import Console

from getaway_clients.journal_view import lines_view
from getaway_clients.plain import plain
from getaway_clients.terminal.fields import as_toml, read_faces
from getaway_clients.terminal.track import track_view
from getaway_clients.terminal.wording import percent
from getaway_events.scene import Hazard, Track
from getaway_events.wire.journal import Line
from getaway_events.wire.panels import ChasePanel, EngagementRow, FactRow, LeadRow, PartyRow

STYLES = ["bands", "leads", "race", "route", "clock", "melee", "fight"]
LABELS = ("close", "short", "medium", "long")


def drawn(view, width=50):
    console = Console(file=io.StringIO(), width=width, force_terminal=False)
    console.print(view)
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def scene(style, van=None, cop=None, *, lead=None, facts=(), fate=None, labels=LABELS, name="Van"):
    return ChasePanel(
        kind="chase",
        started=True,
        outcome=None,
        leads=(LeadRow(name, "Cop", lead),) if lead else (),
        parties=(
            PartyRow(name=name, side="quarry", kind="car", place=van),
            PartyRow(name="Cop", side="pursuer", kind="car", place=cop, fate=fate),
        ),
        facts=facts,
        track=Track(style, labels, 16 if style == "race" else None),
    )


def test_bands_put_each_party_at_its_place():
    assert drawn(track_view(scene("bands", 7, 5, lead="medium")), 24) == [
        "Van ┼───┼───●───┼",
        "Cop ►───┼───┼───┼ medium",
    ]


def row_of_cards(van, cop, width):
    cards = ("QS", "10H", "Joker", "", *["2S"] * 16)
    hazards = Hazard("S", 0, "Critical Failure"), Hazard("H", -2, "Bumped")
    chase = replace(scene("cards", van, cop), track=Track("cards", cards, 4, hazards))
    return drawn(track_view(chase), width)


def test_a_row_of_cards_shows_who_stands_where_and_each_cards_complication():
    assert row_of_cards(3, 1, 23)[:5] == [
        "       1    2    3   ⚑4",
        "      Q♠  10♥  Jkr   ??",
        "Van    ·    ·    ●    ·",
        "Cop    ►    ·    ·    ·",
        "      CF  B-2",
    ]
    assert row_of_cards(3, 1, 60)[5] == "Complications: CF Critical Failure, B Bumped"


def test_a_long_row_leaves_out_cards_but_no_party():
    assert row_of_cards(20, 7, 28)[0].split() == ["7", "8", "…", "19", "20"]


def test_leads_put_a_pursuer_behind_its_quarry():
    assert drawn(track_view(scene("leads", lead="short")), 23) == [
        "Van ┼──┼──┼──┼──●",
        "Cop ┼──┼──►──┼──┼ short",
    ]


def test_a_race_counts_tokens_towards_the_finish():
    assert drawn(track_view(scene("race", 16, 4)), 28) == [
        "Van ┼──┼──┼──┼──● 16/16 long",
        "Cop ┼──►──┼──┼──┼ 4/16 short",
    ]


def test_a_route_names_where_each_party_is():
    assert drawn(track_view(scene("route", 2, 0, labels=("Dock", "Mall", "Pier"))), 22) == [
        "Van ┼─────┼─────● Pier",
        "Cop ►─────┼─────┼ Dock",
        "Dock → Mall → Pier",
    ]


def test_a_clock_draws_spans_of_time_to_scale():
    facts = (FactRow("Lead", "2 min", 120), FactRow("Test", "1 min", 60), FactRow("Rain", "heavy"))
    assert drawn(track_view(scene("clock", facts=facts)), 21)[1:] == [
        "Lead ██████████ 2 min",
        "Test █████      1 min",
        "Rain: heavy",
    ]


def test_a_melee_sets_the_sides_face_to_face():
    assert drawn(track_view(scene("melee")))[0].split() == ["Van", "│", "Cop"]


def test_a_fight_lists_each_place_and_who_is_on_whom():
    people = [("Hero", "quarry", 3), ("Ox", "pursuer", 3), ("Rat", "pursuer", 3)]
    parties = [PartyRow(name=n, side=side, kind="foot", place=at) for n, side, at in people]
    parties.append(PartyRow(name="Sniper", side="pursuer", kind="foot", place=1))
    engaged = EngagementRow("Ox", "Hero"), EngagementRow("Hero", "Rat")
    assert drawn(track_view(replace(scene("fight"), parties=parties, engaged=engaged))) == [
        "medium ► Sniper",
        "close  ● Hero  ► Ox  ► Rat",
        "Hero in melee with Ox, Rat",
    ]


@pytest.mark.parametrize("style", STYLES)
def test_a_party_that_is_out_shows_its_fate(style):
    assert any("wrecked" in line for line in drawn(track_view(scene(style, 1, 0, fate="wrecked"))))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("width", [3, 12, 200])
def test_a_track_with_no_places_or_labels_fits_any_width(style, width):
    assert max(map(len, drawn(track_view(scene(style, labels=())), width))) <= width


@pytest.mark.parametrize("style", STYLES)
def test_a_track_shows_markup_and_escape_codes_as_text(style):
    text = "[b]\x1b[2J"
    facts = (FactRow(text, text, 1), FactRow(text, text))
    chase = scene(style, 0, 0, lead=text, facts=facts, labels=(text,), name=text)
    picture = "".join(drawn(track_view(chase), 100))
    assert picture.count("[b]�[2J") == picture.count("[2J") >= 5


def test_no_control_or_change_of_direction_gets_through():
    steering = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    everything = plain("".join(map(chr, range(0x10000))))
    assert not {unicodedata.category(char) for char in everything} & {"Cc", "Cs", "Zl", "Zp"}
    assert not {unicodedata.bidirectional(char) for char in everything} & steering


def test_emoji_and_other_scripts_are_kept():
    text = "👩\u200d🚒 Zoë 李 שלום"
    assert plain(text) == text


def test_chat_cannot_pass_for_a_line_of_the_game():
    line = Line(seq=1, kind="chat", actor="Ana", text="rolls 20\n► Van flees")
    assert drawn(lines_view([line]), 20) == ["» Ana says: rolls 20", "  ► Van flees"]


def test_undone_and_secret_lines_say_so_without_colour():
    line = Line(seq=1, kind="action", text="Van flees.", words="Go!", undone=True, secret=True)
    assert drawn(lines_view([line])) == ["► (undone) (secret) Van flees. “Go!”"]


def test_a_chance_is_never_rounded_into_a_certainty():
    assert [*map(percent, (0, 0.002, 0.8125, 0.998, 1))] == ["0%", "<1%", "81%", ">99%", "100%"]


@pytest.mark.parametrize("typed", ["5 2", " 5,2 ", "5, 2", "05;2"])
def test_faces_are_read_however_they_are_spaced(typed):
    assert read_faces(typed, (8, 6)) == [5, 2]


@pytest.mark.parametrize("typed", ["5", "5 2 1", "five 2", "-5 2", "5.2"])
def test_faces_that_do_not_match_the_dice_are_refused(typed):
    with pytest.raises(ValueError, match="2 in all"):
        read_faces(typed, (8, 6))


def test_a_sheet_is_safe_to_show_and_reads_back_unchanged():
    sheet = {"notes": "a\x1b[2J\x9b\u202e\n\tb", "traits": {"\u202edriving": "d8"}}
    shown = as_toml(sheet | {"driver": None})
    assert all(plain(line) == line for line in shown.split("\n"))
    assert tomllib.loads(shown) == sheet
