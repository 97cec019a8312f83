"""Two pasted stat blocks play a short chase, a long chase and a fight, with no correction."""

from playwright.async_api import expect

from tests.support.browser import PHONE, barriers
from tests.support.start_page import arrival, field, paste, press, start_page
from tests.support.table_page import card, choice, tap
from tests.web.test_adding_sheets import add, put, row

SHEETS = """\
### Courier
S: 5[+1]; A: 6; I: 4; L: 2; W: 4; C: 2; Potency: 1.
**Skills:** Athletics 3; Combat (Knives) 9
**Powers:** [Reborn] Quickness, Nimble Feet, Rapid Thought, Vigor, Attract
**Equipment:** Light Pistol [2], A steel knife [9]

### Acrobat
S: 1[+1]; A: 1; I: 2; L: 2; W: 2; C: 1; Potency: 1.
**Skills:** Athletics 3
**Powers:** [Icarid] Clinging
"""


async def test_powers_are_one_tap_and_last_from_a_short_chase_into_the_fight(browser, server):
    page = await start_page(browser, server)
    await press(page, "Build a chase")
    await press(page.get_by_role("dialog"), "After Sundown")
    await expect(page.get_by_text("Add somebody to each side")).to_be_visible()
    await paste(page, SHEETS)
    await put(page, "Courier", "Quarry, on foot")
    await field(row(page, "Courier"), "Player").check()
    await add(page)
    await page.get_by_label("Short chase").check()
    await press(page, "Start")
    gm = await arrival(page, server, "New chase")
    phone = await browser.visit(await page.get_by_label("The players' link").input_value(), PHONE)
    await phone.locator("input[name=name]").fill("Ana")
    await phone.keyboard.press("Enter")
    await press(phone.get_by_role("region", name="Your moves"), "Courier")

    async def play(*wanted):
        offer = choice(gm, *wanted)
        await tap(phone if offer.actor == "Courier" else page, gm, offer)

    async def go_on():
        await tap(page, gm, next(offer for offer in gm.offers if offer.action == "next-scene"))

    async with gm:
        for action in ("start", "activate", "decline"):
            await play(action)
        assert gm.outcome == "escaped"
        await go_on()
        await play("decline")
        await gm.act("stunt", threshold=1, situational=True)  # Clinging makes it certain
        await play("concede")
        await go_on()
        await play("decline")
        await play("decline")
        await play("use-power")
        for chip in ("Celerity", "Vigor", "Power Points: 6"):
            await expect(card(phone, "Courier")).to_contain_text(chip)
        await expect(card(phone, "Acrobat")).not_to_contain_text("Power Points")
        await expect(phone.locator("[data-action=attack]")).to_contain_text("21 dice")
        assert await barriers(phone) == []
        while gm.outcome is None:
            await play("attack")
        assert (gm.outcome, gm.panels.characters[1].boxes) == ("won", "A" * 10)
