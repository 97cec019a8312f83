"""Tools that change the options, end a scene and set the next."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from getaway_events.action import Values
from getaway_events.event import EVERYONE
from getaway_events.scene import Narrated, OptionsChanged, SceneDecided
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules.effects.lifetime import change_scene
from getaway_rules.fields import choice, form, text, titled
from getaway_rules.forms import by_key, keys_of
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import sections
from getaway_rules.steps import Context, Offer, RefusedError, Rule


def scene_tools(ruleset: Ruleset, game: Game) -> Iterator[Offer]:
    scene = game.scene
    yield Offer("narrate", "Narrate", None, _narrate, fields=(text("text", "What happens"),))
    options = form("options", "Options", game.options)
    yield Offer(
        "set-options", "Change the options", None, partial(_set_options, ruleset), fields=(options,)
    )
    outcome = choice("outcome", "Outcome", titled(ruleset.scene(game).outcomes))
    label = "End the scene" if scene.outcome is None else "Change the outcome"
    yield Offer("end-scene", label, None, _end_scene, fields=(outcome,))
    following = form("scene", "Scene", {"kind": scene.kind, **scene.settings})
    yield Offer(
        "new-scene", "Set a new scene", None, partial(_new_scene, ruleset), fields=(following,)
    )


def set_scene(ruleset: Ruleset, context: Context, typed: dict[str, Any]) -> Rule[None]:
    """Set a new scene from the keys of a `[scene]` table. The cast stays, with its damage."""
    kind, settings = sections.read_scene(typed, ruleset, "scene")
    yield from change_scene(context, kind, settings)
    yield from ruleset.scenes[kind].set_up(context)


def _new_scene(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    yield from set_scene(ruleset, context, values["scene"])


def _end_scene(context: Context, values: Values) -> Rule[None]:
    yield SceneDecided(values["outcome"], audience=EVERYONE, why=RULING)


def _narrate(context: Context, values: Values) -> Rule[None]:
    if not values["text"]:
        raise RefusedError("Say what happens.", "text")
    yield Narrated(values["text"], audience=EVERYONE, why=RULING)


def _set_options(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    """Change the options that were sent, and keep the others."""
    keys = keys_of(sections.Options) + keys_of(ruleset.switches)
    typed = context.game.options | by_key(values["options"], keys, "options")
    options = sections.read_options(typed, ruleset, "options")
    yield OptionsChanged(options, audience=EVERYONE, why=RULING)
