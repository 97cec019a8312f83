"""Gives the offers of one moment their ids, and builds the rows that each viewer is shown."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Final

from getaway_events.action import Values
from getaway_events.wire.http import FormOdds
from getaway_events.wire.offers import OfferRow, Preview
from getaway_events.wire.panels import WaitingRow
from getaway_projections.timeline import Moment
from getaway_projections.viewer import GM, Viewer
from getaway_rules.engine.cache import EngineCache
from getaway_rules.engine.engine import Engine
from getaway_rules.engine.offer_rows import CachedRow, draw_row, draw_tool_row, weigh_form
from getaway_rules.fields import fill
from getaway_rules.steps import Knows, Offer, StaleError, all_knowing

CANCEL: Final = Offer("cancel", "Cancel the open question", None)
_TOOL: Final = "gm"  # takes the place of the beat in a tool's id


class OfferIndex:
    """The offers of one moment by id, which reads `beat/action/key/actor`.

    The id names its actor, so the server can tell whose offer it was even after it has gone.
    """

    def __init__(self, moment: Moment, cache: EngineCache | None = None) -> None:
        self.cache = cache or EngineCache()
        self.engine = Engine(moment.position, self.cache)
        self.game = moment.game
        self._beats = moment.beats
        # The rows that have been drawn, by whether they are brief, and then by id.
        self._play_rows: dict[bool, dict[str, CachedRow]] = {False: {}, True: {}}

    @cached_property
    def plays(self) -> dict[str, Offer]:
        """The moves that the rules allow, by id."""
        return {self.id_of(offer): offer for offer in self.engine.plays}

    @cached_property
    def _actors(self) -> set[str | None]:
        return {offer.actor for offer in self.engine.plays}

    @cached_property
    def tools(self) -> dict[str, Offer]:
        """The GM's tools, by id."""
        cancel = [CANCEL] if self.engine.question else []
        return {_id(_TOOL, tool): tool for tool in (*cancel, *self.engine.tools)}

    def id_of(self, play: Offer) -> str:
        private = self._beats.private.get(play.actor, 0)
        if self.engine.question:
            return _id(f"q{private}.{self._depth(play.actor)}", play)
        return _id(f"t{self._beats.public}.{private}", play)

    def _depth(self, actor: str | None) -> int:
        """Return how many questions are open, without those that are kept from this actor."""
        *outer, _ = self.engine.position.open
        asker = GM if actor is None else Viewer("player", characters=(actor,))
        return 1 + sum(1 for each in outer if (asked := each.asked) and asker.hears(asked.audience))

    def find(self, offer_id: str) -> Offer:
        """Return an offer or raise `StaleError`. The caller has checked who may take it."""
        offers = self.tools if is_tool(offer_id) else self.plays
        if offer_id not in offers:
            raise StaleError("That is no longer on offer: the game has moved on.")
        return offers[offer_id]

    def rows(self, viewer: Viewer, *, brief: bool = False) -> tuple[OfferRow, ...]:
        """Return the offers of a viewer's own characters. The GM gets all, and the tools."""
        if viewer.role != "gm":
            if self._actors.isdisjoint(viewer.characters):
                return ()
            own = [pair for pair in self.plays.items() if pair[1].actor in viewer.characters]
            return self._rows(own, partial(viewer.knows, self.game), brief)
        cancel = (_CANCEL_ROW,) if self.engine.question else ()
        tools = self.engine.tools
        tool_rows = self.cache.all_tool_rows.get((tools,), self._tool_rows, tools)
        return self._rows(self.plays.items(), all_knowing, brief) + cancel + tool_rows

    def _rows(
        self, plays: Iterable[tuple[str, Offer]], knows: Knows, brief: bool
    ) -> tuple[OfferRow, ...]:
        question, cached, rows = self.engine.question, self._play_rows[brief], []
        for offer_id, offer in plays:
            drawn = cached.get(offer_id)
            if drawn is None or not drawn.suits(knows):
                throw = question.throw if question else None
                drawn = cached[offer_id] = draw_row(offer_id, offer, throw, knows, brief=brief)
            rows.append(drawn.row)
        return tuple(rows)

    def _tool_rows(self, tools: list[Offer]) -> tuple[OfferRow, ...]:
        memos = self.cache.tool_rows
        return tuple([memos[t.action, t.key].get((t,), _tool_row, t) for t in tools])

    def preview(self, viewer: Viewer, offer_id: str, sent: Values) -> Preview | None:
        """Return the odds of an offer with these values, from what the viewer knows."""
        offer = self.find(offer_id)
        values = fill(offer.fields, sent)
        return offer.preview(partial(viewer.knows, self.game), values) if offer.preview else None

    def form_odds(self, viewer: Viewer, offer_id: str, sent: Values) -> FormOdds:
        """Return the preview, together with the odds of changing any one of the values."""
        offer = self.find(offer_id)
        return weigh_form(offer, partial(viewer.knows, self.game), fill(offer.fields, sent))

    def waiting(self, viewer: Viewer) -> tuple[WaitingRow, ...]:
        """Return whom the game waits for, without naming a question that the viewer cannot hear."""
        question = self.engine.question
        if question is None:
            return self._awaited
        actor = question.ask.actor
        if viewer.hears(question.audience):
            return (WaitingRow(actor, question.ask.prompt),)
        played = actor and viewer.sees(self.game, actor) and self.game.character(actor).player
        return (WaitingRow(actor if played else None, "to decide"),)

    @cached_property
    def _awaited(self) -> tuple[WaitingRow, ...]:
        actors = dict.fromkeys(offer.actor for offer in self.engine.plays if offer.passes)
        prompt = "to act" if self.game.scene.started else "to start the scene"
        return tuple(WaitingRow(actor, prompt) for actor in actors)


def index_key(moment: Moment) -> tuple[object, ...]:
    """Return all that a moment's `OfferIndex` depends on, as the inputs of a `Memo`."""
    return moment.beats, moment.game.memo_key, moment.position.open


def is_tool(offer_id: str) -> bool:
    return offer_id.startswith(f"{_TOOL}/")


def actor_in(offer_id: str) -> str | None:
    """Return the actor that an id names, "" for the GM, or None if it is not shaped like an id."""
    *parts, actor = offer_id.split("/", 3)
    return actor if len(parts) == 3 else None


def _id(beat: str, offer: Offer) -> str:
    key = offer.key and offer.key.replace("%", "%25").replace("/", "%2F")
    return f"{beat}/{offer.action}/{key}/{offer.actor or ''}"


def _tool_row(tool: Offer) -> OfferRow:
    return draw_tool_row(_id(_TOOL, tool), tool)


_CANCEL_ROW: Final = _tool_row(CANCEL)
