"""Clients find a ruleset's tools by the figures that they edit, never by their names."""

import re
from pathlib import Path

from getaway_clients import Client

ROOT = Path(__file__).parents[2]
RULES = ROOT / "rules" / "getaway_rules"
CLIENTS = ROOT / "clients" / "getaway_clients"


def test_no_client_names_an_action_of_a_ruleset():
    modules = [*(RULES / "rulesets").rglob("*.py"), *(RULES / "systems").rglob("*.py")]
    declared = re.compile(r'\b(?:tool|Offer)\(\s*"([a-z]+(?:-[a-z]+)+)"')
    actions = {name for module in modules for name in declared.findall(module.read_text("utf-8"))}
    assert {"set-card", "set-score", "set-tokens", "deal-damage"} <= actions
    sources = {f: f.read_text("utf-8") for kind in ("*.js", "*.py") for f in CLIENTS.rglob(kind)}
    assert [(f.name, a) for f, text in sources.items() for a in actions if f'"{a}"' in text] == []


async def test_each_edit_names_a_field_and_a_choice_that_its_tool_has(server):
    async with server.host() as host:
        examples = await host.examples()
    figures = set()
    for example in examples:
        made = await server.create(example.name)
        async with Client(made.links["gm"]) as gm:
            await gm.act("start")
            for tool in gm.offers:
                for edit in tool.edits:
                    figures.add(edit.figure)
                    assert edit.field in {"", *(field.name for field in tool.fields)}
                    offered = (each.value for field in tool.fields[:1] for each in field.choices)
                    assert edit.choice in {"", *offered}
    assert figures >= {"wounds", "damage", "points", "condition", "lead", "place", "card", "score"}
