import asyncio

from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import LAPTOP, OBS, PHONE, TV, barriers, from_afar
from tests.support.table_page import button, catch_up, choice, overlay_link, pass_until, phone

FIRST_LOAD_BYTES = 200_000
OVERLAPPING_NAMES = """() => {
    const boxes = [...document.querySelectorAll(".token text")].map(n => n.getBoundingClientRect());
    const meet = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 4;
    return boxes.filter(a => a.width && boxes.some(b => a !== b && b.width && meet(a, b))).length;
}"""


async def crowd(server):
    """Twelve vehicles on the road, most with the longest and widest names allowed."""
    async with server.host() as host:
        scenario = await host.example("ring-road")
    cruiser, officer = scenario["vehicles"][3], scenario["characters"][5]
    for number in range(8):
        driver = f"Detective Chief Inspector of the Northern Division, No. {number}"
        scenario["characters"].append(officer | {"name": driver})
        scenario["vehicles"].append(cruiser | {"name": f"{'W' * 59}{number}", "driver": driver})
    return await server.create(scenario)


async def test_a_crowd_fits_every_screen_and_axe_finds_no_barrier(browser, server):
    made = await crowd(server)
    page = await phone(browser, made, "W" * 60, "Courier")
    laptop = await browser.visit(made.links["gm"], LAPTOP)
    tv = await browser.visit(made.links["spectator"], TV)
    overlay = await browser.visit(overlay_link(made, "waiting,track,initiative,dice,journal"), OBS)
    async with Client(made.links["gm"]) as gm:
        await pass_until(gm, "Courier")
        await gm.act("set-condition", target="Courier", condition="distracted")
        await gm.act("change-position")
        await catch_up(gm, page, laptop, tv, overlay)
    for screen in (page, laptop, tv, overlay):
        await expect(screen.locator(".token")).to_have_count(12)
        assert await screen.evaluate(OVERLAPPING_NAMES) == 0
        assert await screen.evaluate("document.documentElement.scrollWidth <= innerWidth")
        for scheme in ("dark", "light") if screen in (page, laptop) else ("dark",):
            await screen.emulate_media(color_scheme=scheme)
            assert await barriers(screen) == []
    await expect(tv.locator(".party").last).to_be_in_viewport(ratio=1)


async def test_every_example_has_its_picture_and_the_gms_dialogs_have_no_barrier(browser, server):
    laptop = await browser.blank(color_scheme="dark")
    async with server.host() as host:
        one_of_each = {example.kind: example.name for example in await host.examples()}
    for name in one_of_each.values():
        made = await server.create(name)
        async with Client(made.links["gm"]) as gm:
            await gm.act(choice(gm))
            parties = [party.name for party in gm.panels.chase.parties]
        await laptop.goto(from_afar(made.links["gm"]))
        await expect(laptop.locator(".token .name")).to_have_count(len(parties))
        for party in parties:
            await expect(laptop.locator(".token .name", has_text=party).first).to_be_in_viewport()
    for opener, content in (("Tools", ".toolbox"), ("Seats", ".roster"), ("Invite", ".qr")):
        await button(laptop, opener).click()
        await expect(laptop.get_by_role("dialog").locator(content).first).to_be_visible()
        assert await barriers(laptop) == []
        await laptop.keyboard.press("Escape")


async def test_the_heaviest_first_load_is_light(browser, server):
    made = await server.create("ring-road")
    laptop, sizes = await browser.blank(PHONE), []
    laptop.on("requestfinished", lambda sent: sizes.append(asyncio.create_task(sent.sizes())))
    await laptop.goto(from_afar(made.links["gm"]))
    for last in (button(laptop, "Invite"), laptop.locator(".qr"), laptop.locator(".wounds i")):
        await expect(last.first).to_be_visible()
    await laptop.evaluate("document.fonts.ready")
    loaded = await asyncio.gather(*sizes)
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in loaded)
    assert FIRST_LOAD_BYTES / 4 < total < FIRST_LOAD_BYTES
