"""The `getaway` command, as if the manual's ruleset had been copied in beside the others."""

import runpy
from pathlib import Path

from getaway_rules import rulesets

rulesets.__path__.append(str(Path(__file__).parents[1] / "docs" / "rulesets"))
runpy.run_module("getaway_server", run_name="__main__")
