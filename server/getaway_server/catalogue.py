"""Reads the data that each ruleset ships beside its code: examples, stock and rule reminders."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from getaway_events.wire.http import Rulebook, SceneForm
from getaway_rules.ruleset import Ruleset
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario.json_schema import schema
from getaway_rules.scenario.sections import CharacterEntry, Options, VehicleEntry, for_ruleset


@cache
def examples() -> dict[str, dict[str, Any]]:
    """Return the example scenarios of all rulesets, by name."""
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for ruleset in rulesets().values()
        for file in sorted((files(ruleset.package) / "examples").iterdir(), key=str)
        if file.name.endswith(".toml")
    }


@cache
def rulebooks() -> dict[str, Rulebook]:
    """Return what the pages need to know of each ruleset, by its id."""
    return {ruleset.id: _rulebook(ruleset) for ruleset in rulesets().values()}


def _rulebook(ruleset: Ruleset) -> Rulebook:
    def read(name: str, package: str = ruleset.package) -> dict[str, Any]:
        return tomllib.loads((files(package) / name).read_text("utf-8"))

    stock = read("stock.toml")
    core = read("reminders.toml", ruleset.system) if ruleset.system else {}
    return Rulebook(
        id=ruleset.id,
        title=ruleset.title,
        credit=ruleset.credit,
        currency=ruleset.currency,
        wound_track=ruleset.wound_track,
        conditions=ruleset.conditions,
        reminders=core | read("reminders.toml"),
        character=schema(for_ruleset(CharacterEntry, ruleset), ruleset.character_sheet),
        vehicle=schema(for_ruleset(VehicleEntry, ruleset), ruleset.vehicle_sheet),
        options=schema(Options, ruleset.switches),
        scenes=tuple(
            SceneForm(kind, scene.label, schema(scene.settings))
            for kind, scene in ruleset.scenes.items()
        ),
        stock_characters=tuple(stock.get("characters", ())),
        stock_vehicles=tuple(stock.get("vehicles", ())),
        reads_sheets=ruleset.read_sheets is not None,
        system=(ruleset.system or "").rpartition(".")[2],
    )
