import sys
import unicodedata

import pytest
from msgspec.structs import replace

from getaway_clients import Client
from getaway_events.cast import CharacterAdded
from getaway_rules.scenario import spelling
from getaway_rules.scenario.loader import open_encounter
from getaway_rules.steps import RefusedError
from getaway_server.catalogue import examples
from getaway_server.history.logfile import write_log
from tests.support.play import Play
from tests.support.rooftops import chimney_row

NEEDED = {
    "a firefighter": "\U0001f469\U0001f3fd\u200d\U0001f692",
    "a rainbow flag": "\U0001f3f3\ufe0f\u200d\U0001f308",
    "a detective": "\U0001f575\ufe0f\u200d\u2640\ufe0f",
    "a keycap": "1\ufe0f\u20e3",
    "Scotland": "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    "Persian": "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
    "Sinhala": "\u0dc1\u0dca\u200d\u0dbb\u0dd3",
    "Malayalam": "\u0d05\u0d35\u0d28\u0d4d\u200d",
    "Mongolian": "\u182c\u1820\u1837\u180e\u1820",
    "a variant of a Han character": "\u845b\U000e0100",
}
# Unicode counts these as letters or marks, yet nothing is drawn for them.
UNDRAWN = "\u034f\u115f\u1160\u17b4\u180b\u2800\u3164\ufe00\ufe0f\uffa0\U000e0100"


def test_no_invisible_character_survives_in_a_latin_name():
    formats = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) == "Cf"]
    drawn = ("ARABIC NUMBER", "ARABIC SIGN", "ARABIC FOOT", "ARABIC END", "ARABIC DISPUTED")
    drawn += ("ARABIC POUND", "ARABIC PIASTRE", "SYRIAC", "KAITHI", "EGYPTIAN")
    for mark in [*UNDRAWN, *(c for c in formats if not unicodedata.name(c).startswith(drawn))]:
        name = spelling.line(f"{mark}G{mark}{mark}M{mark}", "name", 60)
        assert name in ("GM", "G M"), ascii(mark)


async def test_a_seat_cannot_pass_for_another_and_keeps_the_joiners_that_it_needs(server):
    made = await server.create("chimney-row")
    persian = NEEDED["Persian"]
    posing = ["G\u200dM", "\u200fThe\u2800GM", "\uff27\uff2d", persian.replace("\u200c", "")]
    for name in (*NEEDED.values(), *posing):
        async with Client(made.links["player"], name) as last:
            names = [seat.name for seat in last.panels.table.seats]
    numbered = ["GM (2)", "The GM (2)", "\uff27\uff2d (3)", f"{posing[-1]} (2)"]
    assert names == [*NEEDED.values(), *numbered]


@pytest.mark.parametrize(
    "names", [("Burglar", "Bur\u200dglar"), ("Ace \u2764", "Ace \u2764\ufe0f")]
)
def test_two_actors_cannot_differ_only_invisibly(names):
    cast = [{"name": name, "side": "quarry"} for name in names]
    with pytest.raises(RefusedError, match="already in use"):
        open_encounter(chimney_row() | {"characters": cast})


async def test_marks_in_a_new_scenario_or_an_older_log_reach_no_list_recap_or_file(server):
    def as_once_stored(event):
        if isinstance(event, CharacterAdded):
            sheet = event.character.sheet | {"edges": ["Lucky\u200f Charm"]}
            return replace(event, character=replace(event.character, sheet=sheet))
        return replace(event, title=title) if hasattr(event, "title") else event

    title, scenario = f"Ring\u200f Road {NEEDED['a firefighter']}", examples()["ring-road"]
    older = Play(scenario)
    older.timeline = type(older.timeline)()
    older.offer_index = None
    older.commit(map(as_once_stored, open_encounter(scenario)))
    async with server.host() as host:
        export = b"".join(write_log(older.timeline, older.timeline.head))
        both = [await host.create(scenario | {"title": title}), await host.import_encounter(export)]
        texts = [row.title for row in await host.encounters()]
    for made in both:
        async with Client(made.links["gm"]) as gm:
            texts += [await gm.recap(), (await gm.scenario()).toml]
    assert len(texts) == 6
    for text in texts:
        assert "\u200f" not in text
        assert title.replace("\u200f", "") in text
