"""A chase becomes a fight, which a player fights from a phone while a TV and an overlay watch."""

from playwright.async_api import expect

from getaway_clients import Client
from tests.rules.fights.brawl import hero, scenario, thugs
from tests.rules.steel_horizons.road import vehicle
from tests.support.browser import OBS, barriers
from tests.support.table_page import catch_up, overlay_link, pass_until, sit_down

SMALL_PHONE = (320, 568)
LONG_NAME = "<b>Bartholomew</b> Featherstonehaugh"
CAST = (
    hero(player=True),
    hero(name=LONG_NAME),
    *thugs(3, wild_card=False, secrecy="masked"),
    vehicle("Van", "quarry", "Hero", LONG_NAME),
    vehicle("Sedan", "pursuer", "Thug 1", "Thug 2", "Thug 3"),
)


async def melees(page):
    """The names on each side of each pair of crossed swords."""
    script = "rows => rows.map(row => [...row.querySelectorAll('b')].map(name => name.textContent))"
    return await page.locator(".melee").evaluate_all(script)


async def test_one_click_starts_a_fight_and_every_screen_shows_who_is_on_whom(browser, server):
    made = await server.create(scenario(CAST, {"kind": "chase", "lead": "short"}))
    phone = await sit_down(await browser.blank(SMALL_PHONE), made, "Ana", "Hero")
    laptop = await browser.visit(made.links["gm"])
    overlay = await browser.visit(overlay_link(made, "track"), OBS)
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        await laptop.locator("[data-action=start-fight]").dblclick()
        await expect(phone.locator(".spot .band")).to_have_text(["Short", "Close"])
        await expect(phone.locator(".handover")).to_have_count(0)
        await catch_up(gm, laptop)
        assert gm.panels.chase.kind == "fight", "the second click turned it back"

        await pass_until(gm, "Hero")
        await phone.locator(".offer.usual [data-action=move]").click()
        await expect(phone.locator(".offer.usual [data-action=attack]")).to_contain_text("running")
        await gm.act("set-engaged", target="Thug 2", foe="Hero")
        await gm.act("set-engaged", target=LONG_NAME, foe="Thug 3")
        await catch_up(gm, phone, laptop)
        await expect(overlay.locator(".melee")).to_have_count(2)
        for page in (phone, laptop, overlay):
            assert await melees(page) == [["Thug 1", "Thug 2", "Hero"], ["Thug 3", LONG_NAME]]
        overflow = "track => track.scrollWidth - track.clientWidth"
        assert await phone.locator(".fight").evaluate(overflow) == 0
        assert await barriers(phone) == []

        await gm.act("set-condition", target="Thug 3", condition="dead")
        await expect(phone.locator(".fight .facts")).to_have_text("DeadThug 3")
        await laptop.locator("[data-action=start-chase]").click()
        await expect(phone.locator(".fight")).to_have_count(0)
        await expect(phone.locator(".track .token").first).to_be_visible()
