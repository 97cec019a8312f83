"""Two encounters are played alike. One has an ambush, other notes, and secret moves as well.

Whatever a player or a spectator is sent must be the same in both, to the last number.
"""

import json
from contextlib import suppress
from itertools import count
from random import Random
from urllib.parse import urlencode

import pytest
from starlette.routing import Route

from getaway_clients import RefusedError
from getaway_events.commit import FORMAT, Commit, encode_commit
from getaway_events.log import Entry
from getaway_events.table import Said
from getaway_projections.journal.pages import REACH
from getaway_server.app import make_app
from getaway_server.catalogue import examples
from tests.support.play import LoadedDice
from tests.support.random_play import example, seeds_of
from tests.support.rooftops import chimney_row
from tests.support.secrets import SECRET, with_secrets
from tests.support.servers import serving
from tests.support.sockets import joined
from tests.support.tables import Clock, seated

MOVES = 12
DELAY = 30


class Twin:
    """One of the two tables. Ben, who has a seat in both, whispers only in the secret one."""

    def __init__(self, table, ben, seed, *, secretly):
        self.table, self.ben, self.secretly = table, ben, secretly
        self._random, self._hidden, self._ids = Random(seed), Random(seed), count()

    async def command(self, kind, **keys):
        return await self.table.player.command(kind, id=f"c{next(self._ids)}", **keys)

    async def move_secretly(self):
        """The secret dice are thrown aside, so that the public ones fall alike in both."""
        [room], gm, random = self.table.server.node.rooms, self.table.gm, self._hidden
        dice, room.randomness = room.randomness, LoadedDice(random.random())
        lurker = random.choice([who.name for who in gm.panels.characters if SECRET in who.name])
        anybody = random.choice(gm.panels.characters).name
        late = {"name": f"{SECRET} {gm.seq}", "secrecy": "hidden"}
        rolls = [o for o in gm.offers if o.kind == "gm" and "secret" in [f.name for f in o.fields]]
        action, values = random.choice(
            [
                ("set-wounds", {"target": lurker, "wounds": 1}),
                ("add-modifier", {"target": lurker, "name": SECRET}),
                ("edit-character", {"target": anybody, "character": {"notes": f"{SECRET} again"}}),
                ("add-character", {"character": gm.panels.sheets[lurker] | late}),
                *((roll, {"target": lurker}) for roll in rolls),
                *((roll, {"target": anybody, "secret": True}) for roll in rolls),
            ]
        )
        before = gm.seq
        await gm.act(action, values)
        if (turn := random.random()) < 0.2:
            await gm.amend(before, "gm/set-wounds//", target=lurker, wounds=0)
        elif turn < 0.6:
            await gm.undo()
            if turn < 0.3:
                await gm.redo()
        await self.ben.command("chat", text=f"/w {SECRET}")
        await gm.chat("/r 2d6", whisper=True)
        room.randomness = dice

    async def play(self):
        """The public moves follow from the seed alone, and name moments by their number."""
        table, gm, random = self.table, self.table.gm, self._random
        moments = [gm.seq]
        for move in range(MOVES):
            if self.secretly:
                await self.move_secretly()
            if played := bool(table.plays):
                await table.play_at_random(random)
            moments.append(gm.seq)
            at, turn = random.choice(moments[-4:]), random.random()
            with suppress(RefusedError):
                if turn < 0.15 or not played:
                    await gm.rewind(at)
                elif turn < 0.3:
                    await gm.amend(at, "gm/narrate//", text="Rain")
                elif turn < 0.5:
                    await gm.undo()
                    if turn < 0.4:
                        await gm.redo()
            if move % 4 == 0:
                await self.command("chat", text="/w Only mine")

    async def probe_the_socket(self):
        """Tries every `seen`, and sends the first command again."""
        await self.table.drain()
        for seen in range(self.table.player.seq + 3):
            await self.command("act", offer="no such offer", seen=seen)
        await self.table.player.command("chat", id="c0", text="Again")

    async def frames(self, role):
        """The socket's frames, and those of a newcomer, without the encounter's own token."""
        table = self.table
        await table.drain()
        async with joined(table.server, table.made, table.tokens[role]) as late:
            frames = [*table.outsiders[role].frames, *late.frames]
        # The claim, which took the seat's character, has a random id.
        claim = next((frame["id"] for frame in frames if frame["type"] == "accepted"), "claim")
        text = json.dumps(frames).replace(table.tokens[role], "TOKEN").replace(claim, "claim")
        return json.loads(text)

    async def answers(self, role):
        """What each route of the application answers, to every number that it can be asked."""
        table, socket, found = self.table, self.table.outsiders[role], {}
        await table.drain()
        async with table.server.http(table.tokens[role]) as http:
            for method, path, body in requests(make_app(table.server.node), socket):
                url = path.replace("ENCOUNTER", table.made.id)
                answer = await http.request(method, url, json=body)
                headers = {key: value for key, value in answer.headers.items() if key != "date"}
                found[method, path, str(body)] = answer.status_code, headers, answer.text
        return found

    async def all_given(self):
        await self.probe_the_socket()
        roles = self.table.outsiders
        return [(await self.frames(role), await self.answers(role)) for role in roles]


def requests(app, socket):
    """Yields the method, path and body of requests to every route that the application has."""
    numbers = range(socket.seq + 3)
    lines = [line for frame in socket.frames for line in frame.get("journal", ())]
    about = sorted({key for line in lines for key in line.get("about", ())})[:3]
    names = [who["name"] for who in socket.panels["characters"]]
    hidden = f"{SECRET} quarry characters"
    queries = {
        "journal": [{"before": number} for number in numbers],
        "why": [{"about": key, "at": n} for key in about[:1] for n in numbers[::-3]]
        + [{"about": key} for key in (*about, f"wounds:{hidden}")],
        "recap": [{part: n} for part in ("session", "scene") for n in (1, 2)],
        "abilities": [{"name": name} for name in (*names[:3], hidden)],
    }
    offers = [*(offer["id"] for offer in socket.panels["offers"][:2]), f"t1.0/ram//{hidden}"]
    parts = {"encounter": "ENCOUNTER", "name": "steel-horizons", "seat": "s2"}
    for route in app.routes:
        if not isinstance(route, Route):  # the websocket, and the static files
            continue
        assert set(route.param_convertors) <= {"seq", "number", *parts}, "a new kind of path"
        last = route.path.rpartition("/")[2]
        for number in numbers if last == "{seq}" and "rewind" not in route.path else [1]:
            path = route.path.format(seq=number, number=number, **parts)
            for method in sorted(route.methods - {"HEAD"}):
                yield method, path, None
                for query in queries.get(last, ()):
                    yield method, f"{path}?{urlencode(query)}", None
                for offer in offers if last in ("odds", "preview") else ():
                    yield method, path, {"offer": offer}


async def given(store, scenario, seed, script, *, secretly):
    async with (
        serving(store, clock=(clock := Clock())) as server,
        seated(server, with_secrets(scenario) if secretly else scenario) as table,
        joined(server, table.made, "player", name="Ben") as ben,
    ):
        server.clock = clock
        await table.gm.wait_for_seq(ben.seq, 60)
        await script(twin := Twin(table, ben, seed, secretly=secretly))
        assert (SECRET in (await table.get("gm", "/export")).text) == secretly
        return await twin.all_given()


async def assert_alike(store, make_scenario, seed, script):
    plain = await given(store, make_scenario(), seed, script, secretly=False)
    secret = await given(store, make_scenario(), seed, script, secretly=True)
    for (frames, answers), (plain_frames, plain_answers) in zip(secret, plain, strict=True):
        assert frames == plain_frames, seed
        assert answers.keys() == plain_answers.keys(), seed
        for request, answer in answers.items():
            assert answer == plain_answers[request], (seed, request)
        assert SECRET not in str([frames, *(text for code, _, text in answers.values())])


@pytest.mark.parametrize("name", examples())
async def test_outsiders_get_the_same_frames_and_answers(store, name):
    for seed in seeds_of(name):
        await assert_alike(store, lambda seed=seed: example(name, seed), seed, Twin.play)


async def test_a_flood_of_secrets_from_another_node_changes_no_frame_or_snapshot(store):
    async def script(twin):
        table = twin.table
        await table.gm.act("start")
        head, at = await store.head(table.made.id), table.server.clock()
        seqs = range(head.seq + 1, head.seq + REACH + 2) if twin.secretly else ()
        said = (Said(None, SECRET, whisper=True),)
        commits = [Commit(format=FORMAT, seq=n, id="", by="gm", at=at, events=said) for n in seqs]
        if entries := [Entry(f"#{commit.seq}", encode_commit(commit)) for commit in commits]:
            assert await store.append(table.made.id, head, entries)
        await twin.command("chat", text="Anybody there?")

    await assert_alike(store, chimney_row, 0, script)


async def test_what_is_undone_within_the_delay_leaves_spectators_no_trace(store):
    async def seen_by_spectators(*, secretly):
        async def script(twin):
            table, gm = twin.table, twin.table.gm
            await gm.act("start")
            for _ in range(3 if secretly else 0):
                await gm.act("narrate", text=SECRET)
                await gm.undo()
            await table.play_usually(3)
            table.server.clock.now += DELAY
            await table.get("spectator", "/steps")
            seen.append((await twin.frames("spectator"), await twin.answers("spectator")))

        await given(store, chimney_row(spectator_delay=DELAY), 0, script, secretly=secretly)

    seen = []
    await seen_by_spectators(secretly=False)
    await seen_by_spectators(secretly=True)
    assert seen[0] == seen[1]
