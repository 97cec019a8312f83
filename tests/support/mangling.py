"""Hypothesis strategies that damage good input a little, since pure noise gets no further than
the first check."""

import os
from copy import deepcopy

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

# The same few examples on every run. Set GETAWAY_FUZZ to a number for that many new ones.
_MORE = int(os.environ.get("GETAWAY_FUZZ", "0"))
fuzz = settings(
    max_examples=_MORE or 50,
    derandomize=not _MORE,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

_AWKWARD = [
    *(0, -1, 1, 100, 10**9, 2**63, -(2**64), 10**400, 0.5, 1e308, float("nan"), float("inf")),
    *("", " ", "\x00", "\ud800", "²", "٣", "İ", "9" * 5000, "1e999", "nan", "{0}", "%s", "a/b"),
    *("d0", "0d6", "d4-", "d" + "9" * 5000, "99d99+99", "0 mph", ". mph", "1/0", "1:99", "-1 h"),
    *(None, True, [], {}, [[]], [None], [{}], {"": {}}),
]
texts = st.text(st.characters(exclude_categories=()), max_size=12)
values = st.sampled_from(_AWKWARD).map(deepcopy) | st.integers(-3, 13) | texts


@st.composite
def mangled(draw, good, junk=values):
    """Plain data with up to three parts dropped, repeated, renamed, or swapped for another."""
    root = [deepcopy(good)]
    for _ in range(draw(st.sampled_from([1, 1, 1, 2, 3]))):
        places = list(_places(root))
        holder, key = draw(st.sampled_from(places))
        match draw(st.sampled_from(["junk", "junk", "junk", "borrow", "drop", "again"])):
            case "borrow":
                lender, place = draw(st.sampled_from(places))
                holder[key] = deepcopy(lender[place])
            case "drop" if holder is not root:
                del holder[key]
            case "again" if isinstance(holder, list) and holder is not root:
                holder.append(deepcopy(holder[key]))
            case "again" if isinstance(holder, dict):
                holder[draw(texts)] = holder.pop(key)
            case _:
                holder[key] = draw(junk)
    return root[0]


@st.composite
def scratched(draw, good):
    """Bytes with a stretch cut out, and something else in its place."""
    at = draw(st.integers(0, len(good)))
    marks = st.sampled_from(
        [b"", *b'" \\ [ { } , . = \\u \\ud800 \xff 1e999 2020-13-01'.split(), b"\n"]
    )
    return good[:at] + draw(marks | st.binary(max_size=4)) + good[at + draw(st.integers(0, 9)) :]


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
