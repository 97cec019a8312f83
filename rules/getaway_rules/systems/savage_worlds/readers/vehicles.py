"""Gives a vehicle's draft its kind, top speed and notes, in the same way for every format."""

import re
from typing import Final

from getaway_rules.scenario.speed import read_speed
from getaway_rules.sheet_drafts import Draft

from ..sheets import Kind
from .printed import one_line

# For each kind: the words of a name or class that suggest it, and its speed if a sheet has none.
_KINDS: Final[dict[Kind, tuple[str, str]]] = {
    "plane": (
        r"\w*plane|aircraft|\w*copter|jet(?! ?ski)|fighter|bomber|shuttle|starship|cessna|piloting",
        "140 mph",
    ),
    "boat": (r"\w*boat|\w*ship|watercraft|yacht|galle(?:y|on)|canoe|jet ?ski|boating", "45 mph"),
    "bicycle": (r"bicycle|mountain bike", "16 mph"),
    "motorcycle": (r"motorcycle|\w*bike|scooter|moped", "120 mph"),
    "truck": (r"truck|semi|lorry|bus|tank|apc|half-?track|rig", "75 mph"),
    "wagon": (r"(?<!station )wagon|carriage|(?:stage)?coach|cart|chariot", "7 mph"),
    "mount": (r"\w*horse|camel|pony|mule", "8 mph"),
    "car": (r"car|sedan|coupe|\w*van|suv|jeep|limo\w*|taxi", "100 mph"),
}
_METRIC: Final = r"km/?hr?|kph|kmph"
UNIT: Final = rf"mph|{_METRIC}"
SPEED_NUMBER: Final = r"[0-9]{1,3}(?:[.,][0-9]{3})+|[0-9]{1,6}(?:[.,][0-9]{1,2})?"
_SPEED: Final = re.compile(rf"(?<![0-9.,])({SPEED_NUMBER}) ?({UNIT})\b", re.IGNORECASE)
_LONGEST_NOTES: Final = 2000


def put_kind(draft: Draft, hints: str = "") -> None:
    """Guess the kind from the vehicle's name, or else from its class or its driver's skill."""
    guesses = (
        kind
        for text in (draft.name, hints)
        for kind, (words, _) in _KINDS.items()
        if re.search(rf"\b(?:{words})s?\b", text[:200], re.IGNORECASE)
    )
    draft.put("kind", next(guesses, "car"))
    draft.warn("Guessed its kind, which sets its skill, cover and ram", draft.keys["kind"])


def put_top_speed(draft: Draft, printed: str, usual_unit: str = "") -> None:
    """Set the top speed, which every vehicle needs. Call `put_kind` first."""
    text = one_line(printed[:100])
    if bare := re.fullmatch(SPEED_NUMBER, text):
        text = f"{bare[0]} {usual_unit or 'mph'}"
    speed = ""
    if found := _SPEED.search(text):
        number = re.sub(r"[.,](?=[0-9]{3})", "", found[1])
        speed = f"{number} {'mph' if found[2].lower() == 'mph' else 'km/h'}"
    if not (found and _is_speed(speed)):
        speed = _KINDS[draft.keys["kind"]][1]
        given = f' in "{text}"' if text else ""
        draft.warn(f"No top speed was found{given}, so it is a guess", speed)
    elif bare and not usual_unit:
        draft.warn("Its top speed has no unit, and was read as", speed)
    elif "." in found[1] or found[0] != text:
        draft.warn(f'Its top speed of "{text}" was read as', speed)
    draft.put("top_speed", speed)


def _is_speed(text: str) -> bool:
    try:
        return read_speed(text).value > 0
    except ValueError:
        return False


def add_notes(draft: Draft, printed: str) -> None:
    """Keep crew, cost and remarks as the GM's notes, and take Heavy Armor from them."""
    if not (text := one_line(printed[:_LONGEST_NOTES])):
        return
    if re.search(r"(?<!no )(?<!not )\b(?:heavy armou?r|m\.?d\.?c)\b", text, re.IGNORECASE):
        draft.put("heavy_armor", True)
    notes = "\n".join(filter(None, [draft.keys.get("notes"), text]))
    draft.put("notes", notes[:_LONGEST_NOTES])
    if not re.match(r"crew |cost |[$€£]\S+$|heavy armou?r$", text, re.IGNORECASE):
        draft.warn("Kept in the GM's notes, where only Heavy Armor has an effect", text)
