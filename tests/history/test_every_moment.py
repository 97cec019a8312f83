from random import Random

import msgspec
import pytest

from getaway_clients import Client
from getaway_events.wire.http import View
from getaway_events.wire.panels import Panels
from getaway_server.catalogue import examples
from tests.support.random_play import example, seeds_of
from tests.support.servers import serving
from tests.support.tables import GAME_PANELS, seated

MOVES = 30


def game_of(panels):
    return [getattr(panels, name) for name in GAME_PANELS]


@pytest.mark.parametrize("name", examples())
async def test_each_past_moment_is_as_it_was_live_after_a_restart_and_in_copies(store, name):
    for seed in seeds_of(name):
        random, live = Random(seed), {}
        async with serving(store) as server, seated(server, example(name, seed)) as table:
            gm = table.gm
            for _ in range(MOVES):
                await table.stir(random)
                await table.drain()
                live[gm.seq, "gm"] = gm.panels, gm.journal[-1]
                for role, socket in table.outsiders.items():
                    live[socket.seq, role] = msgspec.convert(socket.panels, Panels), None
                if random.random() < 0.1:
                    await gm.join()
        async with serving(store) as server:
            for role, token in table.tokens.items():
                async with server.http(token) as http:
                    for (seq, viewer), (panels, line) in live.items():
                        if viewer == role:
                            view = await moment(http, table.made.id, seq)
                            assert view.panels == panels, (seed, seq, role)
                            assert line in (None, view.journal[-1])
            original = Client(server.link(table.made.links["gm"]))
            imported = await server.host().import_encounter(await original.export())
            for copy in (imported, await original.fork(gm.seq)):
                async with server.http(copy.tokens["gm"]) as http:
                    for seq in random.sample([s for s, role in live if role == "gm"], 5):
                        view = await moment(http, copy.id, seq)
                        assert game_of(view.panels) == game_of(live[seq, "gm"][0])


async def moment(http, encounter, seq):
    answer = await http.get(f"/api/encounters/{encounter}/at/{seq}")
    return msgspec.json.decode(answer.raise_for_status().content, type=View)
