import json
from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import OBS, PHONE, from_afar
from tests.support.table_page import (
    button,
    catch_up,
    choice,
    overlay_link,
    pass_until,
    sit_down,
)


class Network:
    """Stands between a page and its websocket. It can refuse, or swallow what the server sends."""

    def __init__(self):
        self.blocked = self.silent = False
        self.sent = []

    async def carry(self, socket):
        if self.blocked:
            await socket.close()
            return
        server = socket.connect_to_server()
        socket.on_message(lambda frame: (self.sent.append(json.loads(frame)), server.send(frame)))
        server.on_message(lambda frame: self.silent or socket.send(frame))


async def phone_behind(network, browser, made, character):
    page = await browser.blank(PHONE)
    await page.clock.install()
    await page.route_web_socket("**/ws/*", network.carry)
    return await sit_down(page, made, "Ana", character)


async def sleep_through_the_heartbeat(page):
    await page.clock.fast_forward("00:11")  # to the ping
    await page.clock.fast_forward("00:06")  # and past the wait for its answer


async def test_a_phone_says_why_it_is_offline_and_comes_back_to_its_seat(browser, server):
    made, network = await server.create("ring-road"), Network()
    page = await phone_behind(network, browser, made, "Courier")
    network.silent = network.blocked = True
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        await gm.act("narrate", text="A siren starts up.")
        await sleep_through_the_heartbeat(page)
        await expect(page.locator(".notice")).to_contain_text("seems to block websockets")
        await expect(page.locator(".masthead .signal")).to_have_text("Offline")
        network.silent = network.blocked = False
        await expect(page.locator(".missed")).to_contain_text("A siren starts up")
        await expect(page.locator(".notice")).to_have_count(0)
        assert [(seat.name, seat.characters) for seat in gm.panels.table.seats] == [
            ("Ana", ("Courier",))
        ]


async def test_a_move_whose_answer_is_lost_is_sent_again_and_happens_once(browser, server):
    made, network = await server.create("harbour-road"), Network()
    page = await phone_behind(network, browser, made, "Night Nurse")
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        await catch_up(gm, page)
        network.silent, seq = True, gm.seq
        await page.locator("[data-action=stunt]").click()
        await gm.wait_for_seq(seq + 1, 60)
        network.blocked = True
        await sleep_through_the_heartbeat(page)
        await expect(page.locator(".notice")).to_contain_text("Your move will be sent")
        network.silent = network.blocked = False
        await expect(page.locator(".take[aria-disabled=false]").first).to_be_visible()
        first, again = (frame for frame in network.sent if frame["type"] == "act")
        assert first == again
        assert gm.seq == seq + 1
        await expect(page.locator(".toast")).to_be_empty()


async def test_an_overlay_whose_timers_are_stopped_stays_current(browser, server):
    """A background tab gets no animation frames, and its timers can wait a minute."""
    made = await server.create("ring-road")
    page = await browser.blank(OBS)
    await page.clock.install()
    await page.goto(from_afar(overlay_link(made, "Waiting,initiative")))
    await expect(page.locator(".status")).to_be_visible()
    await page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=10))
    async with Client(made.links["gm"]) as gm:
        while gm.panels.initiative.round < 2:
            await gm.act(choice(gm))
        await expect(page.locator(".round")).to_have_text("Round 2")
        order = [slot.name for slot in gm.panels.initiative.order]
        await expect(page.locator(".ribbon .name")).to_have_text(order)
    await expect(page.locator(".track")).to_have_count(0)
    backgrounds = "[document.documentElement, document.body].map(each => getComputedStyle(each)"
    assert await page.evaluate(f"{backgrounds}.backgroundColor)") == ["rgba(0, 0, 0, 0)"] * 2


async def test_a_removed_seat_and_a_replaced_link_are_told_what_happened(browser, server):
    made = await server.create("ring-road")
    page = await sit_down(await browser.blank(PHONE), made, "Ana", "Courier")
    laptop = await browser.visit(made.links["gm"])
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        await pass_until(gm, "Courier")
    await button(laptop, "Seats 1/1").click()
    await button(laptop, "Remove Ana").click()
    await button(laptop, "Remove the seat").click()
    await expect(page.get_by_role("alert")).to_contain_text("Your seat is no longer")
    await expect(button(laptop, "Remove the seat")).to_have_count(0)
    await expect(button(laptop, "Remove Ana")).to_have_count(0)
    await laptop.keyboard.press("Escape")
    await expect(laptop.get_by_role("dialog")).to_have_count(0)
    await button(laptop, "Invite").click()
    for audience in ("Players", "GM"):
        await button(laptop, audience).click()
        old = await laptop.get_by_label(f"{audience} link").input_value()
        await button(laptop, "Replace this link…").click()
        await button(laptop, "Replace it").click()
        await expect(laptop.get_by_label(f"{audience} link")).not_to_have_value(old)
    await page.locator("input[name=name]").press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("no longer works")
    await laptop.reload()
    await expect(laptop.get_by_role("heading", name="Ring Road")).to_be_visible()
