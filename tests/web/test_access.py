from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import PHONE, barriers, from_afar
from tests.support.relay import Relay
from tests.support.table_page import button, phone
from tests.support.waiting import until


async def test_the_gm_clears_seats_and_opens_the_table_again(server, browser):
    made = await server.create("ring-road")
    async with Client(made.links["player"], "Ana"), Client(made.links["player"], "Thief") as thief:
        await thief.claim("Courier")
    page = await browser.visit(made.links["gm"])
    await expect(page.locator(".lobby")).to_be_visible()
    await page.get_by_role("button", name="Seats").click()
    await button(page, "Clear seats…").click()
    await page.get_by_label("Keep Ana").check()
    assert await barriers(page) == []
    await button(page, "Remove 1 seat").click()
    await expect(page.get_by_label("Closed to newcomers")).to_be_checked()
    await expect(page.locator(".lobby")).to_have_count(0)
    await expect(page.get_by_label("Who plays Courier").locator("option")).to_have_text(
        ["The GM", "Ana"]
    )

    async with Client(made.links["gm"]) as gm:
        late = await browser.visit((await gm.invites()).links["player"].url, PHONE)
        await late.locator("input[name=name]").fill("Ben")
        await button(late, "Get in").click()
        await expect(late.get_by_text("closed to newcomers")).to_be_visible()
        await page.get_by_label("Closed to newcomers").click()
        await gm.wait_for(lambda: not gm.panels.table.closed, 60)
    await button(late, "Get in").click()
    await expect(late.locator(".candidate", has_text="Courier")).to_be_visible()


async def test_a_mistyped_whisper_stays_in_the_box(server, browser):
    page = await phone(browser, await server.create("ring-road"), "Ana", "Courier")
    chat = page.locator("input[name=chat]")
    await chat.fill("/wsecret")
    await chat.press("Enter")
    await expect(page.locator(".toast")).to_contain_text("Type /w and a space")
    await expect(chat).to_have_value("/wsecret")
    await expect(page.locator(".journal ol")).not_to_contain_text("secret")


async def test_a_gm_who_reloads_while_replacing_their_link_gets_the_new_one(server, browser):
    made = await server.create("ring-road")
    async with server.node.rooms.use(made.id) as room:
        pass  # it stays loaded for a minute
    async with Relay(made.links["gm"]) as relay:
        page = await browser.visit(relay.link)
        await button(page, "Invite").click()
        await page.get_by_role("group", name="Whom to invite").get_by_role("button").last.click()
        await button(page, "Replace this link…").click()
        await expect(button(page, "Replace it")).to_be_visible()
        relay.losing_answers = True
        await button(page, "Replace it").click()
        await until(lambda: "gm" in room.head.roster.replaced)
        await page.goto("about:blank")
        relay.cut()
        await page.goto(from_afar(relay.link))
        await expect(button(page, "Seats")).to_be_visible()
        async with Client(made.links["gm"], key=page.url.rpartition("#")[2]) as gm:
            assert gm.token != made.tokens["gm"]
        await page.close()
