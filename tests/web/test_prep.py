import json
import re

import pytest
import tomli_w
from playwright.async_api import expect

from getaway_server.catalogue import examples
from tests.support.browser import LAPTOP, PHONE, barriers
from tests.support.start_page import arrival, choose_file, field, press, saved, start_page


@pytest.fixture
async def page(browser, server):
    browser.tolerate("status of 400")  # a draft is checked while it is half typed
    return await start_page(browser, server)


async def tab_through(page, *texts):
    for text in texts:
        await page.keyboard.insert_text(text)
        await page.keyboard.press("Tab")


def crews(scenario):
    return {
        each["name"]: [each.get("driver"), *each["passengers"]] for each in scenario["vehicles"]
    }


def named(entries, name):
    (entry,) = (each for each in entries if each["name"] == name)
    return entry


async def test_a_chase_is_built_from_the_stock_and_from_forms(page, server):
    dialog = page.get_by_role("dialog")
    await press(page, "Build a chase")
    await press(dialog, "Steel Horizons")
    await field(page, "Title").fill("Night Run")
    for side, vehicle, driver in (
        ("pursuit", "Patrol Car", "Officer"),
        ("quarry", "Sports Car", "Your own character"),
    ):
        await press(page.get_by_role("region", name=side), "Add a vehicle")
        await press(dialog, vehicle)
        await press(page, "Add a driver")
        await press(dialog, driver)
    await page.keyboard.type("Mika")
    await field(dialog, "Driving").fill(" D10")
    await dialog.get_by_role("button", name="Add to Weapons").click()
    await tab_through(page, "Flare gun", "2d6", "3/6/12", "1")
    await press(dialog, "Done")
    await press(page, "Duplicate Patrol Car with its crew")
    await field(page, "Lead").select_option(label="Medium")
    await field(page, "Card per vehicle").check()

    await page.reload()
    scenario = await saved(page)
    assert crews(scenario) == {
        "Patrol Car": ["Officer"],
        "Sports Car": ["Mika"],
        "Patrol Car 2": ["Officer 2"],
    }
    mika = named(scenario["characters"], "Mika")
    assert (mika["player"], mika["traits"]) == (True, {"driving": "d10"})
    flare_gun = {"damage": "2d6", "ap": 1, "range": [3, 6, 12]}
    assert named(mika["weapons"], "Flare gun").items() >= flare_gun.items()
    assert (scenario["scene"]["lead"], scenario["options"]["card_per_vehicle"]) == ("medium", True)

    await press(page, "Start")
    async with await arrival(page, server, "Night Run") as gm:
        assert (await gm.scenario()).scenario == scenario


async def test_crews_keep_their_seats_through_renaming_and_undo(page):
    await press(page, "Edit a copy of Harbour Road")
    await press(page, "Edit Wrecker")
    for name in ("", "Lodger", "Lodger's Ex"):
        await field(page, "Name").first.fill(name)
    await press(page, "Done")
    await field(page, "Seat of Undertaker").select_option("Driver 1")
    await expect(field(page, "Seat of Undertaker")).to_be_focused()
    await expect(page.get_by_text("Hearse has no driver")).to_be_visible()
    await press(page, "Remove Hatchback")
    assert named((await saved(page))["characters"], "Lodger")["side"] == "quarry"
    await press(page, "Remove Tow Truck")
    await press(page, "Undo")
    assert crews(await saved(page)) == {
        "Tow Truck": ["Undertaker", "Lodger's Ex"],
        "Hearse": [None],
    }


async def test_each_fault_shows_beside_its_field(page):
    await page.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
    await press(page, "Edit a copy of Ring Road")
    await field(page, "Spectator delay").fill("-5")
    for name, label, typed, cause in (
        ("Coupe", "Top speed", "fast", '"fast" is not a speed'),
        ("Fixer", "Damage", "lots", '"lots" is not'),
    ):
        await press(page, f"Edit {name}")
        await field(page, label).fill(typed)
        await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(cause)
        await expect(field(page, label)).to_have_attribute("aria-invalid", "true")
        assert await barriers(page) == []
        await press(page, "Done")
    await expect(page.get_by_text("3 faults to mend")).to_be_visible()
    assert await barriers(page) == []

    await press(page, "Remove Fixer")
    await press(page, "Start")
    await expect(field(page, "Spectator delay")).to_be_focused()
    await field(page, "Spectator delay").fill("")
    await press(page, "Start")
    await expect(field(page, "Top speed")).to_be_focused()


async def test_every_example_goes_through_prep_unchanged(page, server):
    crowded = examples()["harbour-road"] | {"title": "Crowded"}
    hatchback, truck, _ = crowded["vehicles"]
    crowded["vehicles"] = [hatchback | {"passengers": ["Undertaker", "Lodger"]}, truck]
    await press(page, "Build a chase")
    async with server.host() as host:
        for name, example in (examples() | {"crowded": crowded}).items():
            await choose_file(page, f"{name}.toml", tomli_w.dumps(example).encode())
            await expect(page.get_by_role("heading", level=1)).to_have_text(example["title"])
            assert await saved(page) == (await host.check(example)).scenario


async def test_a_changed_draft_is_replaced_only_after_asking(page):
    await press(page, "Edit a copy of Harbour Road")
    await field(page, "Title").fill("Mine")
    await page.go_back()
    await press(page, "Edit a copy of Ring Road")
    await press(page.get_by_role("dialog", name="Replace your draft?"), "Cancel")
    await press(page, "Go on with your draft")
    await expect(field(page, "Title")).to_have_value("Mine")


async def test_a_draft_is_rehearsed(page):
    await page.emulate_media(color_scheme="dark")
    await press(page, "Edit a copy of Harbour Road")
    await press(page, "Rehearse")
    await expect(page.get_by_text("How it ends")).to_be_visible()
    endings = page.locator(".endings")
    assert set(await endings.locator("dt").all_inner_texts()) >= {"Caught", "Escaped"}
    shares = [float(text.split("%")[0]) for text in await endings.locator("dd").all_inner_texts()]
    assert sum(shares) == pytest.approx(100, abs=0.2)
    assert await barriers(page) == []


async def test_a_form_holds_a_table_with_any_keys(page):
    await page.evaluate("""async () => {
        const { SchemaForm } = await import("/static/forms/schema-form.js");
        const { h, render } = await import("/static/ui/html.js");
        const skills = { type: "object", additionalProperties: { type: "integer" } };
        const onChange = (value) => {
            window.sheet = value;
            const form = { schema: { properties: { skills } }, value, onChange, faults: [] };
            render(h(SchemaForm, form), document.body);
        };
        onChange({ skills: { Juggling: 1 } });
    }""")
    await field(page, "Add to Skills").fill("Parkour")
    await page.keyboard.press("Tab")
    await expect(field(page, "Parkour")).to_be_focused()
    await page.keyboard.type("3")
    await field(page, "Juggling").fill("")
    assert await page.evaluate("window.sheet") == {"skills": {"Parkour": "3"}}


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
async def test_a_form_takes_a_sheet_as_it_is_printed(page, size):
    await page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    dialog = page.get_by_role("dialog")
    await press(page, "Build a chase")
    await press(dialog, "Steel Horizons")
    await press(page, "Add somebody on foot")
    await press(dialog, "Your own character")
    await field(dialog, "Toughness").fill("7 (1)")
    for typed, label, die in (
        ("common KNOWLEDGE", "Common knowledge", "d6"),
        ("Language (Elvish)", "Language (Elvish)", "d4-1"),
        ("driving", "Driving", "d8+2"),
    ):
        await field(dialog, "Add to Traits").fill(typed)
        await page.keyboard.press("Enter")
        await expect(field(dialog, label)).to_be_focused()
        await page.keyboard.type(die)
    for key, name in ("Edges", "Level Headed (Imp)"), ("Hindrances", "Vow (Minor, the Guild)"):
        await dialog.get_by_role("button", name=f"Add to {key}").click()
        await page.keyboard.type(name)
    await dialog.get_by_role("button", name="Add to Weapons").click()
    await tab_through(page, "SMG", "2d6", "12/24/48", "1", "3")
    for rare in "Reload", "Blast", "Add to Wild Dice":
        await expect(field(dialog, rare)).to_be_hidden()
    await dialog.locator("summary").last.click()
    await field(dialog, "Wounds").fill("2")
    await field(dialog, "Add to Wild Dice").fill("Driving")
    await page.keyboard.press("Enter")
    await expect(field(dialog, "Driving").last).to_be_focused()
    await page.keyboard.type("d8")
    assert await dialog.locator(".dialog-body").evaluate("(e) => e.scrollWidth <= e.clientWidth")
    assert await barriers(page) == []
    await press(dialog, "Done")

    (sheet,) = (await saved(page))["characters"]
    (weapon,) = sheet["weapons"]
    assert (weapon["range"], weapon["rof"]) == ([12, 24, 48], 3)
    expected = {
        "traits": {"common-knowledge": "d6", "language (elvish)": "d4-1", "driving": "d8+2"},
        "wild_dice": {"driving": "d8"},
        "edges": ["Level Headed (Imp)"],
        "hindrances": ["Vow (Minor, the Guild)"],
        "toughness": 7,
        "armor": 1,
        "wounds": 2,
    }
    assert {key: sheet[key] for key in expected} == expected


async def test_all_of_a_sheets_faults_show_at_once(page):
    dialog = page.get_by_role("dialog")
    await press(page, "Edit a copy of Ring Road")
    await press(page, "Edit Fixer")
    await field(dialog, "Add to Traits").fill("Juggling")
    await page.keyboard.press("Enter")
    wrong = {"Juggling": "d7", "Toughness": "tough", "Damage": "lots", "Range": "12/24"}
    for label, typed in wrong.items():
        await field(dialog, label).first.fill(typed)
    await expect(field(dialog, "Faults").get_by_role("listitem")).to_have_count(4)
    for label in wrong:
        await expect(field(dialog, label).first).to_have_attribute("aria-invalid", "true")
    await press(dialog, "Done")
    await expect(page.locator(".member .fault")).to_have_count(4)
    await expect(page.get_by_text("4 faults to mend")).to_be_visible()


async def test_a_faulty_file_lists_its_faults_up_to_the_limit(page):
    await press(page, "Edit a copy of Ring Road")
    faulty = examples()["ring-road"] | {"title": "", "options": {"dice": "loaded"}}
    await choose_file(page, "road.toml", tomli_w.dumps(faulty).encode())
    listed = page.get_by_role("alert").get_by_role("listitem")
    await expect(listed).to_have_text([re.compile("^title: "), re.compile("^options.dice: ")])
    await choose_file(page, "road.toml", "".join(f"key{n} = 1\n" for n in range(99)).encode())
    await expect(listed.last).to_have_text("There are more faults than these 50.")
    assert await barriers(page) == []


async def test_a_section_that_prep_has_no_form_for_is_kept(page):
    """The server is stood in for by one that takes any section, and gives back what it got."""

    abilities = [{"name": "Road Captain", "effects": [{"amount": 1, "rolls": ["driving"]}]}]
    loaded = examples()["ring-road"] | {"abilities": abilities}

    async def echo(route):
        scenario = route.request.post_data_json or loaded  # Playwright cannot see a file's body
        written = {key: scenario[key] for key in ("title", "abilities")}
        await route.fulfill(json={"scenario": scenario, "toml": tomli_w.dumps(written)})

    await page.route("**/api/scenarios/check", echo)
    await press(page, "Build a chase")
    await choose_file(page, "road.json", json.dumps(loaded).encode())
    await field(page, "Title").fill("Mine")
    await press(page, "Remove Fixer")
    await page.reload()
    assert await saved(page) == {"title": "Mine", "abilities": abilities}
