import re

from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import LAPTOP, barriers
from tests.support.table_page import button, card, catch_up, choice, pass_until, sit_down


def wounds(page, party):
    return card(page, party).locator(".head [data-figure=wounds]")


async def shown(page):
    parts = page.locator(".status, .board, .hand, .journal .scroller")
    return await parts.all_inner_texts(), await page.locator(".track svg").inner_html()


async def test_viewing_as_a_seat_shows_that_players_own_page(browser, server):
    made = await server.create("ring-road")
    page = await sit_down(await browser.blank(LAPTOP), made, "Ana", "Courier")
    laptop = await browser.visit(made.links["gm"])
    await expect(card(laptop, "Black Bike")).to_be_visible()
    await button(laptop, "Seats 1/1").click()
    await button(laptop, "View as Ana").click()
    await expect(card(laptop, "Black Bike")).to_have_count(0)
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        await gm.act("call-roll", target="Sergeant", secret=True)
        await gm.chat("For my eyes only", whisper=True)
        await pass_until(gm, "Courier")
        await catch_up(gm, page, laptop)
    await expect(laptop.locator("[data-action=change-position]")).to_be_disabled()
    assert await shown(laptop) == await shown(page)


async def test_a_number_is_edited_in_place_and_then_says_why(browser, server):
    made = await server.create("ring-road")
    laptop = await browser.visit(made.links["gm"])
    await laptop.locator("[data-action=start]").click()
    await wounds(laptop, "Coupe").click()
    await expect(laptop.get_by_role("spinbutton")).to_be_focused()
    await laptop.keyboard.type("2\n")
    await expect(wounds(laptop, "Coupe")).to_have_accessible_name("Coupe: 2 wounds")
    await wounds(laptop, "Coupe").click()
    await expect(laptop.get_by_role("dialog")).to_contain_text("Coupe takes 2 Wounds")
    assert await barriers(laptop) == []
    await laptop.keyboard.press("Escape")

    await card(laptop, "Coupe").locator("[data-figure=top_speed]").click()
    await laptop.get_by_role("textbox", name="Top speed").fill("very fast")
    await button(laptop, "Apply").click()
    await expect(laptop.get_by_role("dialog").get_by_role("alert")).to_contain_text("very fast")
    await laptop.get_by_role("textbox", name="Top speed").fill("99MPH")
    await button(laptop, "Apply").click()
    await expect(card(laptop, "Coupe")).to_contain_text("99 mph")

    await card(laptop, "Black Bike").get_by_title("Black Bike").click()
    await button(laptop, "Masked").click()
    await laptop.get_by_role("radio", name="Long").check()
    await button(laptop, "Apply").click()
    await expect(card(laptop, "Black Bike")).to_contain_text("Long vs Parcel Van")
    await expect(laptop.get_by_role("dialog")).to_have_count(0)  # or the key goes to its form
    await laptop.keyboard.press("Control+z")
    await expect(card(laptop, "Black Bike")).to_contain_text("Hidden")
    await laptop.keyboard.press("Control+Shift+Z")
    await expect(laptop.locator(".token", has_text="Black Bike")).to_be_visible()


async def test_the_past_is_replayed_fixed_forked_and_rewound_to(browser, server):
    made = await server.create("ring-road")
    async with Client(made.links["gm"]) as gm:
        await gm.act("start")
        await gm.act("narrate", text="The lights turn red")
        await gm.act("set-wounds", target="Coupe", wounds=1)
        laptop = await browser.visit(made.links["gm"])

        async def visit_the_lights():
            line = laptop.locator(".entry:not(:has(s))", has_text="The lights turn red")
            await button(line, "Go to just before this").click()
            await expect(wounds(laptop, "Coupe")).to_have_accessible_name("Coupe: 0 wounds")

        seq = gm.seq
        await visit_the_lights()
        await button(laptop, "Step forward").click()
        await expect(laptop.locator(".journal")).to_contain_text("The lights turn red")
        await button(laptop, "Play back").click()
        await expect(wounds(laptop, "Coupe")).to_have_accessible_name("Coupe: 1 wound")
        assert gm.seq == seq

        await visit_the_lights()
        await wounds(laptop, "Parcel Van").click()
        await laptop.get_by_role("spinbutton").fill("3")
        await button(laptop, "See what this changes").click()
        await expect(laptop.get_by_role("dialog")).to_contain_text("Of 2 actions since then")
        await button(laptop, "Fix it").click()
        await expect(laptop.locator(".replay")).to_have_count(0)
        await expect(wounds(laptop, "Parcel Van")).to_have_accessible_name("Parcel Van: 3 wounds")
        await expect(wounds(laptop, "Coupe")).to_have_accessible_name("Coupe: 1 wound")

        await visit_the_lights()
        await button(laptop, "Fork").click()
        await button(laptop, "Make the fork").click()
        link = await laptop.get_by_label("The fork's GM link").input_value()
        async with Client(server.link(link)) as fork:
            assert [vehicle.wounds for vehicle in fork.panels.vehicles[:2]] == [3, 0]
        await laptop.keyboard.press("Escape")

        await button(laptop, "Rewind here").click()
        await expect(laptop.get_by_role("dialog")).to_contain_text("Coupe takes 1 Wound")
        await button(laptop, "Rewind").click()
        await gm.wait_for(lambda: gm.panels.vehicles[1].wounds == 0, 60)


async def test_older_lines_are_paged_in_with_none_lost_or_doubled(browser, server):
    made = await server.create("ring-road")
    said = [f"Line {number}" for number in range(130)]
    async with Client(made.links["gm"]) as gm:
        for text in said:
            await gm.chat(text)
    page = await browser.visit(made.links["spectator"])
    await button(page, "Earlier lines").click()
    await expect(page.locator(".line.chat")).to_have_text([f"The GM{text}" for text in said])
    await expect(button(page, "Earlier lines")).to_have_count(0)


async def test_the_gm_takes_a_suggestion_pauses_and_packs_up(browser, server):
    made = await server.create("ring-road")
    laptop = await browser.visit(made.links["gm"])
    async with Client(made.links["gm"]) as gm:
        await gm.act(choice(gm))
        seq = gm.seq
        await button(laptop, "Suggest a move").click()
        await laptop.get_by_role("dialog").locator("[data-action]").click()
        await gm.wait_for_seq(seq + 1, 60)
        await button(laptop, "Pause").click()
        await expect(laptop.locator(".status")).to_contain_text("Paused")

    await button(laptop, "Menu").click()
    for label, name, start in (
        ("Download the recap", "Ring Road.md", "# Ring Road"),
        ("Export the log", "Ring Road.jsonl", "{"),
        ("Save the cast as a scenario", "Ring Road.toml", 'title = "Ring Road"'),
    ):
        async with laptop.expect_download() as downloading:
            await button(laptop, label).click()
        download = await downloading.value
        assert download.suggested_filename == name
        assert (await download.path()).read_text(encoding="utf-8").startswith(start)

    browser.tolerate("status of 400")
    await button(laptop, "Post to Discord").click()
    await laptop.get_by_label("Webhook URL").fill("not a webhook")
    await button(laptop, "Connect").click()
    await expect(laptop.get_by_role("dialog").get_by_role("alert")).to_contain_text("Discord")
    await laptop.keyboard.press("Escape")

    for label in ("Menu", "Archive", "Reopen", "Menu", "Delete", "Delete for good"):
        await button(laptop, label).click()
    await laptop.wait_for_url(re.compile(r":\d+/$"))
    async with server.host() as host:
        assert await host.encounters() == []
