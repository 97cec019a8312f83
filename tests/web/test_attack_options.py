"""An attack's options on a phone, and how its rolls then read."""

import asyncio

import pytest
from playwright.async_api import expect

from getaway_clients import Client
from getaway_clients.terminal.wording import percent
from tests.support.armed_cast import SCENARIO, gunners_turn
from tests.support.browser import OBS, PHONE, TV, barriers
from tests.support.relay import Relay
from tests.support.table_page import button, catch_up, overlay_link, phone, sit_down

CAVEAT = "before any secret modifier"
IS_ALL_IN_VIEW = "card => card.scrollHeight <= card.clientHeight + 1"


@pytest.fixture
async def made(server):
    return await server.create(SCENARIO)


@pytest.fixture
async def gm(made):
    async with Client(made.links["gm"]) as gm:
        await gunners_turn(gm)
        yield gm


async def attack_form(page):
    await button(page, "More about: Attack").click()
    return page.get_by_role("dialog")


def option(form, field, label):
    return form.get_by_role("group", name=field).locator("label", has_text=label)


async def chance_of(gm, **values):
    return percent((await gm.preview(gm.offer("attack"), values)).odds.success)


def declared(gm):
    return [line.text for line in gm.journal if line.text.startswith("Gunner attacks")]


async def test_the_usual_attack_is_one_tap_and_shows_no_advanced_field(browser, made, gm):
    await gm.act("set-wounds", target="Agent", wounds=4)  # two targets are too few for a ladder
    await gm.act("set-shots", weapon="Gunner: SMG", shots=4)  # and so is one Rate of Fire
    page = await phone(browser, made, "Ana", "Gunner")
    attack = page.locator(".offer", has=page.locator("[data-action=attack]"))
    await expect(attack.locator(".chosen")).to_have_text(["Target · Cruiser"])
    await expect(attack.locator(".quick-choices")).to_have_count(0)
    form = await attack_form(page)
    await form.locator("summary").click()
    await expect(form.get_by_role("group", name="Called Shot")).to_be_visible()
    await expect(form).not_to_contain_text("Rate of Fire")
    await page.keyboard.press("Escape")
    await page.locator("[data-action=attack]").dblclick()
    await expect(page.locator("[data-action=keep]")).to_be_visible()
    await catch_up(gm, page)
    assert declared(gm) == ["Gunner attacks Cruiser."]


async def test_every_chance_follows_a_change_with_one_request(browser, made, gm):
    await gm.act("set-secrecy", target="Agent", secrecy="open")
    page, asked = await phone(browser, made, "Ana", "Gunner"), []
    page.on("request", lambda sent: sent.method == "POST" and asked.append(sent.url))
    form = await attack_form(page)
    await expect(form.get_by_role("group", name="Called Shot")).to_be_hidden()
    await option(form, "Target", "Agent").click()
    await expect(form.locator(".preview")).to_contain_text("medium cover")
    assert len(asked) == 1

    await form.locator("summary").click()
    await option(form, "Called Shot", "A limb").click()
    values = {"target": "Agent", "called_shot": "limb"}
    for field, label, change in (
        ("Rate of Fire", "3 dice", {"rof": 3}),
        ("Their cover", "Light", {"cover": "light"}),
        ("Called Shot", "None", {"called_shot": "none"}),
    ):
        shown = option(form, field, label).locator(".chance")
        await expect(shown).to_contain_text(await chance_of(gm, **values | change))
    await option(form, "Weapon", "Knife").click()
    wild = await chance_of(gm, **values, weapon="Knife", wild_attack=True)
    await expect(form.locator(".check", has_text="Wild Attack")).to_contain_text(f"with it {wild}")
    assert await barriers(page) == []
    assert await form.locator(".dialog-body").evaluate("e => e.scrollWidth <= e.clientWidth")


async def test_a_players_own_modifier_is_named_in_the_form_and_the_journal(browser, made, gm):
    page = await phone(browser, made, "Ana", "Gunner")
    form = await attack_form(page)
    await form.locator("summary").click()
    await form.get_by_role("spinbutton").fill("-3")
    await form.get_by_label("The reason for it").fill("<i>sun</i> in my eyes")
    await expect(form.locator(".preview")).to_contain_text("\N{MINUS SIGN}3 <i>sun</i> in my eyes")
    await form.get_by_role("spinbutton").fill("")
    await form.locator("summary").click()
    await form.locator("[data-action]").click()
    await expect(form.get_by_role("spinbutton")).to_be_focused()
    await form.get_by_role("spinbutton").fill("-3")
    await form.locator("summary").click()
    await expect(form.locator("summary .chip").first).to_contain_text("\N{MINUS SIGN}3")
    await form.locator("[data-action]").dblclick()
    await expect(page.locator(".journal")).to_contain_text("at -3 (<i>sun</i> in my eyes)")
    await catch_up(gm, page)
    assert len(declared(gm)) == 1


async def test_a_form_fetches_the_odds_that_its_row_lacks_and_nothing_moves(browser, made, gm):
    page, answer = await phone(browser, made, "Ana", "Gunner"), asyncio.Event()

    async def hold(route):
        await answer.wait()
        await route.continue_()

    await page.route("**/odds", hold)
    await page.locator('[data-action="test"]').click()
    other = gm.offer("test").fields[0].choices[1].value
    target = option(page.get_by_role("dialog"), "Whom", other)
    await expect(target.locator(".chance")).to_have_count(0)
    before = await target.bounding_box()
    answer.set()
    await expect(target.locator(".chance")).to_be_visible()
    assert await target.bounding_box() == before
    # The row has the odds of its default target alone, so this leaves the row as it is.
    was = await target.locator(".chance").text_content()
    await gm.act("set-secrecy", target=other, secrecy="open")
    await expect(target.locator(".chance")).not_to_have_text(was)


async def test_odds_of_other_values_never_pass_for_true_in_an_outage(browser, made, gm):
    browser.tolerate("ERR_|WebSocket")
    await gm.act("set-secrecy", target="Sergeant", secrecy="open")
    async with Relay(made.links["player"]) as relay:
        relayed = type(made)(made.id, made.tokens, {"player": relay.link})
        page = await sit_down(await browser.blank(PHONE), relayed, "Ana", "Gunner")
        form, answer = await attack_form(page), asyncio.Event()

        async def hold(route):
            await answer.wait()
            await route.continue_()

        await page.route("**/odds", hold, times=1)
        await option(form, "Target", "Sergeant").click()
        await expect(form.locator("form")).to_have_attribute("aria-busy", "true")
        relay.cut(stay_down=True)
        answer.set()
        await expect(form.get_by_role("alert")).to_contain_text("cannot be reached")
        await expect(form.locator(".chance")).to_have_count(0)
        relay.refusing = False
        true = await chance_of(gm, target="Sergeant")
        await expect(form.locator(".preview .chance")).to_contain_text(true)
        await expect(form.get_by_role("alert")).to_have_count(0)


async def test_a_burst_with_conviction_shows_every_result_and_the_caveat(browser, made, gm):
    page = await phone(browser, made, "Ana", "Gunner")
    overlay, tv = (
        await browser.visit(overlay_link(made), OBS),
        await browser.visit(made.links["spectator"], TV),
    )
    await gm.act("set-conviction", target="Gunner", points=1)
    await gm.act("conviction")
    await gm.act("set-options", options={"dice": "typed"})
    await gm.act("attack", target="Agent", rof=3, target_2="Cruiser", cover="none")
    await gm.act("dice", faces=[9, 1, 3, 2])
    await gm.act("dice", faces=[2])
    for shown in (
        page.locator(".latest"),
        page.locator(".entry").last,
        overlay.locator(".latest"),
    ):
        await expect(shown.locator(".total b")).to_have_text(["= 9", "= 4", "= 3"])
        await expect(shown.get_by_role("img", name="d6: 2")).to_have_count(3)
        await expect(shown.get_by_role("img", name="Wild Die")).to_have_count(1)
        await expect(shown.locator(".modifier", has_text="Recoil")).to_have_count(1)
        await expect(shown.locator(".dice").nth(1)).to_contain_text("+2 Scale")
        await expect(shown.locator(".caveat")).to_have_text(CAVEAT)
    assert await barriers(page) == []

    await gm.act("keep")
    await gm.act("dice")
    for screen in (overlay, tv):
        latest = screen.locator(".latest")
        await expect(latest).to_contain_text("rolls damage to Agent")
        await expect(latest.locator(".success, .failure")).to_contain_text(
            ["Agent: a success", "Cruiser: a success", "Agent: a failure"]
        )
        assert await latest.evaluate(IS_ALL_IN_VIEW)


async def test_a_single_roll_has_its_caveat_once_and_fixed_damage_no_dice(browser, made, gm):
    page = await phone(browser, made, "Ana", "Gunner")
    places = page.locator(".latest"), page.locator(".entry").last
    await gm.act("deal-damage", target="Van", damage=5)
    for shown in places:
        await expect(shown).to_contain_text("damage to Van, with no dice")
        await expect(shown.locator(".total b")).to_have_text("5")
    await gm.act("attack", target="Agent")
    for shown in places:
        await expect(shown.get_by_text(CAVEAT)).to_have_count(1)


async def test_the_gm_picks_whom_a_grenade_catches(browser, made, gm):
    laptop = await browser.visit(made.links["gm"])
    form = await attack_form(laptop)
    await option(form, "Weapon", "Grenade").click()
    await form.locator("summary").click()
    await form.get_by_role("spinbutton").fill("20")
    await form.locator("[data-action]").click()
    await laptop.locator("[data-action=keep]").click()
    await button(laptop, "More about: The blast catches Sergeant, Agent").click()
    await laptop.get_by_role("checkbox", name="Sergeant").uncheck()
    await laptop.get_by_role("dialog").locator("[data-action]").click()
    await expect(laptop.locator(".latest")).to_contain_text("rolls damage to Agent")
    await expect(laptop.locator(".counter")).to_have_text("Grenade shots: 1")
