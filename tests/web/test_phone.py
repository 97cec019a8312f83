from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import PHONE, barriers
from tests.support.table_page import (
    button,
    catch_up,
    choice,
    pass_until,
    phone,
    sit_down,
    waited_for,
)

COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


async def tab_to(page, selector):
    for _ in range(40):
        await page.keyboard.press("Tab")
        if await page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"Tab never reached {selector}")


async def test_a_rewind_of_ten_turns_alerts_once_whoever_is_up(browser, server):
    made = await server.create("ring-road")
    phones = []
    for character in ("Courier", "Racer"):
        page = await browser.blank(PHONE)
        await page.add_init_script(COUNT_BUZZES)
        phones.append(await sit_down(page, made, f"{character} fan", character))
    async with Client(made.links["gm"]) as gm:
        await pass_until(gm, "Courier")
        couriers_turn = gm.seq
        for _ in range(10):
            await gm.act(choice(gm))
        await catch_up(gm, *phones)
        before = [await page.evaluate("buzzes") for page in phones]
        await gm.rewind(couriers_turn)
        await catch_up(gm, *phones)
    assert [await page.evaluate("buzzes") for page in phones] == [before[0] + 1, before[1]]
    assert ["Your turn" in await page.title() for page in phones] == [True, False]


async def test_markup_and_a_rolls_wording_stay_plain_talk(browser, server):
    made = await server.create("ring-road")
    name = "<img src=x onerror=alert(1)><b>Ana</b>"
    forgery = "Courier rolls Driving: 8 on a d8, for 16 against 4. <script>alert(1)</script> **hi**"
    page = await phone(browser, made, name, "Courier")
    laptop = await browser.visit(made.links["gm"])
    for text in (forgery, "/r 3d6"):
        await page.locator("input[name=chat]").fill(text)
        await page.keyboard.press("Enter")
    forged, rolled = laptop.locator(".line.chat").first, laptop.locator(".line.chat").nth(1)
    await expect(rolled.locator(".die")).to_have_count(3)
    await expect(forged).to_have_text(name + forgery)
    await expect(forged.locator(".dice")).to_have_count(0)
    await expect(laptop.locator(".chip.player")).to_have_text(name)
    await expect(laptop.locator(".journal, .cast").locator("img, script")).to_have_count(0)


async def test_a_turn_is_played_by_keyboard_and_its_result_is_announced(browser, server):
    made = await server.create("ring-road")
    page = await phone(browser, made, "Ana", "Courier")
    announced = page.locator("[aria-live=polite]").last
    async with Client(made.links["gm"]) as gm:
        await gm.allow_typed_dice(gm.panels.table.seats[0].id)
        await pass_until(gm, "Courier")
        await expect(announced).to_contain_text("Your turn")

        await tab_to(page, "[data-action=evade]")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("dialog", name="Courier: Evade")).to_contain_text("SH-21")
        await page.keyboard.press("Escape")
        await expect(page.locator("[data-action=evade]")).to_be_focused()

        await page.locator("[data-action=change-position]").press("Enter")
        await expect(page.get_by_role("group", name="Roll Driving")).to_be_visible()
        await expect(page.get_by_role("region", name="Your moves")).to_be_focused()
        await tab_to(page, ".keys button")
        await page.keyboard.type("5782")  # the Wild Die has no 7 or 8
        assert await barriers(page) == []
        await tab_to(page, ".keypad .primary")
        await page.keyboard.press("Enter")
        await expect(announced).to_contain_text("5 on a d8, 2 on the Wild Die")
        await expect(page.locator(".latest").get_by_role("img", name="d8: 5")).to_be_visible()

        await tab_to(page, "[data-action=keep]")
        await page.keyboard.press("Enter")
        await expect(announced).to_contain_text("a success")
        await expect(page.get_by_role("region", name="Your moves")).to_be_focused()


async def test_the_odds_follow_the_fields_and_a_players_words_reach_the_journal(browser, server):
    made = await server.create("harbour-road")
    page = await phone(browser, made, "Ana", "Night Nurse")
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        hard = page.get_by_role("group", name="Threshold").get_by_text("3: Hard").locator("..")
        await expect(hard).to_contain_text("53%")
        await page.locator(".usual .more").click()
        form = page.get_by_role("dialog")
        await form.get_by_label("Skill").select_option(label="Stealth")
        await expect(form.locator("label", has_text="3: Hard")).to_contain_text("43%")
        await form.get_by_role("radio", name="3: Hard").check()
        await form.get_by_label("In your own words").fill("Lights off, down the slipway")
        await form.locator("[data-action=stunt]").click()
        await expect(page.locator(".journal q")).to_have_text("Lights off, down the slipway")
        await expect(page.locator(".journal")).to_contain_text("at threshold 3")


async def test_a_double_click_ends_one_turn_and_a_take_back_returns_it(browser, server):
    made = await server.create("ring-road")
    page = await phone(browser, made, "Ana", "Courier")
    laptop = await browser.visit(made.links["gm"])
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        await gm.act("set-card", target="Courier", card="Joker")
        first, second = (slot.name for slot in gm.panels.initiative.order[:2])
        await laptop.locator("[data-action=end-turn]").click()
        await expect(laptop.locator(".status")).to_contain_text(second)
        await expect(laptop.locator("[data-action=end-turn]")).to_be_enabled()
        await laptop.locator("[data-action=end-turn]").dispatch_event("click", {"detail": 2})
        await button(page, "Menu").click()
        await button(page, "Ask the GM for a take-back").click()
        await button(laptop, "Take it back").click()
        await gm.wait_for(lambda: gm.panels.timeline.redo, 60)
        assert waited_for(gm) == first
        await expect(laptop.locator(".notice")).to_have_count(0)
