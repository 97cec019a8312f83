"""The GM's edits, take-backs and fixes do what was meant, and every screen shows what counts."""

import pytest
from playwright.async_api import expect

from getaway_clients import Client
from getaway_events.stores.sqlite import SqliteStore
from tests.support.browser import TV, barriers, from_afar
from tests.support.play import LoadedDice
from tests.support.servers import serving
from tests.support.start_page import field
from tests.support.table_page import button, card, catch_up, choice, pass_until, phone


@pytest.fixture
def dice():
    return LoadedDice(0)


@pytest.fixture
async def server(tmp_path, dice):
    store = await SqliteStore.open(tmp_path / "data")
    async with serving(store, randomness=dice) as served:
        yield served
    await store.close()


async def open_tool(page, action, actor=None):
    await (page.get_by_title(actor, exact=True).first if actor else button(page, "Tools")).click()
    await page.get_by_role("dialog").locator(f"[data-action={action}]").click()
    return page.get_by_role("dialog")


async def apply(form):
    await button(form, "Apply").click()
    await expect(form).to_be_hidden()


async def test_a_form_changes_only_what_was_edited(browser, server):
    made = await server.create("ring-road")
    laptop, tv = (
        await browser.visit(made.links["gm"]),
        await browser.visit(made.links["spectator"], TV),
    )
    async with Client(made.links["gm"]) as gm:
        await gm.act("set-wounds", target="Coupe", wounds=2)
        form = await open_tool(laptop, "set-wounds", "Coupe")
        await button(form, "More: Wounds").click()
        await expect(form.get_by_role("spinbutton")).to_have_value("3")
        await laptop.keyboard.press("Escape")
        form = await open_tool(laptop, "set-crew", "Racer")
        await expect(form.get_by_role("radio", name="Coupe")).to_be_checked()
        await expect(form.get_by_role("radio", name="Driver")).to_be_checked()
        await laptop.keyboard.press("Escape")

        form = await open_tool(laptop, "edit-vehicle", "Coupe")
        was = gm.panels.sheets["Coupe"]["toughness"]
        await field(form, "Toughness").fill("20")
        await gm.act("edit-vehicle", target="Coupe", vehicle={"handling": -3})
        await expect(field(form, "Handling")).to_have_value("-3")
        await apply(form)
        await expect(tv.locator(".journal")).to_contain_text(
            f"Coupe has a changed sheet: Toughness from {was} to 20 ("
        )

        form = await open_tool(laptop, "add-vehicle")
        await field(form, "Side").select_option(label="Pursuer")
        await form.get_by_text("More", exact=True).first.click()
        await field(form, "Secrecy").select_option(label="Hidden")
        await form.get_by_label("Start from the stock").select_option(label="Scout Tank")
        for _ in range(2):
            await form.get_by_label("Add new crew").select_option(label="Trooper")
        await form.get_by_text("Long", exact=True).click()
        assert await barriers(laptop) == []
        await apply(form)
        await catch_up(gm, tv)
        await expect(tv.locator("body")).not_to_contain_text("Trooper")
        await expect(tv.locator("body")).not_to_contain_text("Scout Tank")
        await laptop.get_by_title("Scout Tank", exact=True).first.click()
        await button(laptop, "Masked").click()
        await expect(form.get_by_role("radio", name="Long")).to_be_checked()
        await apply(form)
        await expect(card(tv, "Scout Tank")).to_contain_text("Trooper 2")
        await gm.wait_for(
            lambda: "long" in [r.lead for r in gm.panels.chase.leads if r.pursuer == "Scout Tank"],
            30,
        )


async def ask_for_a_take_back(page):
    await button(page, "Menu").click()
    await button(page, "Ask the GM for a take-back").click()
    await expect(page.locator(".take-back")).to_contain_text("You have asked")


async def test_a_worse_reroll_does_not_count_and_each_take_back_is_its_askers(
    browser, server, dice
):
    made = await server.create("ring-road")
    ana, ben = (
        await phone(browser, made, "Ana", "Courier"),
        await phone(browser, made, "Ben", "Racer"),
    )
    laptop = await browser.visit(made.links["gm"])
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        for name, held in (("Racer", "AS"), ("Courier", "Joker")):
            await gm.act("set-card", target=name, card=held)
        await pass_until(gm, "Courier")
        dice.faces += (5, 4, 1, 2)
        await ana.locator("[data-action=change-position]").click()
        stands = await ana.locator(".latest .total b").inner_text()
        await ana.locator("[data-action=reroll]").click()
        await expect(ana.locator(".latest")).to_contain_text("so this roll stands")
        await expect(ana.locator(".latest .total b")).to_have_text(stands)
        await ana.locator("[data-action=keep]").click()
        await ask_for_a_take_back(ana)
        await pass_until(gm, "Racer")
        await gm.act("surrender")
        await expect(ben.locator(".latest .action")).to_have_text("Racer surrenders.")
        await ask_for_a_take_back(ben)

        anas, bens = (
            laptop.locator(".take-back", has_text=f"{name} asks") for name in ("Ana", "Ben")
        )
        await expect(anas).to_contain_text("would go with it")
        await button(bens, "Play on").dblclick()
        await expect(ben.locator(".take-back")).to_contain_text("The GM lets your move stand.")
        await button(anas, "See what would go").click()
        await expect(laptop.get_by_role("dialog")).to_contain_text("Coupe is out of the scene")
        await button(laptop, "Take it all back").click()
        await expect(ana.locator(".take-back")).to_contain_text("The GM has taken your move back.")
        await ana.locator("[data-action=change-position]").click()
        await expect(ana.locator(".take-back")).to_have_count(0)


async def test_a_fix_that_needs_one_more_die_plays_on(browser, server, dice):
    made = await server.create("ring-road")
    laptop = await browser.visit(made.links["gm"])
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        await gm.act("set-lead", quarry="Parcel Van", pursuer="Cruiser One", lead="close")
        await gm.act("set-card", target="Sergeant", card="AS")
        await pass_until(gm, "Sergeant")
        dice.faces += (5, 5)
        await gm.act("ram", target="Parcel Van")
        while gm.panels.initiative.round < 4:
            await gm.act(choice(gm))

        await button(
            laptop.locator(".entry", has_text="tries to ram"), "Go to just before this"
        ).first.click()
        await button(laptop, "Fix the past").click()
        form = laptop.get_by_role("dialog")
        await form.locator("[data-action=edit-vehicle]").click()
        await field(form, "Toughness").fill("14")
        await button(form, "See what this changes").click()
        await expect(form).to_contain_text("Courier now needs 1 fresh die for ram damage.")
        dice.faces += (1,)
        await button(form, "Fix it").click()
        await expect(laptop.locator(".replay")).to_have_count(0)
        await expect(laptop.locator(".status")).to_contain_text("Round 4")
        await gm.wait_for(lambda: any(line.fresh for line in gm.journal), 30)


async def test_the_track_names_a_winner_and_lays_down_the_fallen(browser, server):
    race, alley, road = [
        await server.create(name) for name in ("salt-flat-sprint", "back-alley", "harbour-road")
    ]
    tv = await browser.visit(race.links["spectator"], TV)
    async with Client(race.links["gm"]) as gm:
        await gm.act("start")
        winner = gm.panels.chase.parties[1].name
        await gm.act("set-tokens", target=winner, tokens=gm.panels.chase.track.length)
        await expect(tv.locator(".verdict")).to_have_text(f"{winner} wins")
    await tv.goto(from_afar(alley.links["spectator"]))
    async with Client(alley.links["gm"]) as gm:
        await expect(tv.locator(".token")).to_have_count(3)
        await gm.act("set-condition", target="Butcher", condition="incapacitated")
        await expect(tv.locator(".token use[href$=down]")).to_have_count(1)
    await tv.goto(from_afar(road.links["spectator"]))
    async with Client(road.links["gm"]) as gm:
        await gm.act("start")
        await gm.act("set-condition", target="Hearse", condition="wiped-out")
        await expect(card(tv, "Hearse").get_by_text("Wiped out")).to_have_count(1)


async def test_a_side_with_nobody_is_named_on_the_form_that_is_open(browser, server):
    made = await server.create("ring-road")
    laptop = await browser.visit(made.links["gm"])
    async with Client(made.links["gm"]) as gm:
        for name in ("Sergeant", "Patrol Officer", "Bounty Hunter"):
            await gm.act("remove", target=name)
    form = await open_tool(laptop, "new-scene")
    await button(form, "Apply").click()
    await expect(form).to_contain_text("pursuer side has nobody")
