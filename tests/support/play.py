"""An encounter with no server and no store, for given / when / then tests of the rules."""

import tomllib
from collections import deque
from random import Random

from getaway_events.commit import FORMAT, Commit, decode_commit, encode_commit
from getaway_events.wire import commands
from getaway_projections.identities import ActorId
from getaway_projections.journal.pages import backwards
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Timeline
from getaway_projections.viewer import GM, Viewer
from getaway_rules.decide import decide
from getaway_rules.engine.offers import OfferIndex
from getaway_rules.engine.randomness import FairDice
from getaway_rules.scenario.loader import open_encounter
from getaway_server.access.policy import authorise_game_command
from getaway_server.views.screen import panels_at


class LoadedDice(FairDice):
    """Gives the faces and lots that a test has lined up, and seeded ones after those."""

    def __init__(self, seed):
        super().__init__(Random(seed))
        self.faces = deque()
        self.lots = deque()

    def throw(self, throw):
        if not self.faces:
            return super().throw(throw)
        assert len(self.faces) >= len(throw.sides), f"too few faces are lined up for {throw}"
        faces = tuple(self.faces.popleft() for _ in throw.sides)
        assert all(map(int.__le__, faces, throw.sides)), f"{faces} cannot show in {throw}"
        return faces

    def draw(self, draw):
        if not self.lots:
            return super().draw(draw)
        assert self.lots[0] in draw.lots, f"{self.lots[0]} is not among {draw.lots}"
        return self.lots.popleft()


def player(*characters):
    return Viewer("player", "s1", characters, actors=tuple(map(ActorId, characters)))


def at_once(work):
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


class Play:
    def __init__(self, scenario, seed=0):
        """`scenario` is TOML text, or the same as a dict."""
        self.randomness = LoadedDice(seed)
        self.timeline = Timeline()
        self.offer_index = None
        self.commit(
            open_encounter(tomllib.loads(scenario) if isinstance(scenario, str) else scenario)
        )

    @property
    def game(self):
        return self.timeline.head.game

    @property
    def seq(self):
        return self.timeline.head.seq

    def commit(self, events, first=None):
        """The commits of one command share the id and the time of its `first`."""
        seq = self.seq + 1
        at = first or seq
        commit = Commit(format=FORMAT, seq=seq, id=str(at), by="gm", at=at, events=tuple(events))
        stored = decode_commit(encode_commit(commit))
        assert stored == commit, "an event does not survive being stored"
        cache = self.offer_index and self.offer_index.cache
        self.offer_index = OfferIndex(self.timeline.append(stored), cache)

    def dice(self, *faces):
        self.randomness.faces += faces
        return self

    def lots(self, *lots):
        self.randomness.lots += lots
        return self

    def offers(self, viewer=GM, kind="play"):
        return [row for row in self.offer_index.rows(viewer) if row.kind == kind]

    def offer(self, action, actor=None, viewer=GM):
        """The first offer of this action, play offers before the GM's tools."""
        rows = self.offer_index.rows(viewer)
        found = [row for row in rows if row.action == action and actor in (None, row.actor)]
        assert found, (
            f"no {action} among {[(row.actor, row.action) for row in self.offers(viewer)]}"
        )
        return found[0]

    def send(self, command, viewer=GM):
        first = self.seq + 1
        authorise_game_command(viewer, command, Numbers(self.timeline), self.offer_index)
        for events in at_once(decide(self.timeline, self.offer_index, command, self.randomness)):
            self.commit(events, first)
        return self

    def take(self, offer, values=None, viewer=GM):
        return self.send(commands.Act("id", self.seq, offer.id, values or {}), viewer)

    def act(self, action, actor=None, /, **values):
        return self.take(self.offer(action, actor), values)

    def pass_once(self):
        return self.take(next(offer for offer in self.offers() if offer.passes))

    def pass_questions(self):
        while self.timeline.head.position.open:
            self.pass_once()
        return self

    def undo(self):
        return self.send(commands.Undo("id", self.seq))

    def redo(self):
        return self.send(commands.Redo("id", self.seq))

    def rewind(self, to):
        return self.send(commands.Rewind("id", self.seq, to))

    def amend(self, at, tool, /, **values):
        return self.send(commands.Amend("id", self.seq, at, f"gm/{tool}//", values))

    def panels(self, viewer=GM):
        return panels_at(self.timeline, self.timeline.head, viewer)

    def lines(self, viewer=GM):
        commits = list(backwards(Numbers(self.timeline), viewer, self.timeline.head))
        return [line for lines in reversed(commits) for line in lines]

    def story(self, viewer=GM):
        """The journal without what was undone, a sentence a line."""
        return "\n".join(line.text for line in self.lines(viewer) if not line.undone)
