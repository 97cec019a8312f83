"""A table over real sockets: the GM's client, and a player and a spectator who keep every frame."""

import json
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from getaway_clients import Client, RefusedError
from tests.support.random_play import random_values
from tests.support.sockets import joined

GAME_PANELS = ("initiative", "chase", "vehicles", "characters")


class Clock:
    def __init__(self):
        self.now = 1_000_000.0

    def __call__(self):
        return self.now


class Table:
    def __init__(self, server, made, gm, player, spectator):
        self.server, self.made, self.gm = server, made, gm
        self.player, self.spectator = player, spectator
        self.outsiders = {"player": player, "spectator": spectator}
        self.tokens = made.tokens | {"player": player.frames[0]["seat_token"]}

    async def request(self, role, method, route, **options):
        async with self.server.http(self.tokens[role]) as http:
            return await http.request(method, f"/api/encounters/{self.made.id}{route}", **options)

    async def get(self, role, route):
        return (await self.request(role, "GET", route)).raise_for_status()

    async def drain(self):
        for socket in self.outsiders.values():
            await socket.drain()

    async def all_given(self, role):
        """What every route gives an outsider. The export has all moments, so /at is sampled."""
        steps = (await self.get(role, "/steps")).json()["seqs"]
        await self.drain()
        async with self.server.http(self.tokens[role]) as http:
            path = f"/api/encounters/{self.made.id}"
            routes = ["/journal", *(f"/at/{seq}" for seq in steps[-1 :: -(len(steps) // 6 + 1)])]
            views = [(await http.get(path + route)).raise_for_status().json() for route in routes]
            about = {key for line in views[0]["journal"] for key in line.get("about", ())}
            whys = [
                await http.get(f"{path}/why", params={"about": key}) for key in sorted(about)[::5]
            ]
            texts = [(await http.get(path + route)).text for route in ("/export", "/recap")]
        async with joined(self.server, self.made, self.tokens[role]) as late:
            frames = [*self.outsiders[role].frames, *late.frames]
        whys = [why.json() for why in whys]
        return {"frames": frames, "steps": len(steps), "views": views, "whys": whys, "texts": texts}

    async def all_text(self, role):
        return json.dumps(await self.all_given(role))

    @property
    def plays(self):
        return [offer for offer in self.gm.offers if offer.kind == "play"]

    async def play_at_random(self, random):
        offer = random.choice([offer for offer in self.plays if offer.action != "surrender"])
        await self.gm.act(offer, random_values(offer, random))

    async def play_usually(self, moves):
        for _ in range(moves):
            if self.plays:
                await self.gm.act(min(self.plays, key=lambda o: (not o.usual, not o.passes)))

    async def stir(self, random):
        """One move of any kind, time travel included."""
        gm, at = self.gm, random.randint(max(1, self.gm.seq - 10), self.gm.seq)
        wounds = {"target": random.choice(gm.panels.characters).name, "wounds": 1}
        moves = [
            lambda: self.play_at_random(random),
            lambda: gm.act("set-wounds", wounds),
            lambda: gm.amend(at, "gm/set-wounds//", wounds),
            lambda: gm.rewind(at),
            lambda: gm.chat("Careful!"),
            gm.undo,
            gm.redo,
        ]
        with suppress(RefusedError):
            await random.choices(moves, [14 if self.plays else 0, 1, 2, 1, 1, 2, 2])[0]()


@asynccontextmanager
async def seated(server, scenario):
    """The player has claimed the first of the players' characters."""
    made = await server.create(scenario)
    async with AsyncExitStack() as stack:
        gm = await stack.enter_async_context(Client(made.links["gm"]))
        player = await stack.enter_async_context(joined(server, made, "player", name="Ana"))
        spectator = await stack.enter_async_context(joined(server, made, "spectator"))
        own = next(who.name for who in gm.panels.characters if who.player)
        await gm.wait_for_seq((await player.command("claim", character=own))["seq"], 60)
        yield Table(server, made, gm, player, spectator)


def seq_aside(value):
    """Without what may differ between two encounters that look the same."""
    if isinstance(value, dict):
        own = ("seq", "seat_token", "id") if "type" in value else ("seq",)
        return {key: seq_aside(item) for key, item in value.items() if key not in own}
    return [*map(seq_aside, value)] if isinstance(value, list) else value
