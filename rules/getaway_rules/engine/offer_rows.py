"""An offer as somebody is shown it, with the odds that they can work out."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Choice, Field, OfferRow, Preview
from getaway_rules.steps import Knows, Offer, Throw


class Drawn(Struct, frozen=True):
    """A row, with all that its previews asked about the viewer. Odds are most of a menu's cost."""

    row: OfferRow
    known: dict[str, bool]

    def suits(self, knows: Knows) -> bool:
        return not self.known or all(knows(name) == known for name, known in self.known.items())


def draw_row(
    offer_id: str, offer: Offer, throw: Throw | None, knows: Knows, *, tool: bool
) -> Drawn:
    known: dict[str, bool] = {}
    fields, preview = offer.fields, None
    if offer.preview:
        look, defaults = partial(offer.preview, partial(_noting, knows, known)), offer.defaults
        preview = look(defaults)
        fields = tuple(
            _weighed(field, look, defaults, preview) if field.name in offer.weighed else field
            for field in fields
        )
    row = OfferRow(
        id=offer_id,
        action=offer.action,
        label=offer.label,
        actor=offer.actor,
        kind="gm" if tool else "play",
        passes=offer.passes,
        usual=offer.usual,
        rule=offer.cite,
        fields=fields,
        preview=preview,
        dice=throw.sides if throw else (),
        purpose=throw.purpose if throw else None,
    )
    return Drawn(row, known)


def _noting(knows: Knows, known: dict[str, bool], name: str) -> bool:
    if name not in known:
        known[name] = knows(name)
    return known[name]


def _weighed(
    field: Field, look: Callable[[Values], Preview | None], defaults: Values, usual: Preview | None
) -> Field:
    if field.type == "bool":
        changed = look(defaults | {field.name: not field.default})
        return replace(field, odds=changed.odds if changed else None)
    choices = []
    for choice in field.choices:
        is_default = choice.value == field.default
        preview = usual if is_default else look(defaults | {field.name: choice.value})
        choices.append(Choice(choice.value, choice.label, preview.odds if preview else None))
    return replace(field, choices=tuple(choices))
