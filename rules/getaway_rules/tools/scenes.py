"""Tools that change the options, end a scene and set the next."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.event import EVERYONE
from getaway_events.scene import Narrated, OptionsChanged, SceneDecided
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules.effects.lifetime import change_scene
from getaway_rules.fields import choice, form, text, titled
from getaway_rules.forms import by_key, keys_of
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import sections
from getaway_rules.scenario.sides import able_cast, require_sides
from getaway_rules.steps import Context, Offer, RefusedError, Rule

_TITLE: Final = text("title", "Title (optional)")


@lru_cache(maxsize=1024)
def scene_tools(
    ruleset: Ruleset, kind: str, settings: bytes, options: bytes, decided: bool
) -> tuple[Offer, ...]:
    """Return the tools for a scene. `settings` and `options` are given as their `form_key`."""

    def tool(
        action: str, label: str, rule: Callable[[Context, Values], Rule[None]], *fields: Field
    ) -> Offer:
        return Offer(action, label, None, rule, fields=fields)

    outcome = choice("outcome", "Outcome", titled(ruleset.scenes[kind].outcomes))
    current = form("options", "Options", msgspec.json.decode(options))
    following = form("scene", "Scene", {"kind": kind, **msgspec.json.decode(settings)})
    options_tool = tool(
        "set-options", "Change the options", partial(_set_options, ruleset), current
    )
    return (
        tool("narrate", "Narrate", _narrate, text("text", "What happens")),
        replace(options_tool, present=_present_options),
        tool(
            "end-scene", "Change the outcome" if decided else "End the scene", _end_scene, outcome
        ),
        tool("new-scene", "Set a new scene", partial(_new_scene, ruleset), _TITLE, following),
    )


def set_scene(
    ruleset: Ruleset, context: Context, typed: dict[str, Any], title: str = ""
) -> Rule[None]:
    """Set a new scene from the keys of a `[scene]` table. The cast stays, with its damage."""
    kind, settings = sections.read_scene(typed, ruleset, "scene")
    yield from change_scene(context, kind, settings, title=title)
    yield from ruleset.scenes[kind].set_up(context)


def _new_scene(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    yield from set_scene(ruleset, context, values["scene"], values["title"])
    require_sides(ruleset, context.game, able_cast(context.game), "scene")


def _end_scene(context: Context, values: Values) -> Rule[None]:
    yield SceneDecided(values["outcome"], audience=EVERYONE, why=RULING)


def _narrate(context: Context, values: Values) -> Rule[None]:
    if not values["text"]:
        raise RefusedError("Say what happens.", "text")
    yield Narrated(values["text"], audience=EVERYONE, why=RULING)


def _present_options(game: Game, _: Values) -> Values:
    return {"options": game.options}


def _set_options(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    """Change the options that were sent, and keep the others."""
    keys = keys_of(sections.Options) + keys_of(ruleset.switches)
    typed = context.game.options | by_key(values["options"], keys, "options")
    options = sections.read_options(typed, ruleset, "options")
    yield OptionsChanged(options, audience=EVERYONE, why=RULING)
