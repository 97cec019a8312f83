"""Tools that put a modifier on anybody or on the scene, and take one off."""

from collections.abc import Iterator
from typing import Final

from getaway_events.action import Values
from getaway_events.effects import Effect, End, Uses
from getaway_events.wire.offers import Edit
from getaway_projections.effect_text import spell_effect
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_projections.panels import effect_id
from getaway_rules.effects import lifetime
from getaway_rules.effects.lifetime import MOST_EFFECTS
from getaway_rules.effects.vocabulary import ACTION, Vocabulary
from getaway_rules.fields import advanced, choice, number, text
from getaway_rules.steps import Context, Offer, RefusedError, Rule

_UNNAMED: Final = "Circumstance"
_WHOM: Final = advanced(
    choice("whom", "On rolls", {"bearer": "By them", "against": "Against them"})
)
# Each choice of how long a modifier lasts, with its label.
_ENDS: Final[dict[str, tuple[str, Uses, End]]] = {
    "once": ("One roll", "once", "never"),
    "turn": ("Their turn", "any", "turn-end"),
    "round": ("This round", "any", "round"),
    "scene": ("The scene", "any", "scene"),
    "never": ("Until I take it off", "any", "never"),
}


def add_tool(vocabulary: Vocabulary, actors: tuple[str, ...]) -> Offer:
    ends = {key: label for key, (label, _, _) in _ENDS.items()}
    if not vocabulary.has_turns:
        del ends["turn"]
    fields = (
        choice("target", "On", {name: name for name in actors} | {"": "The whole scene"}),
        text("name", "Reason", _UNNAMED),
        number("value", "Modifier (0 clears them all)", 1, -20, 20),
        choice("rolls", "For", vocabulary.rolls, ACTION),
        choice("ends", "Lasting", {"": "As usual: one roll, or the scene if it is on that"} | ends),
        *[_WHOM] * vocabulary.has_targets,
    )
    return Offer(
        "add-modifier", "Add a modifier", None, _add, fields=fields, edits=(Edit("modifier"),)
    )


def remove_tool(game: Game) -> Iterator[Offer]:
    active = [
        (bearer, effect, effect_id(bearer, effect))
        for bearer in lifetime.bearers(game)
        for effect in lifetime.borne(game, bearer)
    ]
    if active:
        labels = {
            key: f"{bearer or 'The scene'}: {effect.name}, {spell_effect(effect)}"
            for bearer, effect, key in active
        }
        yield Offer(
            "remove-modifier",
            "Take a modifier off",
            None,
            _remove,
            fields=(choice("modifier", "Which", labels),),
            edits=tuple(Edit("modifier", owner=who or "", choice=key) for who, _, key in active),
        )


def _add(context: Context, values: Values) -> Rule[None]:
    game, bearer = context.game, values["target"] or None
    if not values["value"]:
        yield from lifetime.remove(game, bearer, lambda effect: effect.kind == "add", RULING)
        return
    if len(lifetime.borne(game, bearer)) >= MOST_EFFECTS:
        raise RefusedError(f"{bearer or 'The scene'} already has {MOST_EFFECTS} modifiers.")
    whom = values.get("whom", "bearer")
    _, uses, ends = _ENDS[values["ends"] or ("once" if bearer else "scene")]
    if bearer is None and (ends == "turn-end" or whom == "against"):
        raise RefusedError("The scene has no turn, and nobody acts against it. Pick somebody.")
    if bearer is None and values["ends"] == "never":
        raise RefusedError('A modifier on the scene ends with it. Pick "The scene".', "ends")
    effect = Effect(
        name=values["name"] or _UNNAMED,
        amount=values["value"],
        rolls=(values["rolls"],),
        whom=whom,
        uses=uses,
        ends="scene" if bearer is None and ends == "never" else ends,
        through=max(1, game.initiative.round) if ends == "round" else 0,
    )
    yield lifetime.give(game, bearer, effect, RULING)


def _remove(context: Context, values: Values) -> Rule[None]:
    for bearer in lifetime.bearers(context.game):
        picked = [
            effect
            for effect in lifetime.borne(context.game, bearer)
            if effect_id(bearer, effect) == values["modifier"]
        ]
        yield from lifetime.remove(context.game, bearer, picked.__contains__, RULING)
