"""Words the differences between two versions of a sheet, each with its old and new value."""

from collections.abc import Iterator
from typing import Any, Final

from getaway_events.cast import Character, Vehicle
from getaway_projections.game import Game
from getaway_projections.panels import spell_speed

_MOST_CHANGES: Final = 12  # in one line
_LABELS: Final = {"ap": "AP", "rof": "RoF"}


def sheet_changes(game: Game, edited: Character | Vehicle) -> str:
    """Return how an actor differs from the one in `game`, without its notes or any hidden crew."""
    changes = [*_differences("", _entry(game, game.actor(edited.name)), _entry(game, edited))]
    if (more := len(changes) - _MOST_CHANGES) > 0:
        changes[_MOST_CHANGES:] = [f"and {more} more"]
    return "; ".join(changes)


def _entry(game: Game, actor: Character | Vehicle) -> dict[str, Any]:
    entry: dict[str, Any] = {"side": actor.side}
    entry["top_speed"] = actor.top_speed and spell_speed(actor.top_speed)
    if isinstance(actor, Character):
        return entry | {"player": actor.player} | actor.sheet
    shown = [name for name in actor.crew if game.character(name).secrecy != "hidden"]
    entry["driver"] = actor.driver if actor.driver in shown else None
    entry["passengers"] = [name for name in actor.passengers if name in shown]
    return entry | actor.sheet


def _differences(owner: str, was: dict[str, Any], now: dict[str, Any]) -> Iterator[str]:
    """Yield a phrase for each changed key. `owner` names the entry that they are in, if any."""
    for key in was | now:
        old, new = was.get(key), now.get(key)
        label = owner + _LABELS.get(key, key.replace("_", " ").title())
        if old == new or (_is_blank(old) and _is_blank(new)):
            continue
        either: Any = new or old
        if isinstance(either, dict):
            yield from _differences(owner, old or {}, new or {})
        elif isinstance(either, list) and not isinstance(either[0], int | float):
            yield from _list_differences(label, old or [], new or [])
        else:
            yield f"{label} from {_spell(old)} to {_spell(new)}"


def _list_differences(label: str, old: list[Any], new: list[Any]) -> Iterator[str]:
    """Compare lists of names, such as Edges, or of entries that have a name, such as weapons."""
    was, now = ({_name(item): item for item in items} for items in (old, new))
    gained, lost = [n for n in now if n not in was], [n for n in was if n not in now]
    if gained:
        yield f"{label} now with {', '.join(gained)}"
    if lost:
        yield f"{label} now without {', '.join(lost)}"
    for name, item in now.items():
        if isinstance(item, dict) and name in was:
            yield from _differences(f"{name}'s ", was[name], item)
    if was == now:
        yield f"{label} now {', '.join(map(_name, new))}"


def _name(item: Any) -> str:
    return str(item.get("name", "") if isinstance(item, dict) else item)


def _is_blank(value: Any) -> bool:
    return value is None or value is False or value in ("", [], {})


def _spell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "/".join(map(str, value))
    return "none" if _is_blank(value) else str(value)
