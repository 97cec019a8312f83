"""Finds what a tool's fields hold now, so that its form starts there and not at the defaults."""

from typing import Any

from getaway_events.wire.offers import Edit, OfferRow
from getaway_events.wire.panels import CharacterRow, Panels, VehicleRow


def present_values(panels: Panels, offer: OfferRow, values: dict[str, Any]) -> dict[str, Any]:
    """Return, by field, the present value of each figure that these values pick."""
    values, found = {field.name: field.default for field in offer.fields} | values, {}
    for edit in offer.edits:
        if edit.choice:
            picked = values[offer.fields[0].name] == edit.choice
        else:
            picked = edit.owner in ("", values.get("target"))
        if picked and edit.field and (now := _figure(panels, edit, values)) is not None:
            found[edit.field] = now
    return found


def _figure(panels: Panels, edit: Edit, values: dict[str, Any]) -> object:
    name, vehicles, chase = edit.owner or values.get("target"), panels.vehicles or (), panels.chase
    cast: list[CharacterRow | VehicleRow] = [*(panels.characters or ()), *vehicles]
    actor = next((row for row in cast if row.name == name), None)
    ride = next((row for row in vehicles if name in (row.driver, *row.passengers)), None)
    slots = panels.initiative.order if panels.initiative else ()
    slot = next((row for row in slots if name in (row.name, *row.members)), None)
    leads = {(row.quarry, row.pursuer): row.lead for row in (chase.leads if chase else ())}
    places = {row.name: row.place for row in (chase.parties if chase else ())}
    gm_points = panels.encounter and panels.encounter.gm_points
    figures: dict[str, object] = {
        "wounds": actor and actor.wounds,
        "points": actor.points if isinstance(actor, CharacterRow) else gm_points,
        "counter": actor.counters.get(edit.counter, edit.value) if actor else None,
        "lead": leads.get((values.get("quarry", ""), values.get("pursuer", ""))),
        "place": places.get(name or ""),
        "card": slot and slot.card,
        "score": slot and slot.score,
        "ride": ride.name if ride else "",
        "seat": "driver" if ride and ride.driver == name else "passenger",
    }
    return figures.get(edit.figure, edit.value)
