"""Poor light, which is an effect on the whole scene (SW-9)."""

from typing import Annotated, Literal

from msgspec import Meta

from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules.effects import lifetime
from getaway_rules.steps import Context, Rule

from .vocabulary import LIGHT_LEVELS

Light = Annotated[
    Literal["normal", "dim", "dark", "pitch-dark"],
    Meta(description="Poor light is -2, -4 or -6 on attacks and Notice."),
]


def light_of(game: Game) -> str:
    return next((effect.of[0] for effect in game.scene.effects if _is_light(effect)), "normal")


def set_light(context: Context, level: str, why: str = "") -> Rule[None]:
    if any(level in effect.of for effect in context.game.scene.effects):
        return
    is_poor = level in LIGHT_LEVELS
    yield from lifetime.remove(context.game, None, _is_light, "" if is_poor else why)
    if is_poor:
        name, rolls = f"{level.replace('-', ' ').capitalize()} light", ("attack", "notice")
        name = name if level == "dim" else name.removesuffix(" light")
        effect = Effect(
            name=name, amount=LIGHT_LEVELS[level], rolls=rolls, of=(level,), ends="scene"
        )
        yield lifetime.give(context.game, None, effect, why)


def _is_light(effect: Effect) -> bool:
    return not LIGHT_LEVELS.keys().isdisjoint(effect.of)
