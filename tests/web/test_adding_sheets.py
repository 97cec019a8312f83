"""Dropping and pasting sheets, in prep and at the table."""

import json

import pytest
import tomli_w
from playwright.async_api import expect

from getaway_clients import Client
from getaway_server.catalogue import examples
from tests.support.browser import LAPTOP, PHONE, barriers
from tests.support.start_page import drop, drop_files, field, paste, press, saved, start_page

STATS = """\
Attributes: Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d8
Skills: Driving d8+2, Fighting d6, Common Knowledge
d4, Shooting d6
Pace: 6; Parry: 5; Toughness: 7 (1)
Edges: Ace, Level Headed (Imp)
Gear: Revolver (Range 12/24/48, Damage 2d6+1, RoF 1, AP 1), lucky hat
"""


def block(name):
    return f"{name}\n{STATS}"


def export(name):
    """A player's character as Foundry exports one."""
    names = "agility", "smarts", "spirit", "strength", "vigor"
    attributes = {name: {"die": {"sides": 6, "modifier": 0}} for name in names}
    system = {"attributes": attributes, "wounds": {"value": 1, "max": 3}}
    skill = {"type": "skill", "name": "Driving", "system": {"die": {"sides": 10, "modifier": 0}}}
    actor = {"name": name, "type": "character", "system": system, "items": [skill]}
    return json.dumps(actor | {"_stats": {"systemId": "swade"}}, indent=2).encode()


def row(page, name):
    return page.get_by_role("dialog").get_by_role("group", name=name, exact=True)


async def put(page, name, place):
    await row(page, name).get_by_role("combobox").select_option(label=place)


async def add(page):
    dialog = page.get_by_role("dialog", name="Add from sheets")
    await dialog.locator("footer .primary").dblclick()
    await expect(dialog).to_be_hidden()


@pytest.fixture
async def prep(browser, server):
    browser.tolerate("status of 400")
    page = await start_page(browser, server)
    await press(page, "Build a chase")
    await press(page.get_by_role("dialog"), "Steel Horizons")
    await expect(page.get_by_text("Add somebody to each side")).to_be_visible()
    return page


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
async def test_dropped_and_pasted_sheets_are_shown_and_then_seated_in_two_cars(prep, size):
    page, dialog = prep, prep.get_by_role("dialog")
    await page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    await drop_files(
        page,
        {
            "vesna.json": export("Vesna"),
            "shopping.txt": b"Eggs, milk",
            "toll-guard.txt": STATS.encode(),
        },
    )
    await expect(dialog.get_by_role("alert")).to_contain_text("shopping.txt was not read")
    await dialog.get_by_label("Paste stat blocks").fill(f"{block('Vesna')}\n{block('Bystander')}")
    await press(dialog, "Read the text")
    for shown in "Driving d8+2", "Level Headed (Imp)", "Range 12/24/48":
        await expect(row(page, "Vesna 2").locator(".compact-sheet")).to_contain_text(shown)
    await expect(field(row(page, "Vesna 2"), "Guessed or left out")).to_contain_text("lucky hat")
    await expect(dialog.get_by_label("Paste stat blocks")).to_be_empty()

    await row(page, "Bystander").get_by_label("Add Bystander").uncheck()
    await field(row(page, "Toll guard"), "Name").fill("Sergeant")
    await field(row(page, "Sergeant"), "Wild Card").check()
    await field(row(page, "Vesna 2"), "Player").check()
    for car in "Sports Car", "Patrol Car":
        await field(dialog, "Add a vehicle from the stock").select_option(label=car)
    await put(page, "Vesna 2", "Drives Sports Car")
    await put(page, "Vesna", "Drives Sports Car")
    await put(page, "Sergeant", "Drives Patrol Car")
    assert await dialog.locator(".dialog-body").evaluate("(e) => e.scrollWidth <= e.clientWidth")
    assert await barriers(page) == []
    await expect(page.locator(".member")).to_have_count(0)
    await add(page)

    scenario = await saved(page)
    assert [(v["name"], v["side"], v["driver"], v["passengers"]) for v in scenario["vehicles"]] == [
        ("Sports Car", "quarry", "Vesna", ["Vesna 2"]),
        ("Patrol Car", "pursuer", "Sergeant", []),
    ]
    vesna, sergeant, second = scenario["characters"]
    assert (vesna["wounds"], vesna["traits"]["driving"]) == (1, "d10")
    assert (sergeant["wild_card"], sergeant["player"], second["player"]) == (True, False, True)


async def test_a_sheet_boards_a_vehicle_of_the_draft_under_a_fresh_name_and_is_undone(prep):
    await drop(prep, "road.txt", tomli_w.dumps(examples()["ring-road"]).encode())
    await expect(prep.get_by_role("heading", level=1)).to_have_text("Ring Road")
    before = await saved(prep)
    await paste(prep, block("Newcomer"))
    await field(row(prep, "Newcomer"), "Name").fill("fixer")
    await put(prep, "fixer 2", "Rides in Coupe")
    await add(prep)
    await expect(field(prep, "Seat of fixer 2")).to_have_value("Passenger 1")
    await press(prep, "Undo")
    assert await saved(prep) == before


async def test_a_scenario_file_opens_even_while_sheets_are_asked_for(prep):
    await press(prep, "Add from sheets")
    await drop(prep, "road", json.dumps(examples()["ring-road"]).encode())
    await expect(prep.get_by_role("heading", level=1)).to_have_text("Ring Road")
    await expect(prep.get_by_role("dialog")).to_be_hidden()


async def test_a_lost_connection_loses_no_pasted_text(prep, browser):
    browser.tolerate("ERR_FAILED")
    dialog, text = prep.get_by_role("dialog"), block("Vesna")
    await prep.route("**/api/sheets?*", lambda route: route.abort())
    await paste(prep, text)
    await expect(dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    await prep.reload()
    await press(prep, "Add from sheets")
    await expect(dialog.get_by_label("Paste stat blocks")).to_have_value(text)
    await drop(prep, "ilya.json", export("Ilya"))
    await expect(dialog.get_by_role("alert")).to_contain_text("ilya.json")

    await prep.unroute("**/api/sheets?*")
    await press(dialog, "Try again")
    await press(dialog, "Read the text")
    await expect(dialog.locator("footer .primary")).to_have_text("Add 2 characters")
    await expect(dialog.get_by_role("alert")).to_have_count(0)


async def test_markup_in_a_sheet_stays_text(prep):
    markup = "<img src=x onerror=alert(1)>"
    await drop_files(prep, {f"{markup}.json": export(markup), f"{markup}.txt": markup.encode()})
    await expect(field(row(prep, markup), "Name")).to_have_value(markup)
    await expect(prep.get_by_role("alert")).to_contain_text(markup)
    await expect(prep.locator("img[src=x]")).to_have_count(0)
    await add(prep)
    await expect(prep.locator(".member b")).to_have_text(markup)


async def open_tool(page, action):
    await press(page, "Tools")
    await page.get_by_role("dialog").locator(f"[data-action={action}]").click()
    await expect(field(page, "Name").first).to_be_visible()


@pytest.fixture
async def table(browser, server):
    """The GM's page and a client of a chase that is under way."""
    made = await server.create("ring-road")
    async with Client(made.links["gm"]) as gm:
        await gm.act(next(offer for offer in gm.offers if offer.action == "start"))
        yield await browser.visit(made.links["gm"]), gm


async def test_sheets_join_a_running_chase_once(table):
    page, gm = table
    before = len(gm.panels.characters)
    await open_tool(page, "add-vehicle")
    await paste(page, "\n".join(map(block, ("Fixer", "Rook", "Wren"))))
    await field(page, "Add a vehicle from the stock").select_option(label="Armored Van")
    await put(page, "Fixer 2", "Rides in Coupe")
    await put(page, "Rook", "Drives Armored Van")
    await put(page, "Wren", "Rides in Armored Van")
    await page.get_by_role("dialog").get_by_text("Long", exact=True).click()
    assert await barriers(page) == []
    await add(page)

    await gm.chat("All aboard.")
    vehicles = {vehicle.name: vehicle for vehicle in gm.panels.vehicles}
    assert "Fixer 2" in vehicles["Coupe"].passengers
    assert (vehicles["Armored Van"].driver, vehicles["Armored Van"].passengers) == (
        "Rook",
        ("Wren",),
    )
    assert {each.lead for each in gm.panels.chase.leads if each.pursuer == "Armored Van"} == {
        "long"
    }
    assert (len(gm.panels.characters), gm.outcome) == (before + 3, None)


async def test_a_sheet_that_the_table_refuses_stays_and_the_others_are_added_once(table):
    page, gm = table
    before = len(gm.panels.characters)
    await open_tool(page, "add-character")
    await drop_files(page, {"a.json": export("Ilya"), "b.json": export("Vesna")})
    # The page takes a name with a hidden mark for a new one, and the server does not.
    await field(row(page, "Ilya"), "Name").fill("Fixer\u200b")
    await expect(row(page, "Vesna")).to_be_visible()
    await press(page.get_by_role("dialog").locator("footer"), "Add 2 characters")
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("already in use")
    await expect(row(page, "Vesna")).to_be_hidden()
    await field(page, "Name").fill("Ilya")
    await add(page)
    await gm.chat("Done.")
    assert [who.name for who in gm.panels.characters][before:] == ["Vesna", "Ilya"]


async def test_the_tables_forms_show_every_fault(table):
    page, _ = table
    dialog = page.get_by_role("dialog")
    for action, wrong in (
        ("add-character", {"Name": "Fixer", "Driving": "d7", "Toughness": "tough"}),
        ("edit-vehicle", {"Top speed": "fast", "Handling": "9"}),
    ):
        await open_tool(page, action)
        for label, typed in wrong.items():
            await field(dialog, label).first.fill(typed)
        await press(dialog, "Apply")
        await expect(field(dialog, "Faults").get_by_role("listitem")).to_have_count(len(wrong))
        await expect(dialog.locator("[aria-invalid=true]")).to_have_count(len(wrong))
        await expect(field(dialog, "Wounds")).to_have_count(action.startswith("add") * 1)
        await press(dialog, "Close")


async def test_a_sheets_form_says_which_of_its_edges_are_applied(prep):
    await paste(prep, block("Vesna").replace("Ace,", "Ace, Rich, Quik,"))
    await add(prep)
    await prep.get_by_text("Vesna", exact=True).first.click()
    listed = prep.get_by_role("dialog").locator(".abilities")
    for status, text in ("applied", "Ace"), ("table", "Rich"), ("unknown", 'Did you mean "Quick"'):
        await expect(listed.locator(f"[data-status={status}]")).to_contain_text(text)
