"""Two encounters are played alike. One has an ambush, other notes, and secret moves as well."""

import json
from contextlib import suppress
from random import Random

import pytest

from getaway_clients import RefusedError
from getaway_server.catalogue import examples
from tests.support.random_play import example, seeds_of
from tests.support.secrets import SECRET, with_secrets
from tests.support.servers import serving
from tests.support.tables import seated, seq_aside

MOVES = 12


async def move_secretly(gm, random):
    lurker = random.choice([who.name for who in gm.panels.characters if SECRET in who.name])
    anybody = random.choice(gm.panels.characters).name
    late = {"name": f"{SECRET} {gm.seq}", "secrecy": "hidden"}
    action, values = random.choice(
        [
            ("set-wounds", {"target": lurker, "wounds": 1}),
            ("add-modifier", {"target": lurker, "name": SECRET}),
            ("edit-character", {"target": anybody, "character": {"notes": f"{SECRET} again"}}),
            ("add-character", {"character": gm.panels.sheets[lurker] | late}),
        ]
    )
    await gm.act(action, values)


async def play(table, seed, *, secretly):
    """The public moves follow from the seed alone, and name moments by their number."""
    gm, random, hidden = table.gm, Random(seed), Random(seed)
    moments = [gm.seq]
    for _ in range(MOVES):
        if secretly:
            await move_secretly(gm, hidden)
            if hidden.random() < 0.5:
                await gm.undo()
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
    return [seq_aside(await table.all_given(role)) for role in table.outsiders]


@pytest.mark.parametrize("name", examples())
async def test_outsiders_get_the_same_frames_replays_exports_and_recaps(store, name):
    for seed in seeds_of(name):
        async with serving(store) as server, seated(server, example(name, seed)) as table:
            plain = await play(table, seed, secretly=False)
        scenario = with_secrets(example(name, seed))
        async with serving(store) as server, seated(server, scenario) as table:
            secret = await play(table, seed, secretly=True)
            assert SECRET in (await table.get("gm", "/export")).text
        assert SECRET not in json.dumps(secret)
        assert secret == plain, seed
