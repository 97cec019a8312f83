"""The rulesets. Every package in this folder is one, and is discovered automatically."""

import pkgutil
from functools import cache
from importlib import import_module

from getaway_rules.ruleset import Ruleset


@cache
def rulesets() -> dict[str, Ruleset]:
    modules = (
        import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    return {module.RULESET.id: module.RULESET for module in modules}
