"""A click on a figure opens whichever tool of the ruleset says that it edits that figure."""

import pytest
from playwright.async_api import expect

from getaway_clients import Client
from tests.support.table_page import button


@pytest.mark.parametrize(
    ("example", "figure", "action"),
    [
        ("ring-road", "initiative", "set-card"),
        ("ring-road", "lead", "set-lead"),
        ("ring-road", "points", "set-points"),
        ("salt-flat-sprint", "place", "set-tokens"),
        ("last-orders", "initiative", "set-score"),
        ("storm-warning", "place", "set-place"),
    ],
)
async def test_a_figure_opens_its_tool_at_its_value(browser, server, example, figure, action):
    made = await server.create(example)
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        laptop = await browser.visit(made.links["gm"])
        await expect(laptop.locator(".wounds i").first).to_be_attached()  # the rulebook has loaded
        clicked = laptop.locator(f"[data-figure={figure}]").first
        before = await clicked.text_content()
        await clicked.click()
        await expect(button(laptop, "Apply")).to_have_attribute("data-action", action)
        await button(laptop, "Apply").click()
        await expect(laptop.get_by_role("dialog")).to_have_count(0)
        await expect(clicked).to_have_text(before)
