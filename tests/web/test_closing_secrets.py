import pytest
from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import LAPTOP
from tests.support.table_page import button, card, sit_down


@pytest.mark.parametrize("role", ["player", "spectator"])
async def test_an_open_replay_stops_showing_secrets_once_they_are_closed(browser, server, role):
    made = await server.create("ring-road")
    if role == "player":
        page = await sit_down(await browser.blank(LAPTOP), made, "Ana", "Courier")
    else:
        page = await browser.visit(made.links[role])
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        await gm.release_secrets()
        await expect(card(page, "Black Bike")).to_be_visible()
        await button(page, "Replay").click()
        await expect(page.locator(".replay .position")).to_contain_text("of")
        await button(page, "Step back").click()
        await expect(page.locator(".journal")).not_to_contain_text("releases the secrets")
        await card(page, "Black Bike").locator(".head [data-figure=wounds]").click()
        await expect(page.get_by_role("dialog")).to_contain_text("Black Bike")
        await gm.release_secrets(False)
        await expect(page.locator("body")).not_to_contain_text("Black Bike")
        await expect(page.locator(".replay")).to_be_visible()
