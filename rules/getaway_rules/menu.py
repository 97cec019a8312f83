"""The offers of one moment under their ids, and as each viewer is shown them."""

from functools import cached_property, partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Choice, Field, OfferRow, Preview
from getaway_events.wire.panels import WaitingRow
from getaway_projections.timeline import Moment
from getaway_projections.viewer import Viewer
from getaway_rules.fields import fill
from getaway_rules.referee import Referee
from getaway_rules.steps import ForbiddenError, Knows, Offer, StaleError

CANCEL: Final = Offer("cancel", "Cancel the open question", None)
_TOOL: Final = "gm"


class Menu:
    """An id reads `beat/action/key/actor`, so whose offer it was can be told after it is gone."""

    def __init__(self, moment: Moment) -> None:
        self.referee = Referee(moment.position)
        self.game = moment.game
        self._beats = moment.beats

    def stands_at(self, moment: Moment) -> bool:
        return moment.position is self.referee.position and moment.beats == self._beats

    @cached_property
    def plays(self) -> dict[str, Offer]:
        return {_id(self._beat(offer), offer): offer for offer in self.referee.plays}

    @cached_property
    def tools(self) -> dict[str, Offer]:
        cancel = [CANCEL] if self.referee.question else []
        return {_id(_TOOL, tool): tool for tool in (*cancel, *self.referee.tools)}

    def _beat(self, offer: Offer) -> str:
        private = self._beats.private.get(offer.actor, 0)
        if self.referee.question:
            return f"q{private}.{len(self.referee.position.open)}"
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
        offers = self.plays | self.tools if viewer.role == "gm" else self.plays
        knows = partial(viewer.knows, self.game)
        own = ((key, offer) for key, offer in offers.items() if viewer.plays(offer.actor))
        return tuple(self._row(key, offer, knows) for key, offer in own)

    def _row(self, offer_id: str, offer: Offer, knows: Knows) -> OfferRow:
        tool, question = is_tool(offer_id), self.referee.question
        throw = question.throw if question and not tool else None
        return OfferRow(
            id=offer_id,
            action=offer.action,
            label=offer.label,
            actor=offer.actor,
            kind="gm" if tool else "play",
            passes=offer.passes,
            usual=offer.usual,
            rule=offer.cite,
            fields=_weighed_fields(offer, knows) if offer.weighed else offer.fields,
            preview=offer.preview(knows, offer.defaults) if offer.preview else None,
            dice=throw.sides if throw else (),
            purpose=throw.purpose if throw else None,
        )

    def preview(self, viewer: Viewer, offer_id: str, sent: Values) -> Preview | None:
        offer = self.find(viewer, offer_id)
        values = fill(offer.fields, sent)
        return offer.preview(partial(viewer.knows, self.game), values) if offer.preview else None

    def waiting(self, viewer: Viewer) -> tuple[WaitingRow, ...]:
        question = self.referee.question
        if question is None:
            up = dict.fromkeys(offer.actor for offer in self.referee.plays if offer.passes)
            prompt = "to act" if self.game.scene.started else "to start the scene"
            return tuple(WaitingRow(actor, prompt) for actor in up)
        actor = question.ask.actor
        if viewer.hears(question.audience):
            return (WaitingRow(actor, question.ask.prompt),)
        played = actor and viewer.sees(self.game, actor) and self.game.character(actor).player
        return (WaitingRow(actor if played else None, "to decide"),)


def is_tool(offer_id: str) -> bool:
    return offer_id.startswith(f"{_TOOL}/")


def _id(beat: str, offer: Offer) -> str:
    key = offer.key.replace("%", "%25").replace("/", "%2F")
    return f"{beat}/{offer.action}/{key}/{offer.actor or ''}"


def _weighed_fields(offer: Offer, knows: Knows) -> tuple[Field, ...]:
    defaults = offer.defaults

    def weighed(field: Field, choice: Choice) -> Choice:
        values = defaults | {field.name: choice.value}
        preview = offer.preview(knows, values) if offer.preview else None
        return Choice(choice.value, choice.label, preview.odds if preview else None)

    return tuple(
        replace(field, choices=tuple(weighed(field, choice) for choice in field.choices))
        if field.name in offer.weighed
        else field
        for field in offer.fields
    )
