"""An active effect in words, for the journal and for its bearer's card."""

from typing import Final

from getaway_events.effects import Effect

_ENDS: Final = {
    "round": "until the round ends",
    "turn-end": "until their turn ends",
    "turn-start": "until their next turn starts",
    "scene": "for the scene",
    "never": "until it is taken off",
}


def spell_effect(effect: Effect) -> str:
    """Return what the effect does and for how long: "+2 on the next attack roll"."""
    if effect.text:
        return effect.text
    rolls = " or ".join(roll.removeprefix("skill-").replace("-", " ") for roll in effect.rolls)
    against = " against them" if effect.whom == "against" else ""
    if effect.uses != "once":
        return f"{effect.amount:+} on {rolls} rolls{against}, {_ENDS[effect.ends]}"
    end = "" if effect.ends in ("never", "scene") else f", {_ENDS[effect.ends]}"
    return f"{effect.amount:+} on the next {rolls} roll{against}{end}"
