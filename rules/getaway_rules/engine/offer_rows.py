"""Builds the row that shows an offer, with the odds that its viewer is able to work out."""

from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.http import FormOdds
from getaway_events.wire.offers import Choice, Field, OfferRow, Preview
from getaway_rules.steps import Knows, Offer, Throw

_MOST_EXTRA_CHOICES: Final = 6  # in a field that the offer does not ask to have weighed


class CachedRow(Struct, frozen=True):
    """A row, with its inputs: whether the viewer knew each actor that its previews asked about.

    Viewers who know the same about those actors share the row, since odds are most of its cost.
    """

    row: OfferRow
    known: dict[str, bool]

    def suits(self, knows: Knows) -> bool:
        return not self.known or all(knows(name) == known for name, known in self.known.items())


def draw_row(
    offer_id: str, offer: Offer, throw: Throw | None, knows: Knows, *, tool: bool
) -> CachedRow:
    known: dict[str, bool] = {}
    fields, preview = offer.fields, None
    if offer.preview:
        look, defaults = (
            partial(offer.preview, partial(_record_answer, knows, known)),
            offer.defaults,
        )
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
        confirm=offer.confirm,
        rule=offer.cite,
        fields=fields,
        preview=preview,
        dice=throw.sides if throw else (),
        purpose=throw.purpose if throw else None,
        edits=offer.edits,
    )
    return CachedRow(row, known)


def weigh_form(offer: Offer, knows: Knows, values: Values) -> FormOdds:
    """Return the offer's preview for these values, and the odds of changing any one of them.

    A row is drawn after every command, so it weighs only the fields that matter at the defaults.
    This also weighs each other short field that changes the odds, such as Wild Attack once a
    knife is chosen.
    """
    if offer.preview is None:
        return FormOdds(None, offer.fields)
    look = partial(offer.preview, knows)
    preview = look(values)
    present = preview.odds if preview else None

    def with_odds(field: Field) -> Field:
        if field.name in offer.weighed:
            return _weighed(field, look, values, preview)
        if len(field.choices) > _MOST_EXTRA_CHOICES:
            return field
        weighed = _weighed(field, look, values, preview)
        odds = [weighed.odds] if field.type == "bool" else [c.odds for c in weighed.choices]
        return field if all(each == present for each in odds) else weighed

    return FormOdds(preview, tuple(map(with_odds, offer.fields)))


def _record_answer(knows: Knows, known: dict[str, bool], name: str) -> bool:
    if name not in known:
        known[name] = knows(name)
    return known[name]


def _weighed(
    field: Field, look: Callable[[Values], Preview | None], values: Values, present: Preview | None
) -> Field:
    """Return the field with the odds of each value. `present` is the preview of `values`."""
    if field.type == "bool":
        changed = look(values | {field.name: not values[field.name]})
        return replace(field, odds=changed.odds if changed else None)
    choices = []
    for choice in field.choices:
        is_chosen = choice.value == values[field.name]
        preview = present if is_chosen else look(values | {field.name: choice.value})
        choices.append(Choice(choice.value, choice.label, preview.odds if preview else None))
    return replace(field, choices=tuple(choices))
