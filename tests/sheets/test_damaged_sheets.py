import json
import re
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from getaway_rules.scenario.sheet_import import MAX_SHEET_FILE, SheetImport
from getaway_rules.steps import RefusedError
from tests.sheets import samples
from tests.sheets.samples import GUARD, SMUGGLER, VEHICLE_TABLE, foundry_actor, item, read
from tests.support.mangling import fuzz, mangled, scratched

EXPORTS = [
    foundry_actor(),
    samples.old_foundry_actor(),
    samples.foundry_vehicle(),
    samples.savaged_export(),
]
TEXTS = [SMUGGLER + GUARD, VEHICLE_TABLE, "Name;Size;Handling;Speed;Toughness\nVan;4;0;90;9 (2)\n"]
PIECES = [*'():;,.|"•@\n\t-+', "\n\n", "\x1b[2J", "d6", "Str+", "99", "Size ", "Attributes: a d4"]


def refused_or_playable(sheet):
    sheets = None
    with suppress(RefusedError):
        sheets = read(sheet)
    if sheets:
        samples.open_chase(sheets)
        assert not re.search(rb"\\u00[01]", msgspec.json.encode(sheets))


@pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export["name"])
@fuzz
@given(data=st.data())
def test_a_damaged_export_is_refused_or_plays(export, data):
    refused_or_playable(data.draw(mangled(export) | scratched(json.dumps(export).encode())))


@pytest.mark.parametrize("text", TEXTS, ids=["blocks", "rows", "cells"])
@fuzz
@given(data=st.data())
def test_damaged_text_is_refused_or_plays(text, data):
    edits = st.tuples(st.integers(0, len(text)), st.integers(0, 12), st.sampled_from(PIECES))
    for at, lost, piece in data.draw(st.lists(edits, min_size=1, max_size=8)):
        text = text[:at] + piece + text[at + lost :]
    refused_or_playable(text)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "No sheet was found. Accepted are"),
        (b"Milk 2 0 15\nEggs 12 1 3", "No sheet was found"),
        (b'{"name": "A wizard", "system": {"attributes": {"hp": 9}}}', "No sheet was found"),
        (b'{"name": "Cut', "damaged or cut short"),
        (b"%PDF-1.7\n\xe2\xe3\xcf", "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"{}" * 1001, "more than 1,000 entries"),
        (b" " * (MAX_SHEET_FILE + 1), "larger than 2 MiB"),
        (GUARD + " " * 100_000, "longer than 100,000 characters"),
        (GUARD * 201, "At most 200 sheets"),
        (foundry_actor(*[item("gear", "Nail")] * 1000), "more than 1,000 items"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_what_cannot_be_read_is_refused_with_the_cause(source, cause):
    with pytest.raises(RefusedError, match=cause):
        read(source)


def test_lists_past_the_loaders_limits_are_cut_with_a_warning():
    many = [
        item(kind, f"No. {n}", damage="@str") for kind in ("weapon", "edge") for n in range(120)
    ]
    sheets = read(foundry_actor(*many))
    assert [len(sheets.characters[0][key]) for key in ("weapons", "edges")] == [30, 100]
    assert samples.warned(sheets, "weapons past the first 30")


def test_reading_pauses_after_each_item_so_that_other_tables_can_play():
    def pauses(actor):
        return len(list(SheetImport(samples.RULESET).read(samples.as_bytes(actor))))

    assert pauses(foundry_actor(*[item("gear", "Nail")] * 500)) == pauses(foundry_actor()) + 500
