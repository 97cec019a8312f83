"""Scenarios with a marker word in their secrets."""

import json
from functools import partial

from getaway_rules.forms import keys_of
from getaway_rules.rulesets import rulesets
from tests.support.play import Play
from tests.support.sheet_forms import form_of, secret_keys, with_texts

SECRET = "Xyzzy"
CREW_AND_SEAT = ("driver", "passengers", "player")  # keys that every ruleset has


def with_secrets(scenario):
    """The same encounter with an ambush waiting, and a marker on every secret that is a name."""
    game = Play(scenario).game
    for entry in (*scenario["characters"], *scenario.get("vehicles", ())):
        entry["notes"] = SECRET
        name = game.groups().get(entry["name"], [entry["name"]])[0]
        if not game.is_open(name):
            for key, info in secret_keys(form_of(game, name)).items():
                if key in entry:
                    entry[key] = with_texts(entry[key], info, partial(_marked, game))
    for key in ("characters", "vehicles"):
        for side in ("quarry", "pursuer") if scenario.get(key) else ():
            model = scenario[key][-1]
            form = form_of(game, model["name"])
            shared = {*CREW_AND_SEAT, *keys_of(form)} - {*secret_keys(form)}
            ambusher = {k: v for k, v in model.items() if k not in shared}
            ambusher |= {"name": f"{SECRET} {side} {key}", "side": side, "secrecy": "hidden"}
            scenario[key].insert(0, ambusher)
    return scenario


def _marked(game, text):
    """A text that names an ability or a part of the scene stays, or play would go differently."""
    catalogue = rulesets()[game.ruleset].catalogue
    is_ability = catalogue and catalogue(game.abilities).read(text).ability
    in_scene = json.dumps(text) in json.dumps(game.scene.settings)
    return text if is_ability or in_scene else f"{text} {SECRET}"
