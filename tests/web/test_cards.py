"""Modifiers, counters, wounds and sheets on the cards, and the GM's ways to change them."""

import pytest
from playwright.async_api import expect

from getaway_clients import Client
from tests.support.armed_cast import SCENARIO, gunners_turn
from tests.support.browser import OBS, PHONE, TV, barriers
from tests.support.table_page import button, card, catch_up, overlay_link, phone


@pytest.fixture
async def made(server):
    return await server.create(SCENARIO)


@pytest.fixture
async def gm(made):
    async with Client(made.links["gm"]) as gm:
        await gunners_turn(gm)
        yield gm


async def open_name(page, name):
    await page.locator(".cast").get_by_title(name, exact=True).click()
    return page.get_by_role("dialog")


async def test_the_gm_puts_modifiers_on_a_vehicle_and_the_scene_and_takes_one_off(
    browser, made, gm
):
    laptop = await browser.visit(made.links["gm"])
    page = await phone(browser, made, "Ana", "Gunner")
    tv = await browser.visit(made.links["spectator"], TV)
    overlay = await browser.visit(overlay_link(made), OBS)
    await button(await open_name(laptop, "Van"), "Add a modifier").click()
    await expect(laptop.get_by_label("Reason")).to_be_focused()
    await laptop.keyboard.type("<b>Nitro</b>\n")
    await button(laptop, "Light").click()
    await laptop.get_by_role("radio", name="Dark: -4").check()
    await button(laptop, "Apply").click()
    await button(laptop, "Scene modifier").click()
    await expect(laptop.get_by_role("dialog")).to_contain_text("The whole scene: Add a modifier")
    await laptop.keyboard.type("Tail wind\n")
    for screen in (laptop, page, tv, overlay):
        await expect(screen.locator(".track .boost")).to_contain_text(
            ["Dark -4 on attack", "Tail wind +1"]
        )
    for screen in (laptop, page, tv):
        await expect(card(screen, "Van").locator(".boost")).to_have_text("+1 <b>Nitro</b>")
    for scheme in ("dark", "light"):
        await laptop.emulate_media(color_scheme=scheme)
        assert await barriers(laptop) == []
    await expect(button(page, "Scene modifier")).to_have_count(0)

    await page.locator(".boost", has_text="Dark").click()
    await expect(page.get_by_role("dialog")).to_contain_text("for the scene")
    await expect(button(page, "Take it off")).to_have_count(0)
    await laptop.locator(".boost", has_text="Dark").click()
    await button(laptop, "Take it off").dispatch_event("click", {"detail": 2})
    await catch_up(gm, laptop)
    assert len(gm.panels.chase.boosts) == 2
    await button(laptop, "Take it off").click()
    await expect(tv.locator(".boost")).to_contain_text(["Tail wind", "Nitro"])
    await expect(tv.locator(".boost")).to_have_count(2)
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_counters_are_shown_to_those_who_know_and_set_by_a_click(browser, made, gm):
    await gm.act("set-conviction", target="Gunner", points=2)
    await gm.act("set-shots", weapon="Cruiser: Roof gun", shots=7)
    laptop = await browser.visit(made.links["gm"])
    tv = await browser.visit(made.links["spectator"], TV)
    for before, typed, after in (
        ("Roof gun shots: 7", "0", "Roof gun shots: 0"),
        ("Conviction: 2", "3", "Conviction: 3"),
    ):
        await button(laptop, before).click()
        await expect(laptop.get_by_role("spinbutton")).to_have_value(before[-1])
        await laptop.get_by_role("spinbutton").fill(typed)
        await button(laptop, "Apply").click()
        await expect(button(laptop, after)).to_be_visible()
    await expect(tv.locator(".counter")).to_have_text(["Conviction: 3"])


async def test_a_name_leads_to_damage_and_wounds_beyond_the_track_are_counted(browser, made, gm):
    laptop = await browser.visit(made.links["gm"])
    dialog = await open_name(laptop, "Cruiser")
    await button(dialog, "Set a weapon's shots").click()
    await expect(laptop.get_by_role("radio", name="Cruiser: Roof gun")).to_be_checked()
    await laptop.keyboard.press("Escape")

    await button(await open_name(laptop, "Sergeant"), "Deal damage").click()
    await expect(laptop.get_by_label("From a Heavy Weapon")).to_be_hidden()
    await laptop.get_by_role("spinbutton", name="Fixed damage").fill("21")
    await laptop.locator("summary").click()
    await laptop.get_by_label("From a Heavy Weapon").check()
    await expect(laptop.locator("summary .chip")).to_have_text("From a Heavy Weapon")
    await button(laptop, "Apply").click()
    await laptop.locator("[data-action=decline]").click()
    wounds = laptop.get_by_role("img", name="Sergeant: 4 wounds")
    await expect(wounds.locator(".filled")).to_have_count(3)
    await expect(wounds).to_have_text("+1")

    await gm.act("set-condition", target="Gunner", condition="stunned")
    await expect(card(laptop, "Van").locator(".condition")).to_have_text(
        ["Stunned", "Prone", "Distracted", "Vulnerable"]
    )


async def test_a_real_sheet_fits_a_phone_and_says_which_abilities_apply(browser, made):
    page = await phone(browser, made, "Ana", "Gunner")
    sheet = await open_name(page, "Gunner")
    for status, name in (
        ("applied", "Steady Hands"),
        ("on-request", "Phobia"),
        ("printed", "Alertness"),
        ("table", "Rich"),
        ("unknown", "<b>Lucky</b> Hat"),
    ):
        await expect(sheet.locator(f"[data-status={status}]")).to_contain_text(name)
    await expect(sheet.get_by_text("Rich")).to_have_count(1)
    await expect(sheet.locator(".columns dt")).to_have_count(30)
    await expect(sheet.locator(".entries li")).to_have_text(
        [
            "SMG Damage 2d6 Range 12/24/48 AP 1 Rate of Fire 3 Shots 30",
            "Grenade Damage 3d6 Range 5/10/20 Shots 2 Skill athletics Blast Medium Notes Evadable",
            "Knife Damage str+d4",
        ]
    )
    await expect(sheet.locator(".doubt")).to_have_count(0)
    assert await sheet.locator(".dialog-body").evaluate("e => e.scrollWidth <= e.clientWidth")
    assert await barriers(page) == []
    await page.keyboard.press("Escape")
    await expect(await open_name(page, "Agent")).to_contain_text("Only the GM knows")

    gms = await open_name(await browser.visit(made.links["gm"], PHONE), "Gunner")
    await expect(gms.locator(".doubt")).to_have_text('Did you mean "Marksman"?')
