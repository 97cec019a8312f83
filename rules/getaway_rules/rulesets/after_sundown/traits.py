"""The attributes (AS-3) and the 21 skills (AS-43)."""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct

Attribute = Literal["strength", "agility", "intuition", "logic", "willpower", "charisma"]
Rating = Annotated[int, Meta(ge=0, le=20)]
Label = Annotated[str, Meta(min_length=1, max_length=60)]


class Traits(Struct, frozen=True):
    strength: Rating = 0
    agility: Rating = 0
    intuition: Rating = 0
    logic: Rating = 0
    willpower: Rating = 0
    charisma: Rating = 0
    edge: Annotated[int, Meta(ge=0, le=20, description="0 for an Extra.")] = 0

    athletics: Rating = 0
    combat: Rating = 0
    drive: Rating = 0
    larceny: Rating = 0
    perception: Rating = 0
    stealth: Rating = 0
    survival: Rating = 0

    animal_ken: Rating = 0
    bureaucracy: Rating = 0
    empathy: Rating = 0
    expression: Rating = 0
    intimidation: Rating = 0
    persuasion: Rating = 0
    tactics: Rating = 0

    artisan: Rating = 0
    electronics: Rating = 0
    medicine: Rating = 0
    operations: Rating = 0
    research: Rating = 0
    rigging: Rating = 0
    sabotage: Rating = 0


ATTRIBUTES: Final[tuple[str, ...]] = get_args(Attribute)
SKILLS: Final = Traits.__struct_fields__[len(ATTRIBUTES) + 1 :]
PHYSICAL, SOCIAL, TECHNICAL = GROUPS = ("physical", "social", "technical")
GROUP_OF: Final = {skill: GROUPS[n // 7] for n, skill in enumerate(SKILLS)}


def spell_trait(which: str) -> str:
    return which.replace("_", " ")


def trait_labels(traits: tuple[str, ...]) -> dict[str, str]:
    return {which: spell_trait(which).capitalize() for which in traits}
