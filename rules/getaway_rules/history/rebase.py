"""Carries an edit over to a game in which the thing that it edited is different.

A form may have sent a whole sheet to change one number. Sent again as it is, that would put back
every other number too, and so undo a fix of the past.
"""

from typing import Any

from getaway_events.action import Values


def rebase(sent: Values, was: Values, now: Values) -> Values:
    """Return the values that make to `now` the changes that `sent` made to `was`.

    A field that holds a table may leave out the keys that stay, and the result does too.
    """
    rebased = dict(sent)
    for name in sent.keys() & was.keys():
        if isinstance(edit := sent[name], dict):
            rebased[name] = {
                key: _merge(value, was[name].get(key), now[name].get(key))
                for key, value in edit.items()
                if value != was[name].get(key)
            }
        else:
            rebased[name] = _merge(edit, was[name], now[name])
    return rebased


def _merge(edited: Any, was: Any, now: Any) -> Any:
    """Merge one value three ways. Where both changed the same thing, the edit wins."""
    if edited == was:
        return now
    tables = [_as_table(value) for value in (edited, was, now)]
    mine, base, theirs = tables
    if now == was or mine is None or base is None or theirs is None:
        return edited
    merged = {
        key: value
        for key in theirs | mine
        if (value := _merge(mine.get(key), base.get(key), theirs.get(key))) is not None
    }
    return merged if isinstance(edited, dict) else [*merged.values()]


def _as_table(value: Any) -> dict[str, Any] | None:
    """Return a table, or a list of names or of named entries by name. Anything else gives None."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else None
    names = [item.get("name") if isinstance(item, dict) else item for item in value]
    named = {name: item for name, item in zip(names, value, strict=True) if isinstance(name, str)}
    return named if len(named) == len(value) else None
