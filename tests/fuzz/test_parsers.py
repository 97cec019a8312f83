"""Whatever comes in is either taken, and then works, or refused with a reason."""

import asyncio
import json
from contextlib import suppress
from functools import cache
from random import Random

import msgspec
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from getaway_events.commit import decode_commit, encode_commit
from getaway_events.table import Said
from getaway_events.wire import commands
from getaway_projections.journal.pages import last_page
from getaway_projections.journal.recap import recap
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import GM, SPECTATOR
from getaway_rules.engine.free_rolls import read_request, roll_freely
from getaway_rules.engine.randomness import FairDice
from getaway_rules.engine.roll_requests import read_command
from getaway_rules.scenario.loader import parse
from getaway_rules.scenario.saving import scenario_of
from getaway_rules.steps import RefusedError
from getaway_server.access.policy import authorise
from getaway_server.access.tokens import Identity
from getaway_server.catalogue import examples, rulebooks
from getaway_server.history.logfile import read_log, write_log
from getaway_server.room.seating import take_seat
from getaway_server.room.table_commands import decide_table_command
from getaway_server.sockets.decode import BadFrameError, read_frame
from getaway_server.views.replay import past_panels
from getaway_server.views.screen import panels_at
from tests.support.mangling import fuzz, mangled, scratched, texts, values
from tests.support.play import Play
from tests.support.random_play import correct_at_random, play_at_random, turn_time_at_random
from tests.support.samples import resealed

names = st.sampled_from(sorted(examples()))


def show(timeline, past=None):
    moment, panels = (past, past_panels) if past else (timeline.head, panels_at)
    for viewer in GM, SPECTATOR:
        msgspec.json.encode(
            [panels(timeline, moment, viewer), last_page(Numbers(timeline), viewer, moment)]
        )


def play_on(play, moves=6):
    random = Random(0)
    for _ in range(moves):
        if play.offers():
            play_at_random(play, random)
    show(play.timeline)


def under_way(name, moves):
    play = Play(examples()[name])
    play_on(play, moves)
    return play


def described(schema):
    """Values of the right kind for a form's key, at its limits too."""
    if options := schema.get("anyOf"):
        return st.one_of([*map(described, options)])
    if "properties" in schema:
        keys = {key: described(each) for key, each in schema["properties"].items()}
        return st.fixed_dictionaries({}, optional=keys)
    known = [*schema.get("enum", ()), *schema.get("examples", ())]
    known += [schema[edge] for edge in ("minimum", "maximum", "default") if edge in schema]
    known += [True, False] * (schema.get("type") == "boolean")
    return st.sampled_from(known) if known else values


@st.composite
def changes(draw, schema):
    keys = draw(st.lists(st.sampled_from(sorted(schema["properties"])), max_size=2))
    return {key: draw(described(schema["properties"][key]) | values) for key in keys}


def open_and_play(source, syntax):
    try:
        play = Play(parse(source, syntax))
    except RefusedError as refusal:
        str(refusal).encode()
        return
    assert Play(tomli_w.dumps(saved := scenario_of(play.game))).game.title == saved["title"]
    play_on(play)


@fuzz
@given(names, st.data())
def test_a_scenario_with_odd_values(name, data):
    scenario = data.draw(mangled(examples()[name]))
    open_and_play(
        json.dumps([scenario] if isinstance(scenario, str) else scenario).encode(), "json"
    )


@fuzz
@given(names, st.sampled_from(["toml", "json"]), st.data())
def test_a_scenario_file_with_a_scratch(name, syntax, data):
    good = (tomli_w.dumps if syntax == "toml" else json.dumps)(examples()[name])
    open_and_play(data.draw(scratched(good.encode())), syntax)


@fuzz
@given(names, st.integers(0, 8), st.data())
def test_an_offer_or_a_tool_with_odd_values(name, moves, data):
    play = under_way(name, moves)
    book, scenario = rulebooks()[play.game.ruleset], examples()[name]
    offer = data.draw(st.sampled_from([row for row in play.offer_index.rows(GM) if row.fields]))
    late = {"name": "Late", "side": "pursuer"}
    forms = {
        "character": ({**scenario["characters"][0], **late}, book.character),
        "vehicle": (
            {"top_speed": "9 mph", **(book.stock_vehicles or [{}])[0], **late},
            book.vehicle,
        ),
        "options": ({}, book.options),
    }
    sent = {}
    for field in data.draw(st.lists(st.sampled_from(offer.fields), min_size=1, max_size=3)):
        if field.type == "scene":
            scene = data.draw(st.sampled_from(book.scenes))
            sent[field.name] = {"kind": scene.kind} | data.draw(described(scene.schema))
        elif field.type in forms:
            good, schema = forms[field.type]
            sent[field.name] = data.draw(mangled(good) | changes(schema).map(good.__or__))
        else:
            right = [field.min, field.max, True, *(choice.value for choice in field.choices)]
            sent[field.name] = data.draw(st.sampled_from(right) | values)
    try:
        play.offer_index.preview(GM, offer.id, sent)
        play.take(offer, sent)
    except RefusedError as refusal:
        str(refusal).encode()
    play_on(play)


FRAMES = [
    {"type": "hello", "token": "token", "name": "Ana", "id": "a", "presence": True},
    {"type": "act", "id": "a", "seen": 4, "offer": "gm/end-scene//", "values": {}, "words": "Go"},
    {"type": "amend", "id": "a", "seen": 4, "at": 2, "offer": "gm/set-wounds//", "values": {}},
    {"type": "rewind", "id": "a", "seen": 4, "to": 2},
    {"type": "chat", "id": "a", "text": "/w /r 2d6", "whisper": False},
    {"type": "claim", "id": "a", "character": "Courier"},
    {"type": "hand", "id": "a", "character": "Courier", "seat": "s1"},
    {"type": "allow-typed-dice", "id": "a", "seat": "s1", "allowed": True},
    {"type": "give-discord-id", "id": "a", "discord_id": "1" * 18},
    {"type": "clear-seats", "id": "a", "keep": ["s1"]},
    {"type": "close-table", "id": "a", "on": True},
    {"type": "set-autopilot", "id": "a", "characters": ["Courier"]},
]


@fuzz
@given(
    st.sampled_from(FRAMES), st.sampled_from([Identity("gm"), Identity("player", "s1")]), st.data()
)
def test_a_frame(good, identity, data):
    whole = json.dumps(good).encode()
    frame = data.draw(mangled(good).map(json.dumps).map(str.encode) | scratched(whole))
    play = under_way("ring-road", 2)
    (seat,) = take_seat(play.timeline.head.roster, "Ana", ())
    play.commit([seat])
    if identity.seat:
        identity = Identity("player", seat.seat, seat.stamp)
    try:
        command = read_frame(frame.decode(errors="replace"))
        if isinstance(command, commands.TableCommand):
            authorise(identity, command, Numbers(play.timeline), play.offer_index)
            play.commit(decide_table_command(play.timeline, identity, command, play.randomness))
        elif isinstance(command, commands.GameCommand):
            play.send(command)
    except (BadFrameError, RefusedError) as refusal:
        str(refusal).encode()
    show(play.timeline)


@fuzz
@given(
    st.from_regex(r"[0-9]{0,3} ?[sepdSD][0-9²٣]{0,3}([-+\u2212][0-9]{0,5})?", fullmatch=True)
    | st.lists(st.sampled_from([*"dsewtrx!+-()[]:;% 01268", "s8", "2d6", "t5"])).map("".join)
    | texts,
    st.none() | st.integers(-100, 1000),
)
def test_a_roll(typed, target):
    results = odds = None
    with suppress(RefusedError):
        results = roll_freely(read_command(typed), FairDice(Random(0)))
    with suppress(RefusedError):
        odds = read_request(typed).notation.odds(target)
    if results is not None:
        (play := Play(examples()["back-alley"])).commit([Said(None, "/r", results=results)])
        show(play.timeline)
    if odds is not None:
        assert 0 <= odds.success <= 1


@cache
def export_of(name):
    play, random = Play(examples()[name]), Random(1)
    play.commit(take_seat(play.timeline.head.roster, "Ana", ()))
    for move in [*[play_at_random] * 5, correct_at_random, turn_time_at_random, play_at_random]:
        if play.offers():
            move(play, random)
    return b"".join(write_log(play.timeline, play.timeline.head))


def import_and_replay(export):
    async def whole():
        yield export

    try:
        timeline = asyncio.run(read_log(whole()))
    except RefusedError as refusal:
        str(refusal).encode()
        return
    show(timeline)
    for seq in range(1, timeline.head.seq):
        show(timeline, timeline[seq])
    "".join(recap(timeline, timeline.head, released=True))


def test_a_past_moment_that_the_rules_cannot_read_is_replayed_without_offers():
    played, timeline = Play(examples()["harbour-road"]).act("start").timeline, Timeline()
    for commit in played[1].commit, played[2].commit:
        stored = encode_commit(commit).replace(b'"specializations":[]', b'"specializations":1')
        timeline.append(decode_commit(stored))
    shown = past_panels(timeline, timeline.head, GM)
    assert (shown.offers, bool(shown.vehicles)) == ((), True)


@fuzz
@given(names, st.data())
def test_an_export_with_a_scratch(name, data):
    import_and_replay(data.draw(scratched(export_of(name))))


@fuzz
@given(names, st.data())
def test_an_export_with_odd_values_and_checksums_to_match(name, data):
    lines = [json.loads(line) for line in export_of(name).splitlines()]
    at = data.draw(st.integers(0, len(lines) - 1))
    lines[at] = data.draw(mangled(lines[at]))
    try:
        export = resealed(lines)
    except (AttributeError, ValueError, OverflowError):  # it can have no checksum
        export = "\n".join(map(json.dumps, lines)).encode()
    import_and_replay(export)
