"""Words a roll as a sentence that a GM can read aloud."""

from collections.abc import Iterable

from getaway_events.dice import Die, Modifier, Roll


def spell_roll(who: str, roll: Roll) -> str:
    verb = "rerolls" if roll.reroll else "rolls"
    needed = "" if roll.target is None else f" against {roll.target}"
    modifiers = spell_modifiers(roll.modifiers)
    if roll.pool:
        faces = " ".join(str(face) for die in roll.dice for face in die.faces) or "nothing"
        dice = count(len(roll.dice), "die", "dice") + (f" ({modifiers})" if modifiers else "")
        return f"{who} {verb} {roll.what}, {dice}: {faces}, for {count(roll.total, 'hit')}{needed}."
    verb = verb if roll.dice else "deals"  # a fixed damage
    caveat = f" ({roll.caveat})" if roll.caveat else ""
    parts = ", ".join(filter(None, (*map(_spell_die, roll.dice), modifiers)))
    return f"{who} {verb} {roll.what}: {parts}, for {roll.total}{needed}{caveat}."


def spell_modifiers(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(f"{modifier.name} {modifier.value:+}" for modifier in modifiers)


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def _spell_die(die: Die) -> str:
    name = "the Wild Die" if die.wild else f"a d{die.sides}"
    if len(die.faces) == 1:
        return f"{die.faces[0]} on {name}"
    return f"{sum(die.faces)} on {name} (aced: {' + '.join(map(str, die.faces))})"
