"""The offers of one moment under their ids, and as each viewer is shown them."""

from functools import cached_property, partial
from typing import Final

from getaway_events.action import Values
from getaway_events.wire.http import FormOdds
from getaway_events.wire.offers import OfferRow, Preview
from getaway_events.wire.panels import WaitingRow
from getaway_projections.timeline import Moment
from getaway_projections.viewer import Viewer
from getaway_rules.engine.engine import Engine
from getaway_rules.engine.offer_rows import CachedRow, draw_row, weigh_form
from getaway_rules.fields import fill
from getaway_rules.steps import ForbiddenError, Knows, Offer, StaleError, all_knowing

CANCEL: Final = Offer("cancel", "Cancel the open question", None)
_TOOL: Final = "gm"


class _Toolbox:
    """The rows of the GM's tools. Most commands leave all of them as they were."""

    def __init__(self) -> None:
        self._tools: list[Offer] = []
        self._rows: tuple[OfferRow, ...] = ()

    def rows(self, tools: list[Offer]) -> tuple[OfferRow, ...]:
        if tools is not self._tools:
            kept = dict(zip(map(id, self._tools), self._rows, strict=True))
            self._rows = tuple([kept.get(id(tool)) or _tool_row(tool) for tool in tools])
            self._tools = tools
        return self._rows


class OfferIndex:
    """An id reads `beat/action/key/actor`, so whose offer it was can be told after it is gone."""

    def __init__(self, moment: Moment, last: "OfferIndex | None" = None) -> None:
        """`last` is an earlier offers of the same encounter. It only saves work."""
        self.engine: Engine = Engine(moment.position, last.engine if last else None)
        self.game = moment.game
        self._beats = moment.beats
        self._drawn: dict[str, CachedRow] = {}
        self._toolbox: _Toolbox = last._toolbox if last else _Toolbox()

    def stands_at(self, moment: Moment) -> bool:
        return moment.position is self.engine.position and moment.beats == self._beats

    @cached_property
    def plays(self) -> dict[str, Offer]:
        return {_id(self._beat(offer), offer): offer for offer in self.engine.plays}

    @cached_property
    def tools(self) -> dict[str, Offer]:
        cancel = [CANCEL] if self.engine.question else []
        return {_id(_TOOL, tool): tool for tool in (*cancel, *self.engine.tools)}

    def _beat(self, offer: Offer) -> str:
        private = self._beats.private.get(offer.actor, 0)
        if self.engine.question:
            return f"q{private}.{len(self.engine.position.open)}"
        return f"t{self._beats.public}.{private}"

    def find(self, viewer: Viewer, offer_id: str) -> Offer:
        """Whether an id is forbidden follows from its text alone, so trying ids reveals nothing."""
        *parts, actor = offer_id.split("/", 3)
        if viewer.role == "spectator":
            raise ForbiddenError("Spectators cannot act.")
        if len(parts) == 3 and not viewer.plays(actor or None):
            whose = "another character's player" if actor else "the GM"
            raise ForbiddenError(f"That is for {whose} to decide.")
        offers = self.tools if is_tool(offer_id) else self.plays
        if offer_id not in offers:
            raise StaleError("That is no longer on offer: the game has moved on.")
        return offers[offer_id]

    def rows(self, viewer: Viewer) -> tuple[OfferRow, ...]:
        if viewer.role != "gm":
            own, knows = viewer.characters, partial(viewer.knows, self.game)
            plays = self.plays.items()
            return tuple([self._row(key, each, knows) for key, each in plays if each.actor in own])
        rows = [self._row(key, offer, all_knowing) for key, offer in self.plays.items()]
        cancel = [_CANCEL_ROW] if self.engine.question else []
        return (*rows, *cancel, *self._toolbox.rows(self.engine.tools))

    def _row(self, offer_id: str, offer: Offer, knows: Knows) -> OfferRow:
        drawn = self._drawn.get(offer_id)
        if drawn is None or not drawn.suits(knows):
            question = self.engine.question
            throw = question.throw if question else None
            drawn = self._drawn[offer_id] = draw_row(offer_id, offer, throw, knows, tool=False)
        return drawn.row

    def preview(self, viewer: Viewer, offer_id: str, sent: Values) -> Preview | None:
        offer = self.find(viewer, offer_id)
        values = fill(offer.fields, sent)
        return offer.preview(partial(viewer.knows, self.game), values) if offer.preview else None

    def form_odds(self, viewer: Viewer, offer_id: str, sent: Values) -> FormOdds:
        offer = self.find(viewer, offer_id)
        return weigh_form(offer, partial(viewer.knows, self.game), fill(offer.fields, sent))

    def waiting(self, viewer: Viewer) -> tuple[WaitingRow, ...]:
        question = self.engine.question
        if question is None:
            return self._up
        actor = question.ask.actor
        if viewer.hears(question.audience):
            return (WaitingRow(actor, question.ask.prompt),)
        played = actor and viewer.sees(self.game, actor) and self.game.character(actor).player
        return (WaitingRow(actor if played else None, "to decide"),)

    @cached_property
    def _up(self) -> tuple[WaitingRow, ...]:
        up = dict.fromkeys(offer.actor for offer in self.engine.plays if offer.passes)
        prompt = "to act" if self.game.scene.started else "to start the scene"
        return tuple(WaitingRow(actor, prompt) for actor in up)


def is_tool(offer_id: str) -> bool:
    return offer_id.startswith(f"{_TOOL}/")


def _id(beat: str, offer: Offer) -> str:
    key = offer.key and offer.key.replace("%", "%25").replace("/", "%2F")
    return f"{beat}/{offer.action}/{key}/{offer.actor or ''}"


def _tool_row(tool: Offer) -> OfferRow:
    return draw_row(_id(_TOOL, tool), tool, None, all_knowing, tool=True).row


_CANCEL_ROW: Final = _tool_row(CANCEL)
