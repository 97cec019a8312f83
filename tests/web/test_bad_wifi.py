"""A small phone on a network that dies without a word, and what is typed meanwhile."""

import pytest
from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import barriers, from_afar
from tests.support.relay import Relay
from tests.support.table_page import button, catch_up, pass_until, sit_down

SMALLEST_PHONE = (320, 568)
NETWORK_ERRORS = "net::ERR_|WebSocket|can.t establish a connection|was interrupted"
# Whether the middle of each element is on the screen, with nothing drawn over it.
ALL_IN_REACH = """(selector) => {
    const all = [...document.querySelectorAll(selector)];
    return all.length > 0 && all.every((each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
}"""


def in_reach(page, selector):
    return page.wait_for_function(ALL_IN_REACH, arg=selector)


async def phone_by_way_of(relay, browser, character):
    browser.tolerate(NETWORK_ERRORS)
    page = await browser.visit(relay.link, SMALLEST_PHONE)
    await page.locator("input[name=name]").fill("Ana")
    await page.keyboard.press("Enter")
    await page.locator(".candidate").get_by_text(character, exact=True).click()
    await expect(page.locator(".chip.player", has_text="You")).to_be_visible()
    return page


@pytest.mark.parametrize(
    ("browser_name", "store_name"), [("chromium", "redis"), ("firefox", "sqlite")]
)
async def test_a_turn_and_a_whisper_get_through_a_dead_network_and_a_reload(browser, server):
    made = await server.create("ring-road")
    async with Relay(made.links["player"]) as relay, Client(made.links["gm"]) as gm:
        page = await phone_by_way_of(relay, browser, "Courier")
        chat, (seat,) = page.locator("input[name=chat]"), gm.panels.table.seats
        await gm.allow_typed_dice(seat.id)
        await button(page, "Whisper to the GM").click()
        await chat.fill("I palm the key")
        await button(page, "Replay").click()
        await expect(page.get_by_role("region", name="Replay")).to_be_visible()
        await pass_until(gm, "Courier")
        await expect(page.get_by_role("region", name="Replay")).to_contain_text("Your turn")
        await button(page, "Back to live").click()
        await expect(chat).to_have_value("I palm the key")

        relay.losing_commands, seq = True, gm.seq
        await page.locator("[data-action=change-position]").click()
        await expect(page.locator(".waiting-note")).to_have_text("Sending…")
        relay.cut(stay_down=True)
        await expect(page.locator(".notice")).to_contain_text("The server is not answering")
        await chat.press("Enter")
        await expect(page.locator(".unsent")).to_have_text("Not sent yet (whisper) I palm the key")
        await chat.fill("and the")
        for opener, title in (
            (button(page, "Menu"), "Menu"),
            (page.locator(".usual .more"), "Courier"),
        ):
            await opener.click()
            close = button(page.get_by_role("dialog", name=title), "Close")
            assert await close.locator("svg").evaluate("(icon) => icon.getBBox().width") > 0
            await close.click()
        assert gm.seq == seq

        await page.goto("about:blank")
        await gm.act("narrate", text="A siren starts up. " * 10)
        relay.cut()
        await page.goto(from_afar(relay.link))
        await expect(page.locator(".missed")).to_contain_text("A siren")
        await in_reach(page, ".keypad button, .typed .take")
        await expect(chat).to_have_value("and the")
        await gm.wait_for_seq(seq + 3, 60)
        said = [(line.text, line.secret) for line in gm.journal if line.kind == "chat"]
        assert (said, gm.seq) == ([("I palm the key", True)], seq + 3)

        relay.cut(stay_down=True)
        await expect(page.locator(".notice")).to_contain_text("Offline")
        await in_reach(page, ".keypad button, .typed .take")
        relay.cut()
        await expect(page.locator(".notice")).to_have_count(0)


async def test_a_part_that_could_not_be_fetched_opens_once_the_network_is_back(browser, server):
    made = await server.create("ring-road")
    async with Relay(made.links["player"]) as relay:
        page = await phone_by_way_of(relay, browser, "Courier")
        relay.cut(stay_down=True)
        await expect(page.locator(".notice")).to_contain_text("Offline")
        await button(page, "Gunner").click()
        await expect(page.get_by_text("Waiting for the server…")).to_be_visible()
        relay.cut()
        await expect(page.get_by_role("dialog", name="Gunner")).to_be_visible()


async def test_a_lost_seat_is_handed_over_and_its_whisper_is_answered(browser, server):
    made = await server.create("ring-road")
    laptop, page = await browser.visit(made.links["gm"]), await browser.blank(SMALLEST_PHONE)
    await page.add_init_script("navigator.audioSession = { set type(now) { window[now] = true } }")
    await sit_down(page, made, "Ana", "Courier")
    await button(page, "Menu").click()
    await button(page, "Join as somebody else").click()
    await expect(page.get_by_role("dialog")).to_contain_text("hand on Courier")
    await button(page, "Leave my seat").click()
    await button(page, "Get in").click()
    await expect(page.locator(".notice")).to_contain_text("a seat here, with Courier")
    await button(page, "Ask for it back").click()
    await button(laptop, "It's Ana").click()
    await expect(page.locator(".chip.player", has_text="You")).to_be_visible()
    await expect(page.locator(".notice")).to_have_count(0)

    async with Client(made.links["gm"]) as gm:
        assert [(seat.name, seat.characters) for seat in gm.panels.table.seats] == [
            ("Ana", ("Courier",))
        ]
        await page.locator("input[name=chat]").fill("/w Is it a trap?")
        await page.keyboard.press("Enter")
        await button(page, "Menu").focus()
        await button(laptop, "Whisper back to Ana").click()
        await laptop.keyboard.type("It is.\n")
        assert await barriers(laptop) == []
        await button(page, "1 new message").click()
        await expect(page.locator(".line.chat").last).to_have_text("The GMIt is. whisper to Ana")
        await expect(page.locator(".unread")).to_have_count(0)

        await pass_until(gm, "Courier")
        await catch_up(gm, page)
        assert await page.evaluate("window.playback"), "the chime obeys the silent switch"
        await page.locator("[data-action=surrender]").dblclick()
        await expect(page.get_by_role("dialog")).to_contain_text(
            "takes Parcel Van out of the scene"
        )
        assert await barriers(page) == []
        await button(page.get_by_role("dialog"), "Surrender").click()
        await expect(page.locator(".journal")).to_contain_text("surrender")
