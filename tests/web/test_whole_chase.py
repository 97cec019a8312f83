"""A GM, two phones and the overlay, against a server in a process of its own."""

from contextlib import aclosing

import pytest
from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import OBS, Browser
from tests.support.servers import ServerProcess
from tests.support.table_page import choice, overlay_link, phone, tap, waited_for

MOST_MOVES = 500


def runs_for_it(gm):
    """The quarry keeps trying, and pursuers only answer, so that real dice soon end the chase."""
    quarry = {who.name for who in gm.panels.characters if who.side == "quarry"}
    return choice(gm, *(("change-position", "stunt") if waited_for(gm) in quarry else ("match",)))


@pytest.mark.parametrize(
    ("example", "characters"),
    [("ring-road", ("Courier", "Racer")), ("harbour-road", ("Night Nurse", "Lodger"))],
)
async def test_a_chase_is_played_to_its_end_through_an_undo_a_reload_and_a_restart(
    chromium, tmp_path, example, characters
):
    with ServerProcess("--data", tmp_path) as server:
        made = await server.create(example)
        # The client only looks on, to tell the test whose turn it is.
        async with aclosing(Browser(chromium)) as browser, Client(made.links["gm"]) as onlooker:
            laptop = await browser.visit(made.links["gm"])
            phones = {each: await phone(browser, made, f"{each} fan", each) for each in characters}
            overlay = await browser.visit(overlay_link(made), OBS)
            pages = [laptop, *phones.values(), overlay]
            await onlooker.wait_for(lambda: onlooker.panels.table.seats[-1].characters, 60)

            async def move():
                page = phones.get(waited_for(onlooker), laptop)
                await tap(page, onlooker, runs_for_it(onlooker))

            driver = characters[0]
            while waited_for(onlooker) != driver:
                await move()
            await move()
            await expect(laptop.locator(".journal .line.action", has_text=driver)).to_be_visible()
            await expect(laptop.locator(".take[aria-disabled=true]")).to_have_count(0)
            await laptop.keyboard.press("Control+z")
            await onlooker.wait_for(lambda: onlooker.panels.timeline.redo, 60)
            await expect(phones[driver].locator(".journal s").first).to_be_visible()
            await expect(overlay.locator(".status")).to_contain_text(f"{driver} to act")

            await phones[driver].reload()
            await expect(phones[driver].locator(".chip", has_text="You")).to_be_visible()

            browser.tolerate("ERR_CONNECTION_REFUSED|ERR_CONNECTION_RESET|ERR_EMPTY_RESPONSE")
            server.kill()
            for page in pages:
                await expect(page.get_by_text("Offline.")).to_be_visible()
            server.start()

            for _ in range(MOST_MOVES):
                if onlooker.outcome is None:
                    await move()
            for page in pages:
                await expect(page.locator(".verdict")).to_have_text(onlooker.outcome.capitalize())
            assert browser.faults == []
