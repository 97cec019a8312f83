"""Reads one character's stat block, from its "Attributes:" on."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from getaway_rules.sheet_drafts import Draft

from .characters import add_name, add_trait, check_character, known_trait, put_above_zero
from .printed import masked, one_line, split_outside_brackets
from .special_abilities import BULLET, add_special_abilities
from .weapon_list import add_gear

START: Final = r"\battributes(?: ?:|(?=\s+agility))(?=[^:]{0,80}?d ?[0-9])"

_NOT_UNDERSTOOD: Final = "Left out text that was not understood"
_DIE: Final = re.compile(
    r"(?:(?<![a-z0-9])1?d ?|d)([0-9]{1,2})(?![0-9])(?: ?([+-]) ?([0-9]{1,2}))?", re.IGNORECASE
)
# "Language (English d6)"
_DIE_IN_BRACKETS: Final = re.compile(r"^([^(0-9]+\([^()]+) ([dD][0-9]{1,2}(?:[+-][0-9])?)\)$")
_LIST_END: Final = re.compile(r"(?<!\bimp)(?<!\b[a-z])\.\s", re.IGNORECASE)
_MOST_WORDS: Final = 6  # in a name, outside its brackets
_ABBREVIATIONS: Final = {
    "agi": "agility", "sma": "smarts", "spi": "spirit", "str": "strength", "vig": "vigor",
    "vigour": "vigor",
}  # fmt: skip


def _read_traits(draft: Draft, printed: str) -> None:
    for item in split_outside_brackets(printed, r"[,;]"):
        item = _DIE_IN_BRACKETS.sub(r"\1) \2", item)
        done = 0
        for die in _DIE.finditer(masked(item)):
            name = _trait_name(draft, item[done : die.start()])
            bonus = f"{die[2]}{die[3]}" if die[2] else ""
            if name:
                add_trait(draft, name, f"d{die[1]}{bonus}")
            else:
                draft.warn(_NOT_UNDERSTOOD, die[0])
            done = die.end()
        if rest := one_line(item[done:]):
            draft.warn(_NOT_UNDERSTOOD, f"{rest} after {item[:done]}" if done else rest)


def _trait_name(draft: Draft, printed: str) -> str:
    """Return the name before a die, without a page's heading that was copied in ahead of it."""
    name = re.sub(r"^and ", "", one_line(printed))
    name = _ABBREVIATIONS.get(name.casefold(), name)
    words = name.split()
    for cut in range(max(0, len(words) - 3), len(words)):
        if trait := known_trait(" ".join(words[cut:])):
            debris = " ".join(words[:cut])
            if debris.isalpha() and debris.istitle():  # a setting's own skill: "Mad Science"
                return name
            if debris:
                draft.warn(_NOT_UNDERSTOOD, debris)
            return trait
    return name


def _read_number(key: str, draft: Draft, printed: str) -> None:
    text = one_line(printed)
    armor = r"(?: ?\(\+?([0-9]{1,3})\))?" if key == "toughness" else ""
    label = r"(?: \([a-z ]+\))?" if key == "size" else ""
    found = re.match(rf"([+-]?[0-9]{{1,4}})(?![0-9]|d[0-9]){armor}{label}", text, re.IGNORECASE)
    what = key.replace("_", " ").title()
    if not found or key in draft.keys:
        draft.warn(_NOT_UNDERSTOOD, f"{what}: {text}")
        return
    (put_above_zero if key in ("wounds", "fatigue") else Draft.put)(draft, key, int(found[1]))
    if armor and found[2]:
        draft.put("armor", int(found[2]))
    if rest := one_line(text[found.end() :]):
        draft.warn(_NOT_UNDERSTOOD, f"{rest} after {what} {found[0]}")


def _read_names(key: str, draft: Draft, printed: str) -> None:
    if end := _LIST_END.search(masked(printed)):
        printed, prose = printed[: end.start()], one_line(printed[end.end() :])
        if prose:
            draft.warn(_NOT_UNDERSTOOD, prose)
    for item in split_outside_brackets(printed, r"[,;•]"):
        name = re.sub(r"^and ", "", item)
        if ":" in masked(name):  # "Arcane Background: Magic"
            name = "{} ({})".format(*map(str.strip, name.split(":", 1)))
        if len(masked(name).split()) > _MOST_WORDS:
            draft.warn(_NOT_UNDERSTOOD, name)
            continue
        if " or " in masked(name).casefold():
            draft.warn("These offer a choice, and were kept as printed: choose one", name)
        add_name(draft, key, name)


_READERS: Final[dict[str, Callable[[Draft, str], None]]] = {
    "attributes|skills": _read_traits,
    **{
        key: partial(_read_number, key)
        for key in ("pace", "parry", "toughness", "size", "bennies", "wounds", "fatigue")
    },
    r"power\s+points|ppe?|isp": partial(_read_number, "power_points"),
    "edges?": partial(_read_names, "edges"),
    "hindrances?": partial(_read_names, "hindrances"),
    "powers|spells": partial(_read_names, "powers"),
    "gear|equipment|weapons?|armor|cyber(?:tech|ware|netics)": add_gear,
    r"(?:special\s+|racial\s+)?abilit(?:ies|y)|super\s+powers": add_special_abilities,
}
_LABELS: Final = {
    re.compile(rf"\b(?:{words})\Z", re.IGNORECASE): read for words, read in _READERS.items()
}
# A colon after a word, or one of the labels that some books print without a colon.
_LABEL_END: Final = re.compile(
    r"(?<=\w\w) ?:|\b(pace|parry|toughness)(?=\s[0-9])|^(attributes|skills)(?= \w+ d[0-9])"
    r"|^(special abilities|super powers)$",
    re.IGNORECASE | re.MULTILINE,
)
_OTHER_LABEL: Final = re.compile(
    r"(?:(?<!,\n)^|(?<=[;.)0-9] ))((?:[^\W\d]+ ){0,2}[^\W\d]+)\Z", re.MULTILINE
)
_AFTER_BULLET: Final = re.compile(rf"{BULLET} ?[\w ]*\Z", re.MULTILINE)
# Among special abilities, only these start a new part: "Armor:" and "Size:" are abilities there.
_ENDS_ABILITIES: Final = re.compile(
    r"gear|equipment|edges|hindrances|.*powers|power\s+points|.*abilities", re.IGNORECASE
)
_LABEL_REACH: Final = 40  # characters before a colon


def read_stat_block(draft: Draft, printed: str) -> None:
    parts = list(_labelled_parts(printed))
    # Abilities come last, since their Size and Armor are compared with the printed numbers.
    for label, read, text in sorted(parts, key=lambda part: part[1] is add_special_abilities):
        if read:
            read(draft, text)
        else:
            draft.warn("Left out what Getaway has no key for", f"{label}: {one_line(text)}")
    check_character(draft)
    if missing := [key.title() for key in ("pace", "parry", "toughness") if key not in draft.keys]:
        draft.warn("These were not found, so Getaway works them out", *missing)


_Part = tuple[str, Callable[[Draft, str], None] | None, str]


def _labelled_parts(printed: str) -> Iterator[_Part]:
    """Yield each label, its reader if it has one, and the text up to the next label."""
    outside = masked(printed)
    label, read, start = "", None, 0
    seen: set[str] = set()
    for mark in _LABEL_END.finditer(outside):
        bare = (mark[1] or "").casefold()
        if bare and (bare in seen or read in (add_gear, add_special_abilities)):
            continue
        end = mark.end() if mark.lastindex else mark.start()
        found = _label_ending_at(outside, start, end, read is add_special_abilities)
        if found is None:
            continue
        if label:
            yield label, read, printed[start : found[0]]
        label, read, start = one_line(printed[found[0] : end]), found[1], mark.end()
        seen.add(label.casefold())
    # Nothing else ends the last part, so a blank line does. Abilities may have them in between.
    blank = re.compile(r"(?<=[^,;:\n])\n\n(?=.)").search(outside, start)
    if blank and read not in (add_special_abilities, add_gear):
        yield label, read, printed[start : blank.start()]
        read, start = _leave_out, blank.end()
    yield label, read, printed[start:]


def _leave_out(draft: Draft, printed: str) -> None:
    draft.warn(_NOT_UNDERSTOOD, one_line(printed))


def _label_ending_at(
    text: str, start: int, end: int, among_abilities: bool
) -> tuple[int, Callable[[Draft, str], None] | None] | None:
    """Return where the label before a colon starts, with its reader, or None if it is no label."""
    start = max(start, end - _LABEL_REACH)
    known = [(m, read) for label, read in _LABELS.items() if (m := label.search(text, start, end))]
    word, read = min(known, key=lambda pair: pair[0].start()) if known else (None, None)
    other = _OTHER_LABEL.search(text, start, end)
    if among_abilities:
        whole = word and other and other.start() >= word.start()
        if not (word and whole and _ENDS_ABILITIES.fullmatch(word[0])):
            return None
        return None if _AFTER_BULLET.search(text, start, end) else (word.start(), read)
    if word and other and other.start() < word.start() and _is_qualified(other[0]):
        return other.start(), None
    if word:
        return word.start(), read
    return (other.start(), None) if other else None


def _is_qualified(label: str) -> bool:
    """Tell "Flying Pace", which is not the Pace, from the end of a list that runs into a label."""
    qualifiers = ("flying", "swimming", "running", "current", "max", "maximum", "natural", "body")
    return label.casefold().startswith(qualifiers)
