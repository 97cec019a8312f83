from typing import Annotated, Literal

from msgspec import Meta, Struct

from getaway_rules.forms import read_form
from getaway_rules.scenario.json_schema import schema

Band = Literal["close", "short", "long"]


class Weapon(Struct):
    """Not for the pages."""

    reach: Band | None = None


class Sheet(Struct):
    skills: dict[Literal["swim", "climb"], int]
    weapons: Annotated[tuple[Weapon, ...], Meta(title="Arms")] = ()


def test_a_schema_stands_alone_and_keeps_its_choices_in_order():
    described = schema(Sheet)
    skills, weapons = described["properties"].values()
    assert (described["required"], weapons["title"]) == (["skills"], "Arms")
    assert skills["propertyNames"]["enum"] == ["swim", "climb"]
    assert weapons["items"]["properties"]["reach"]["anyOf"][0]["enum"] == ["close", "short", "long"]
    assert "description" not in weapons["items"]


def test_a_list_of_fixed_length_can_be_typed_with_slashes():
    class Bow(Struct):
        bands: tuple[int, int]

    assert read_form({"bands": "3 / 6"}, Bow, "") == Bow((3, 6))
