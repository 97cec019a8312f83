import pytest
import tomli_w
from playwright.async_api import expect

from getaway_server.catalogue import examples
from tests.support.browser import PHONE, barriers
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
    await tab_through(page, "Flare gun", "2d6", "1", "3", "6", "12")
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
    crowded["vehicles"] = [
        crowded["vehicles"][0] | {"passengers": ["Undertaker", "Wrecker", "Lodger"]}
    ]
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
    """No ruleset here has one, and a new one may."""
    await page.evaluate("""async () => {
        const { SchemaForm } = await import("/static/forms/schema-form.js");
        const { h, render } = await import("/static/ui/html.js");
        const skills = { type: "object", additionalProperties: { type: "integer" } };
        const onChange = (value) => {
            window.sheet = value;
            const form = { schema: { properties: { skills } }, value, onChange, fault: null };
            render(h(SchemaForm, form), document.body);
        };
        onChange({ skills: { Juggling: 1 } });
    }""")
    await page.get_by_role("button", name="Add to Skills").click()
    await tab_through(page, "Parkour", "3")
    await press(page, "Remove Skills 1")
    assert await page.evaluate("window.sheet") == {"skills": {"Parkour": "3"}}
