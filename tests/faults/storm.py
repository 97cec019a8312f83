"""Plays tables through two nodes while things break, and then checks what everybody was told.

The seed fixes the faults, their order and their lengths, and seeds each player's choices. What
meets what is up to the machine.
"""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from getaway_clients import Client, GetawayError
from getaway_events.wire.commands import Archive
from getaway_server.sockets.handshake import seat_command_id
from tests.faults.history import VIEWERS, History, Screen, check, numbered, numbers_of
from tests.faults.players import Player
from tests.faults.rig import NODE_FAULTS, Rig
from tests.support.servers import HOST_KEY
from tests.support.waiting import TIMEOUT, until


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    counts: Counter = field(default_factory=Counter)
    breaches: list = field(default_factory=list)


class Table:
    """Two GMs and a player who move between the nodes. On each node a GM and a spectator watch."""

    def __init__(self, made):
        self.id, self.history, self.secrets = made.id, History(), [*made.tokens.values()]
        self._made, self._viewers, self._playing, self.players = made, [], [], []

    async def begin(self, nodes, random, stack):
        def spawn(work):
            stack.callback((task := asyncio.create_task(work)).cancel)
            return task

        for node in nodes:
            for role in VIEWERS:
                viewer = await stack.enter_async_context(Client(node.link(self._made.links[role])))
                self._viewers.append(viewer)
                self.history.screens.append(screen := Screen(role))
                spawn(_watch(viewer, screen))
        gm = {"token": self._made.tokens["gm"]}
        seat = {"token": self._made.tokens["player"], "name": "Player", "id": "seat"}
        self.history.sent.add(seat_command_id(seat["id"], seat["name"]))
        for name, hello in {"first": gm, "second": gm, "player": seat}.items():
            self.players.append(player := Player(name, hello, self, Random(random.random())))
            self._playing.append(spawn(player.play(nodes)))

    async def end(self):
        """Archiving it shuts out any command that is still on its way."""
        for player in self.players:
            player.stopping = True
        await asyncio.gather(*self._playing)
        self.history.sent.add("last")
        accepted = await asyncio.wait_for(self._viewers[0].send(Archive("last", True)), TIMEOUT)
        self.history.acknowledged["last"].add(accepted.seq)

    async def settle(self, commits):
        numbering = numbered(commits)
        ends = [(each, numbers_of(numbering, each.role).last) for each in self.history.screens]
        with suppress(TimeoutError):  # the check says who is behind
            await until(lambda: all(screen.last[0] >= end for screen, end in ends))


async def storm(folder, *, set_up, seed, faults, commands, tables, say=print, **node_options):
    """Goes on until there have been `faults` faults, and `commands` commands have been sent."""
    random, report = Random(seed), Report()
    async with Rig(folder, set_up, **node_options) as rig, AsyncExitStack() as stack:
        await rig.start()
        playing = [Table(await _create(rig.nodes[n % 2])) for n in range(tables)]
        for table in playing:
            await table.begin(rig.nodes, random, stack)

        def sent():
            return sum(len(table.history.sent) for table in playing)

        async def play_until(quota):
            while sent() < quota:
                await _play_goes_on(playing, "a calm spell")

        for n, kinds in enumerate(islice(_plan(rig, random), faults), 1):
            await play_until(commands * n // (faults + 1))
            async with AsyncExitStack() as broken:
                for kind in kinds:
                    victims = rig.nodes if kind in NODE_FAULTS else [t.id for t in playing]
                    await broken.enter_async_context(getattr(rig, kind)(random.choice(victims)))
                await asyncio.sleep(random.choices([0.1, 0.5, 1.2, 2.5], [3, 4, 2, 1])[0])
            await rig.whole()
            await _play_goes_on(playing, kinds)
            report.faults.update(kinds)
            say(f"{n:4} {' and '.join(kinds):32} {sent():7} commands")
        await play_until(commands)
        await asyncio.gather(*(table.end() for table in playing))
        logs = [await _final_log(rig, table) for table in playing]
        report.counts.update(
            replies_lost=rig.wires.replies_lost, wake_ups_lost=rig.wires.wake_ups_lost
        )
    for table, commits in zip(playing, logs, strict=True):
        report.breaches += check(table.history, commits)
        report.counts.update(_counts(table.history, commits))
    logged = rig.log.read_text()
    if " ERROR " in logged or "Traceback" in logged:
        report.breaches.append(f"crashed: see {rig.log}")
    if any(secret in logged for table in playing for secret in [HOST_KEY, *table.secrets]):
        report.breaches.append(f"leaked: see {rig.log}")
    return report


def _plan(rig, random):
    """Every kind in turn, shuffled. A quarter of the store's faults come with one of a node."""
    kinds = [*NODE_FAULTS, *rig.store_faults]
    while True:
        for kind in random.sample(kinds, len(kinds)):
            both = kind not in NODE_FAULTS and random.random() < 0.25
            yield (random.choice(NODE_FAULTS), kind) if both else (kind,)


async def _create(node):
    async with asyncio.timeout(TIMEOUT):
        while True:
            with suppress(GetawayError):
                return await node.create("ring-road")
            await asyncio.sleep(0.1)


async def _watch(viewer, screen):
    async for message in viewer.updates():
        screen.note(message)


async def _play_goes_on(tables, kinds):
    before = {player: player.accepted for table in tables for player in table.players}
    try:
        await until(lambda: all(player.accepted > was for player, was in before.items()))
    except TimeoutError:
        raise AssertionError(f"play did not go on after {kinds}") from None


async def _final_log(rig, table):
    commits = await asyncio.to_thread(rig.commits, table.id)
    await table.settle(commits)
    return commits


def _counts(history, commits):
    stored = {commit.id for commit in commits}
    return {
        "commands": len(history.sent),
        "acknowledged": len(history.acknowledged),
        "refused": len(history.refused),
        "unanswered": len(history.unanswered),
        "unanswered_but_stored": len(history.unanswered & stored),
        "frames_checked": sum(len(screen.frames) for screen in history.screens),
    }
