"""Reads a weapon's printed details, such as "Range 12/24/48, Damage 2d6, RoF 1, AP 1"."""

import re
from collections.abc import Callable
from typing import Any, Final

from ..traits import SHOTGUN_DAMAGE
from .printed import one_line, split_outside_brackets, with_plain_signs

Details = dict[str, Any]  # under the keys of a `Weapon`

_STRENGTH: Final = r"s ?t ?r(?:ength)?\b\.?"  # PDFs put spaces inside it
_DIE: Final = r"[0-9]{0,2} ?d ?[0-9]{1,3}"
_DAMAGE: Final = (
    rf"(?:[13] ?- ?[13]d6|3d6/2d6/1?d6|{_STRENGTH}|[0-9]{{1,2}}d[0-9]{{1,3}}|d[0-9]{{1,2}}(?= ?\+))"
    rf"(?: ?[+-] ?(?:{_DIE}|{_STRENGTH}|[0-9]{{1,3}}))*+(?! ?d[0-9])"
)
_RANGE: Final = r'([0-9]{1,5})"? ?/ ?([0-9]{1,5})"? ?/ ?([0-9]{1,5})(?![0-9/])"?'
_LABEL_END: Final = r"\.?:? ?"
_ATTACK: Final = r"(?:shooting|fighting|athletics|throwing|to hit)"
_BLASTS: Final = {"s": "small", "m": "medium", "l": "large"}


def _note(note: str) -> Callable[[re.Match[str]], Details]:
    return lambda _: {"notes": [note]}


_PATTERNS: Final[dict[str, Callable[[re.Match[str]], Details]]] = {
    rf"(?:range{_LABEL_END})?{_RANGE}": lambda m: {"range": [*map(int, m.groups())]},
    rf"(?:(?:damage|dmg|dam){_LABEL_END})?({_DAMAGE})(?: damage)?": lambda m: {"damage": m[1]},
    rf"ap{_LABEL_END}([0-9]{{1,3}})": lambda m: {"ap": int(m[1])},
    rf"(?:rof|rate of fire){_LABEL_END}([0-9]{{1,2}})": lambda m: {"rof": int(m[1])},
    rf"shots{_LABEL_END}([0-9]{{1,5}})": lambda m: {"shots": int(m[1])},
    r"([0-9]{1,5}) shots?": lambda m: {"shots": int(m[1])},
    rf"reload{_LABEL_END}([0-9]{{1,2}})": lambda m: {"reload": int(m[1])},
    r"([0-9]{1,2}) actions? to reload": lambda m: {"reload": int(m[1])},
    rf"([+-][0-9]) (?:to )?{_ATTACK}(?: rolls?)?": lambda m: {"to_hit": int(m[1])},
    rf"{_ATTACK} ?([+-][0-9])": lambda m: {"to_hit": int(m[1])},
    r"heavy weapons?|hw|mega[- ]?damage|m\.?d": lambda _: {"heavy": True},
    r"(?:blast:? )?([sml])(?:bt|(?:mall|edium|arge) (?:blast|burst)(?: template)?)": lambda m: {
        "blast": _BLASTS[m[1].lower()]
    },
    rf"(?:range{_LABEL_END})?cone(?: template)?": lambda _: {"blast": "cone"},
    r"(?:requires )?(?:two|2)[- ]?hand(?:s|ed)": _note("two-handed"),
    r"snapfire(?: penalty)?": _note("snapfire"),
    r"bipod|tripod": _note("bipod"),
    r"double[- ]barrel(?:l?ed)?": _note("double-barrel"),
    r"improvised(?: weapon)?": _note("improvised"),
    r"(?:may|can) be evaded": _note("evadable"),
    r"thrown": lambda _: {"skill": "athletics"},
    rf"(?:range{_LABEL_END})?melee|innate attack|notes(?=:)": lambda _: {},
}
_COMPILED: Final = {
    re.compile(rf"(?:{pattern})(?![\w/])[ :]*", re.IGNORECASE): read
    for pattern, read in _PATTERNS.items()
}
_PHRASE_END: Final = r"[,;]|(?<!\bvs)\.(?=\s+[^\s0-9+])"
_STRENGTH_DAMAGE: Final = re.compile(rf"\b(?={_STRENGTH} ?\+){_DAMAGE}", re.IGNORECASE)


def read_details(printed: str) -> tuple[Details, list[str]]:
    """Return what the text says under a weapon's keys, and the phrases that were not understood.

    A phrase with a condition, such as "AP 2 against rigid armor", is not taken as a plain "AP 2".
    """
    details: Details = {}
    unread = []
    for phrase in split_outside_brackets(with_plain_signs(printed), _PHRASE_END):
        found, rest = _read_phrase(phrase)
        conditional = rest and not found.keys() & {"damage", "range"}
        if conditional or found.keys() & details.keys() - {"notes"}:
            unread.append(phrase)
            continue
        details = merged(details, found)
        unread += filter(None, [one_line(rest)])
    return details, unread


def _read_phrase(phrase: str) -> tuple[Details, str]:
    found: Details = {}
    for _ in _COMPILED:  # a phrase holds several details if its commas were lost
        matches = ((match, read) for p, read in _COMPILED.items() if (match := p.match(phrase)))
        if (first := next(matches, None)) is None:
            break
        match, read = first
        if (more := read(match)).keys() & found.keys() - {"notes"}:
            break
        found, phrase = merged(found, more), phrase[match.end() :]
    return found, phrase


def merged(details: Details, more: Details) -> Details:
    """Return both together, where `more` has the last word."""
    notes = list(dict.fromkeys([*details.get("notes", ()), *more.get("notes", ())]))
    return details | more | ({"notes": notes} if notes else {})


def strength_damage_in(sentence: str) -> str | None:
    found = _STRENGTH_DAMAGE.search(sentence)
    return found[0] if found else None


def tidy_damage(printed: str) -> str:
    """Put a formula in the order "str+d6+2". One that is not understood is returned as it is."""
    text = re.sub(r"\[[^\[\]]*\]|[\s@().]|(?<=[0-9])[x!]=?", "", with_plain_signs(printed).lower())
    text = re.sub(r"^(?:3-1d6|3d6/2d6/1?d6)", SHOTGUN_DAMAGE, text.replace("strength", "str"))
    term = rf"{SHOTGUN_DAMAGE}|str|[0-9]{{0,2}}d[0-9]{{1,3}}"
    if not re.fullmatch(rf"(?:{term})(?:\+(?:{term})|[+-][0-9]{{1,3}})*", text):
        return printed
    dice = sorted(re.findall(term, text), key=lambda die: die != "str")
    bonus = sum(map(int, re.findall(r"[+-][0-9]+", re.sub(term, "die", text))))
    dice = [re.sub(r"^1d", "d", die) if "str" in dice else die for die in dice]
    return "+".join(dice) + (f"{bonus:+}" if bonus else "")
