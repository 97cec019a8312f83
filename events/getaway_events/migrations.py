"""Rewrites commits of earlier formats, as plain data, into the present format."""

from typing import Any


def from_format_1(commit: dict[str, Any]) -> dict[str, Any]:
    """Turn "boosts", which were modifiers on the next trait roll of any kind, into effects.

    Savage Worlds had no cover, so its attacks are marked as having met none. One that was left
    open, or that a fix of the past plays again, then comes out as it did.
    """
    for event in commit["events"]:
        if event["type"] == "declared" and is_coverless(event["action"], event.get("values", {})):
            event["values"]["cover"] = "none"
        if event["type"] == "boosts-changed":
            event["type"] = "effects-changed"
        for holder in (event, event.get("character", {})):
            if "boosts" in holder:
                boosts = enumerate(holder.pop("boosts"), 1)
                holder["effects"] = [_effect(number, **boost) for number, boost in boosts]
    return commit | {"format": 2}


def is_coverless(action: str, values: dict[str, Any]) -> bool:
    """Return whether a declaration is a Savage Worlds attack that was stored with no `cover`.

    After Sundown's attacks are told apart by their `unaware` value.
    """
    return action == "attack" and "target" in values and not {"cover", "unaware"} & values.keys()


def _effect(number: int, name: str, value: int) -> dict[str, Any]:
    effect = {"id": number, "name": name, "amount": value, "rolls": ["trait"], "uses": "once"}
    if name == "Support":
        return effect | {"of": ["support"], "ends": "turn-end"}
    return effect | {"of": ["help"], "ends": "scene"} if name.endswith("'s help") else effect
