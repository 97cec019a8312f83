"""A caster on a phone and a group on the GM's page, through a chase and the fight after it."""

from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import barriers
from tests.support.table_page import button, card, catch_up, choice, phone, tap, waited_for

WITCH = "Hedge Witch"


async def until(gm, actor):
    while not waited_for(gm) or not waited_for(gm).startswith(actor):
        await gm.act(choice(gm))


async def test_a_power_counts_down_and_a_group_attacks_in_one_click(server, browser):
    made = await server.create("witch-road")
    async with Client(made.links["gm"]) as gm:
        laptop, witch = (
            await browser.visit(made.links["gm"]),
            await phone(browser, made, "Wyn", WITCH),
        )
        await gm.act(gm.offer("add-modifier"), target=WITCH, value=20)
        await gm.act(gm.offer("set-options"), options={"dice": "typed"})
        await until(gm, WITCH)

        await witch.locator(".take[data-action=cast]").click()
        form = witch.get_by_role("dialog")
        await form.get_by_text("Deflection: 2 points").click()
        await expect(form.locator(".preview")).to_contain_text("for 2 of 15 Power Points")
        await form.locator("[data-action=cast]").dblclick()
        await gm.wait_for(lambda: gm.offers[0].action == "dice", 60)
        await gm.act(gm.offer("dice"), faces=[2, 2])
        await gm.act(gm.offer("keep"))
        await gm.act(gm.offer("set-options"), options={"dice": "server"})
        coach = card(witch, "Mail Coach")
        await expect(coach).to_contain_text("Power Points: 14")  # a raise, with Channeling
        await expect(coach.get_by_label("5 rounds left")).to_be_visible()
        await tap(witch, gm, gm.offer("end-turn"))
        await expect(coach.get_by_label("4 rounds left")).to_be_visible()

        await gm.act(gm.offer("start-fight"))
        await until(gm, "Bailiff")
        await catch_up(gm, laptop, witch)
        await expect(witch.locator(".ribbon li")).to_have_count(4)
        await expect(witch.locator(".members")).to_contain_text("6 of 6 up")
        await tap(laptop, gm, gm.offer("attack"))
        while not any(
            line.text.startswith("Bailiff: ") and "hit" in line.text for line in gm.journal
        ):
            assert waited_for(gm) in (WITCH, "Coachman"), "only a player's choice stops it"
            await gm.act(choice(gm))
        await catch_up(gm, laptop)
        entry = laptop.locator(".journal .entry", has_text="Bailiff: 6 attack")
        await expect(entry).not_to_contain_text("Bailiff 1 rolls")
        await entry.locator(".unfold").click()
        await expect(entry).to_contain_text("Bailiff 1 rolls")

        await witch.locator(".members summary").click()
        await expect(button(witch.locator(".members"), "Bailiff 6")).to_be_visible()
        assert await barriers(witch) == []
