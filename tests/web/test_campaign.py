"""Three evenings of one campaign from the pages, with a restart of the server between them."""

import tomli_w
from playwright.async_api import expect

from getaway_clients import Client
from tests.campaign.weeks import prep
from tests.rules.steel_horizons.road import person, vehicle
from tests.support.browser import barriers, from_afar
from tests.support.secrets import SECRET
from tests.support.servers import ServerProcess
from tests.support.table_page import button, card, phone

DOCKS = prep(
    vehicle("Harbour Patrol", "pursuer", "Watchman"),
    person("Watchman"),
    person(SECRET, side="pursuer", secrecy="hidden"),
)
TUNNEL = prep(vehicle("Limousine", "quarry", "Chauffeur"), person("Chauffeur"), title="The Tunnel")
ADVANCED = """Courier
Attributes: Agility d10, Smarts d6, Spirit d6, Strength d6, Vigor d8
Skills: Athletics d6, Driving d12, Repair d8
Pace: 6; Parry: 2; Toughness: 6
"""


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


async def open_tool(gm, action):
    await button(gm, "Tools").click()
    await gm.get_by_role("dialog").locator(f'[data-action="{action}"]').click()
    return gm.get_by_role("dialog")


async def apply(dialog):
    await dialog.locator("footer [data-action]").click()
    await expect(dialog).to_have_count(0)


async def choose_prep(gm, scenario):
    dialog = await open_tool(gm, "load-scenario")
    await dialog.locator("input[type=file]").set_input_files(file("prep", tomli_w.dumps(scenario)))
    return dialog


async def play_a_scene(gm, narration):
    await gm.locator('.offers [data-action="start"]').click()
    dialog = await open_tool(gm, "narrate")
    await dialog.get_by_label("What happens").fill(narration)
    await apply(dialog)
    await apply(await open_tool(gm, "end-scene"))


async def next_week(server, *pages):
    links = [page.url for page in pages]
    for page in pages:
        await page.goto("about:blank")
    server.restart()
    for page, link in zip(pages, links, strict=True):
        await page.goto(link)


async def test_a_car_carries_its_first_dent_until_somebody_repairs_it(browser, tmp_path):
    browser.tolerate("status of 400")
    with ServerProcess("--data", tmp_path) as server:
        made = await server.create("ring-road")
        gm = await browser.visit(made.links["gm"])
        ana = await phone(browser, made, "Ana", "Courier")
        dent = ana.get_by_label("Parcel Van: 1 wound")
        last_time = ana.get_by_label("Last time")
        async with Client(made.links["gm"]) as client:
            await client.act("set-wounds", {"target": "Parcel Van", "wounds": 1})
        await play_a_scene(gm, "The van clips a bollard.")
        # The Bennies are set after the deal, since a Joker would give Courier one.
        async with Client(made.links["gm"]) as client:
            await client.act("set-points", {"target": "Courier", "points": 0})
        await expect(dent).to_be_visible()

        await next_week(server, gm, ana)
        dialog = await choose_prep(gm, DOCKS | {"scene": {"kind": "duel"}})
        await expect(dialog.get_by_label("Faults")).to_contain_text('"duel" is not a kind of scene')
        await expect(button(dialog, "Load it")).to_be_disabled()
        await button(dialog, "Close").click()
        dialog = await choose_prep(gm, DOCKS)
        await expect(dialog.locator("li", has_text="Parcel Van").first).to_contain_text("1 Wound")
        await dialog.get_by_role("checkbox", name="Cruiser One").first.click()
        await expect(dialog.get_by_role("checkbox", name="Sergeant")).to_be_checked()
        await dialog.get_by_label("A new session begins").check()
        assert await barriers(gm) == []
        await apply(dialog)
        await expect(last_time).to_contain_text("The van clips a bollard.")
        await expect(last_time).to_contain_text("Parcel Van: 1 Wound.")
        await expect(ana.locator(".masthead")).to_contain_text("The Docks")
        await expect(ana.locator(".journal")).to_contain_text("Courier's Bennies: 0, now 3")
        await expect(card(ana, "Cruiser One")).to_be_visible()
        await expect(card(ana, "Cruiser Two")).to_have_count(0)
        assert SECRET not in await ana.content()
        await button(last_time, "Got it").click()
        await play_a_scene(gm, "Fog rolls in.")

        await next_week(server, gm, ana)
        await expect(dent).to_be_visible()
        await expect(last_time).to_have_count(0)
        dialog = await choose_prep(gm, TUNNEL)
        await expect(dialog).to_contain_text("The party changes sides")
        await dialog.get_by_label("A new session begins").check()
        await apply(dialog)
        await expect(last_time).to_contain_text("Fog rolls in.")
        dialog = await open_tool(gm, "edit-character")
        await dialog.locator("input[type=file]").set_input_files(file("courier.txt", ADVANCED))
        await expect(dialog.get_by_role("status")).to_contain_text("now holds the sheet of Courier")
        await apply(dialog)
        await expect(dent).to_be_visible()
        dialog = await open_tool(gm, "mend")
        await expect(dialog.locator(".preview")).to_contain_text("Repair d8")
        await button(dialog, "Close").click()
        await apply(await open_tool(gm, "recover"))
        await expect(dent).to_have_count(0)
        await expect(ana.locator(".chip.player", has_text="You")).to_be_visible()

        await button(ana, "Replay").click()
        await ana.get_by_label("Scene", exact=True).select_option("2")
        await expect(card(ana, "Harbour Patrol")).to_be_visible()
        await expect(dent).to_be_visible()
        await button(gm, "Menu").click()
        await button(gm, "The story so far").click()
        await gm.get_by_label("Session 2").check()
        await expect(gm.get_by_role("dialog")).to_contain_text("Fog rolls in.")
        async with gm.expect_download() as saving:
            await button(gm, "Download this session's recap").click()
        recap = (await (await saving.value).path()).read_text(encoding="utf-8")
        assert ("Fog rolls in" in recap, "bollard" in recap) == (True, False)
        await gm.goto(from_afar(server.printed))
        await expect(gm.locator(".encounter")).to_contain_text("Session 3 · Scene 3: The Tunnel")
