"""Changes to a sheet that follow from its form's types, so that they fit any ruleset and key.

Every key is taken to be secret, unless its `Meta` has `extra={"public": True}`.
"""

from msgspec import inspect as types

from getaway_rules.forms import read_form, store_form
from getaway_rules.rulesets import rulesets
from getaway_rules.steps import RefusedError


def form_of(game, name):
    ruleset = rulesets()[game.ruleset]
    return ruleset.vehicle_sheet if name in game.vehicles else ruleset.character_sheet


def secret_keys(form):
    """Each key's type, but for those that the form declares plain to see on a masked sheet."""
    fields = {field.encode_name: field.type for field in types.type_info(form).fields}
    return {key: info for key, info in fields.items() if not _bare(info)[1].get("public")}


def _bare(info):
    """A type without its `Meta` and its `| None`, and all that its `Meta` said."""
    said = {}
    while isinstance(info, types.Metadata | types.UnionType):
        if isinstance(info, types.Metadata):
            said = (info.extra or {}) | (info.extra_json_schema or {}) | said
            info = info.type
        else:
            (info,) = (each for each in info.types if not isinstance(each, types.NoneType))
    return info, said


def with_texts(value, info, change):
    """The value with `change` applied to each text in it that people are free to word."""
    info, said = _bare(info)
    match info:
        case types.StrType() if "tidy" not in said and "examples" not in said:
            return change(value)
        case types.VarTupleType() if isinstance(value, list):
            return [with_texts(item, info.item_type, change) for item in value]
        case types.DictType():
            return {key: with_texts(item, info.value_type, change) for key, item in value.items()}
        case types.StructType():
            inner = {field.encode_name: field.type for field in info.fields}
            return {key: with_texts(item, inner[key], change) for key, item in value.items()}
    return value


def with_other(sheet, form, key, random, words):
    """The sheet with another value under this key, which the form accepts.

    `words` gives the texts that a form leaves free, such as the names of weapons and abilities.
    """
    for _ in range(100):
        typed = sheet | {key: _other(sheet.get(key), secret_keys(form)[key], random, words)}
        try:
            other = store_form(read_form(typed, form, ""))
        except RefusedError:
            continue
        if other.get(key) != sheet.get(key):
            return other
    raise AssertionError(f"no other {key} was accepted: give its Meta some examples")


def _other(value, info, random, words):
    """`value` is None where the sheet has none."""

    def other(item, kind):
        return _other(item, kind, random, words)

    info, said = _bare(info)
    if examples := said.get("examples"):
        return random.choice(examples)
    match info:
        case types.BoolType():
            return random.random() < 0.5
        case types.LiteralType():
            return random.choice(info.values)
        case types.IntType() | types.FloatType():
            return _near(value, info, random)
        case types.StrType():
            return words()
        case types.VarTupleType():
            return [other(item, info.item_type) for item in [*(value or ()), None]]
        case types.TupleType():
            return [other(None, kind) for kind in info.item_types]
        case types.DictType():
            keys = [*(value or ()), other(None, info.key_type)]
            return {key: other((value or {}).get(key), info.value_type) for key in keys}
        case types.StructType():
            was = value or {}
            changed = (f for f in info.fields if f.required or random.random() < 0.5)
            return was | {f.encode_name: other(was.get(f.encode_name), f.type) for f in changed}
    raise TypeError(f"a form cannot hold {info}")


def _near(value, info, random):
    """Small steps leave more outcomes as they were."""
    number = random.randint(2, 8) if value is None else value + random.choice([-2, -1, 1, 2])
    number = number if info.ge is None else max(number, info.ge)
    return number if info.le is None else min(number, info.le)
