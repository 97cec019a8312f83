"""One small chase, with hidden state and undo, played alike on Getaway and on boardgame.io.

Four burglars run from the GM's masked Watchman. Everybody leaps, and spends Nerve on a missed leap,
except that every fourth missed leap is undone. When the chase is decided, the GM starts another.
"""

from itertools import cycle

from benchmarks import report, tables
from benchmarks.players import BoardGame, Chase
from benchmarks.tables import RATE, TABLES

NERVE = 20
SCENARIO = {
    "title": "Rooftops",
    "ruleset": "rooftops",
    "scene": {"kind": "dash"},
    "characters": [
        {"name": "Watchman", "side": "pursuer", "secrecy": "masked", "legs": 2},
        *({"name": f"Burglar {n}", "side": "quarry", "player": True, "legs": 1} for n in "1234"),
    ],
}
_UNDOES = (False, False, False, True)


class OnGetaway(Chase):
    @classmethod
    async def seated(cls, server, created):
        self = await super().seated(server, created)
        self._undoes = cycle(_UNDOES)
        for who in SCENARIO["characters"]:
            await self.command(None, self._tool("set-points", target=who["name"], points=NERVE))
        return self

    def _choose(self):
        actions = [offer.action for offer in self._offers if offer.kind == "play"]
        if not actions:
            return None, self._tool("new-scene")
        if "scramble" in actions and next(self._undoes):
            return None, {"type": "undo"}
        return super()._choose()

    def _tool(self, action, **values):
        tool = next(offer for offer in self._offers if offer.action == action)
        return {"type": "act", "offer": tool.id, "values": values}


class OnBoardgameIo(BoardGame):
    GAME = "rooftops"

    def __init__(self):
        super().__init__()
        self._undoes = cycle(_UNDOES)

    def _choose(self):
        game = self.state["G"]
        if game["outcome"] or not game["round"]:
            return self.make("newScene" if game["outcome"] else "start")
        if not game["asked"]:
            return self.make("leap")
        return {"type": "UNDO", "payload": {}} if next(self._undoes) else self.make("scramble")


async def same_game(repeats):
    report.heading(f"Rooftops at {TABLES} tables of six sockets, flat out")
    runs = {"Getaway": [], "boardgame.io": []}
    for _ in range(repeats):
        runs["Getaway"].append(await tables.measure(chases(), 50))
        runs["boardgame.io"].append(await tables.measure(tables.matches(TABLES, OnBoardgameIo), 50))
    report.table(runs)
    ratios = report.ratios(runs, *runs, RATE)
    report.target("times boardgame.io's rate, on the same game", ratios, least=1.5)


def chases():
    return tables.chases(TABLES, lambda server: server.process.create(SCENARIO), OnGetaway)
