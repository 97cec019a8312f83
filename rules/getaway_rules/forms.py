"""Reads forms as people type them. A form is a msgspec struct, such as a character's sheet.

A field's `Meta` gives its limits, title and description. `Meta(extra={"tidy": f})` names a function
that turns a typed value into its one stored spelling, or raises ValueError with the cause. A
`FaultError` from here carries all of the form's faults.
"""

from functools import cache, lru_cache
from typing import Any, Final, TypeVar

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from getaway_projections.stored_form import StoredForm, form_key
from getaway_rules.scenario import spelling
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.spelling import FaultError

F = TypeVar("F", bound=Struct)

MAX_LINE: Final = 60  # characters, unless the field says otherwise
MAX_ITEMS: Final = 50  # in a list or a table, likewise
_LONGEST_LINE: Final = 200  # a field that allows more keeps its line breaks

_type_info = cache(types.type_info)


def read_form(typed: object, form: type[F], place: str) -> F:
    """Return typed data as the form's struct. `place` says where it stands, for faults."""
    read: F = _read(typed, _type_info(form), place)
    return read


def keys_of(form: type[Struct]) -> tuple[str, ...]:
    return form.__struct_encode_fields__


def store_form(form: Struct) -> dict[str, Any]:
    """Return a form as plain data with every default, so that a new default cannot change it."""
    stored: dict[str, Any] = _without_nulls(msgspec.to_builtins(form))
    return stored


def as_form(stored: dict[str, Any], form: type[F]) -> F:
    """Return a stored sheet, options or settings as its struct. The result is cached and shared."""
    structs = stored.structs if type(stored) is StoredForm else {}
    if form not in structs:
        structs[form] = _parse(form_key(stored), form)
    read: F = structs[form]
    return read


def parse_form(key: bytes, form: type[F]) -> F:
    """Do what `as_form` does, inside a cached function that was given only the `form_key`."""
    read: F = _parse(key, form)
    return read


@lru_cache(maxsize=16_384)
def _parse(key: bytes, form: type[Struct]) -> Any:
    return msgspec.convert(msgspec.json.decode(key), form)


def by_key(typed: object, keys: tuple[str, ...], place: str) -> dict[str, Any]:
    """Return a table under its keys' right spellings. Any other key is a fault."""
    faults = Faults()
    return faults.require(sort_keys(spelling.mapping(typed, place), keys, place, faults))


def sort_keys(
    typed: dict[str, Any], keys: tuple[str, ...], place: str, faults: Faults
) -> dict[str, Any]:
    """Return a table under its keys' right spellings, and add a fault for any other key.

    A misspelt key's value is kept under the key that was probably meant, so that this key is not
    also reported as missing. That is a guess, so a fault in that value is not reported either.
    """
    found: dict[str, Any] = {}
    guessed: dict[str, Any] = {}
    for spelled, value in typed.items():
        key = (
            spelled
            if spelled in keys
            else faults.attempt(spelling.one_of, spelled, keys, place, "a known key")
        )
        if key in found:
            faults.add(FaultError(place, f"the key {spelling.quote(spelled)} is given twice"))
        elif key is not None:
            found[key] = value
        elif meant := spelling.nearest(spelled, keys):
            guessed[meant] = value
    for key in guessed.keys() - found.keys():
        faults.ignore(within(place, key))
    return guessed | found


def within(place: str, key: str) -> str:
    return f"{place}.{key}" if place else key


def _read(value: Any, info: types.Type, place: str) -> Any:
    match info:
        case types.Metadata(extra={"tidy": spell}):
            try:
                return spell(value)
            except ValueError as error:
                raise FaultError(place, str(error)) from None
        case types.Metadata():
            return _read(value, info.type, place)
        case types.UnionType():
            (only,) = (member for member in info.types if not isinstance(member, types.NoneType))
            return None if value is None else _read(value, only, place)
        case types.StructType():
            return _struct(value, info, place)
        case types.VarTupleType() | types.TupleType():
            return _items(value, info, place)
        case types.DictType():
            return _entries(value, info, place)
        case _:
            return _single(value, info, place)


def _single(value: Any, info: types.Type, place: str) -> Any:
    match info:
        case types.LiteralType():
            return spelling.one_of(value, info.values, place)
        case types.IntType():
            return spelling.whole(value, place, info.ge, info.le)
        case types.FloatType():
            return spelling.decimal(value, place, info.ge, info.le)
        case types.BoolType():
            return spelling.yes_or_no(value, place)
        case types.StrType():
            limit = info.max_length or MAX_LINE
            text = (spelling.line if limit <= _LONGEST_LINE else spelling.paragraphs)(
                value, place, limit
            )
            if info.min_length and not text:
                raise FaultError(place, "it cannot be empty")
            return text
    raise TypeError(f"a form cannot hold {info}")


def _struct(value: object, info: types.StructType, place: str) -> Struct:
    faults = Faults()
    given = sort_keys(spelling.mapping(value, place), keys_of(info.cls), place, faults)
    read = {}
    for field in info.fields:
        key = field.encode_name
        if given.get(key) is not None:
            read[field.name] = faults.attempt(_read, given[key], field.type, within(place, key))
        elif field.required:
            faults.add(FaultError(within(place, key), f'the key "{key}" is missing'))
    faults.raise_any()
    try:
        return info.cls(**read)
    except ValueError as error:  # from the form's own __post_init__
        raise FaultError(place, str(error)) from None


def _items(value: object, info: types.VarTupleType | types.TupleType, place: str) -> Any:
    if isinstance(value, str) and isinstance(info, types.TupleType):
        value = value.split("/", MAX_ITEMS)  # the pages show such a list as one text: "12/24/48"
    if not isinstance(value, list):
        raise FaultError(place, f"expected a list in [brackets], not {spelling.quote(value)}")
    if isinstance(info, types.TupleType):
        kinds = info.item_types
        fewest = most = len(kinds)
    else:
        fewest, most = info.min_length or 0, info.max_length or MAX_ITEMS
        kinds = (info.item_type,) * most
    if not fewest <= len(value) <= most:
        wanted = most if fewest == most else f"{fewest} to {most}"
        raise FaultError(place, f"expected {wanted} entries, not {len(value)}")
    faults = Faults()
    read = [faults.attempt(_read, item, kinds[n], f"{place}[{n}]") for n, item in enumerate(value)]
    return faults.require(tuple(read))


def _entries(value: object, info: types.DictType, place: str) -> dict[str, Any]:
    typed, read = spelling.mapping(value, place), {}
    if len(typed) > (most := info.max_length or MAX_ITEMS):
        raise FaultError(place, f"expected at most {most} entries, not {len(typed)}")
    faults = Faults()
    for spelled, item in typed.items():
        key = faults.attempt(_read, spelled, info.key_type, place)
        if key in read:
            faults.add(FaultError(place, f"the key {spelling.quote(spelled)} is given twice"))
        elif key is not None:
            read[key] = faults.attempt(_read, item, info.value_type, within(place, key))
    return faults.require(read)


def _without_nulls(value: Any) -> Any:
    """Drop None values and turn tuples into lists, so that what is stored loads as equal."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [*map(_without_nulls, value)] if isinstance(value, list | tuple) else value
