"""Players who are not in the room, behind a stand-in for `cloudflared` and a real proxy."""

import asyncio
import json
import re

from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import LAPTOP, PHONE, TV, barriers, from_afar
from tests.support.cloudflared import StandIn
from tests.support.servers import HOST_KEY, ServerProcess
from tests.support.table_page import button
from tests.support.tunnel_edge import tunnel_edge


async def device(browser, size=PHONE):
    return await browser.blank(size, ignore_https_errors=True)


async def join(page, link, name):
    await page.goto(link)
    await page.locator("input[name=name]").fill(name)
    await page.keyboard.press("Enter")


async def plays(page, character):
    """Wait until the page is in the seat that holds this character."""
    mine = page.locator(".party li").filter(has=page.locator(".chip.player", has_text="You"))
    await expect(mine).to_contain_text(character)


async def ask_for(page, name):
    """Ask for a seat on the page for joining, and return the number that the page shows."""
    await button(page.locator(".old-seats li", has_text=name), "That's me").click()
    return await page.locator(".request-code").inner_text()


async def test_two_evenings_at_two_addresses(browser, tmp_path):
    browser.tolerate("ERR_|WebSocket connection|status of (400|502)")
    program = StandIn(tmp_path / "bin")
    (program.folder / "cloudflared").rename(uninstalled := tmp_path / "cloudflared")
    gm, ana, ben = await browser.blank(), await device(browser), await device(browser)
    with ServerProcess("--data", tmp_path / "data", env=program.env) as server:
        await server.create("ring-road")
        async with tunnel_edge(server, tmp_path) as first, tunnel_edge(server, tmp_path) as second:
            (program.folder / "hostname").write_text(first)
            await gm.goto(from_afar(f"{server.url}/#{HOST_KEY}"))
            await button(gm, "Share").click()
            dialog = gm.get_by_role("dialog")
            await expect(dialog).to_contain_text("can read all of it")
            await button(dialog, "Start sharing").click()
            await expect(dialog.get_by_role("alert")).to_contain_text("not installed")
            uninstalled.rename(program.folder / "cloudflared")
            await button(dialog, "Start sharing").click()
            await expect(dialog).to_contain_text(f"https://{first}")
            await button(dialog, "Done").click()
            await expect(button(gm, "Shared")).to_be_visible()
            await gm.locator(".encounter a").click()
            link = await gm.get_by_label("The players' link").input_value()
            assert link.startswith(f"https://{first}/play/")
            heroes = []
            for page, name in (ana, "Ana"), (ben, "Ben"):
                await join(page, link, name)
                heroes.append(await page.locator(".candidate b").first.inner_text())
                await page.locator(".candidate").first.click()
                await plays(page, heroes[-1])
            await ana.get_by_role("textbox").fill("/w I pocket the key")
            await ana.keyboard.press("Enter")
            await button(ana, "Menu").click()
            await button(ana, "Dark theme").click()
            await ana.keyboard.press("Escape")
            await ana.get_by_role("textbox").fill("Good night")
            await ana.keyboard.press("Enter")
            await expect(gm.locator(".journal")).to_contain_text("Good night")
            for page in ana, ben:
                await page.goto("about:blank")

            (program.folder / "hostname").write_text(second)
            server.restart()
            async with server.host() as host:
                await host.share()
            await button(gm, "Show the new link").click()
            link = await dialog.get_by_label("Players link").input_value()
            assert link.startswith(f"https://{second}/play/")

            # Ana picks her seat from the list, and is refused once. Her answer outlasts a reload.
            await ana.goto(link)
            await expect(ana.locator(".old-seats")).to_contain_text(heroes[0])
            assert await barriers(ana) == []
            await ask_for(ana, "Ben")
            await button(dialog, "Refuse").click()
            await button(ana, "Back").click()
            code = await ask_for(ana, "Ana")
            await expect(dialog.locator(".notice")).to_contain_text(code)
            await ana.context.set_offline(True)
            await button(dialog, "It's Ana").dblclick()
            await expect(ana.get_by_text("keeps trying")).to_be_visible()
            await ana.goto("about:blank")
            await ana.context.set_offline(False)
            await ana.goto(link)
            await plays(ana, heroes[0])
            await expect(ana.locator(".journal")).to_contain_text("I pocket the key")
            await expect(ana.locator("html")).to_have_attribute("data-theme", "dark")
            await gm.keyboard.press("Escape")

            # Ben types his name, which gets him nothing until the GM agrees.
            await join(ben, link, "ben")
            await expect(ben.locator(".claim")).to_be_visible()
            await button(ben, "Ask for it back").click()
            await button(gm, "It's Ben").click()
            await plays(ben, heroes[1])
            await expect(ben.locator(".journal")).not_to_contain_text("I pocket the key")

            # His personal link seats a new phone, until the GM replaces it.
            await gm.get_by_role("button", name="Seats 2/2").click()
            await button(gm, "Ben's personal link").click()
            personal = await dialog.get_by_label("Personal link", exact=True).input_value()
            await (tablet := await device(browser)).goto(personal)
            await plays(tablet, heroes[1])
            assert "#" not in tablet.url
            await tablet.reload()
            await plays(tablet, heroes[1])
            await button(dialog, "Replace this link…").click()
            await button(dialog, "Replace it").click()
            for page in ben, tablet:
                await expect(page.get_by_text("moved to another device")).to_be_visible()

            await gm.keyboard.press("Escape")
            program.set("failing", on=True)
            program.kill()
            await expect(gm.locator(".notice.trouble")).to_contain_text("Sharing is down")


async def test_six_pages_load_together_within_a_tunnels_limit(browser, server, tmp_path):
    made = await server.create("ring-road")
    visits = [(made.links["gm"], LAPTOP), (made.links["spectator"], TV)]
    for name in "Ana", "Ben", "Cleo", "Dev":
        async with Client(made.links["player"], name) as player:
            visits.append((player.link, PHONE))
    pages = [await device(browser, size) for _, size in visits]
    # Slow answers keep each wave of requests in flight, so that those of all the pages add up.
    async with tunnel_edge(server, tmp_path, delay_ms=500) as edge:
        links = [re.sub("^http://[^/]+", f"https://{edge}", link) for link, _ in visits]
        await asyncio.gather(*(page.goto(link) for page, link in zip(pages, links, strict=True)))

        for page in pages:
            await expect(page.locator(".party").first).to_be_visible()
        await expect(button(pages[0], "Invite")).to_be_visible()
        counts = json.loads(await pages[0].evaluate("fetch('/edge').then((got) => got.text())"))
        protocol = await pages[0].evaluate("performance.getEntries()[0].nextHopProtocol")
        for page in pages:
            await page.close()
    assert (protocol, counts["refused"]) == ("h2", 0), counts


async def test_a_page_that_is_refused_a_part_loads_again_by_itself(browser, server):
    browser.tolerate("status of 429")
    page = await browser.blank(TV)
    await page.route("**/ui/words.js", lambda route: route.fulfill(status=429), times=1)
    await page.goto(from_afar((await server.create("ring-road")).links["spectator"]))
    await expect(page.locator(".party").first).to_be_visible()
