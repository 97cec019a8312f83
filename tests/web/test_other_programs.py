"""The pages beside other programs: OBS, whatever else sets cookies, and a container."""

from dataclasses import replace

from playwright.async_api import expect

from tests.support.browser import HOST, OBS, from_afar
from tests.support.table_page import button, overlay_link

# OBS adds its Custom CSS in this way, once the page has loaded.
ADD_CSS = """css => {
    const style = document.createElement("style");
    style.append(css);
    document.head.append(style);
}"""


async def test_custom_css_restyles_the_overlay_and_no_other_page(browser, server):
    browser.tolerate("fonts.test|inline style")
    made = await server.create("ring-road")
    page = await browser.blank(OBS)
    await page.route(
        "https://fonts.test/*",
        lambda route: route.fulfill(body="body { word-spacing: 3px }", content_type="text/css"),
    )
    css = '@import "https://fonts.test/a.css"; body { background-color: rgb(0, 255, 0) }'
    body = page.locator("body")
    await page.goto(from_afar(overlay_link(made)))
    await expect(page.locator(".status")).to_be_visible()
    await page.evaluate(ADD_CSS, css)
    await expect(body).to_have_css("background-color", "rgb(0, 255, 0)")
    await expect(body).to_have_css("word-spacing", "3px")
    for link in (*made.links.values(), server.url):
        await page.goto(from_afar(link))
        await page.evaluate(ADD_CSS, css)
        assert await page.evaluate("document.querySelector('style').sheet") is None


async def test_a_gm_with_9_kb_of_cookies_connects_and_reads_the_servers_advice(browser, server):
    server.node.addresses = replace(
        server.node.addresses, public="http://localhost", advice="Set `THIS` first."
    )
    made = await server.create("ring-road")
    page = await browser.blank()
    await page.context.add_cookies(
        [{"name": name, "value": "x" * 3000, "domain": HOST, "path": "/"} for name in "abc"]
    )
    await page.goto(from_afar(server.link(made.links["gm"])))
    await button(page, "Invite").click()
    warning = page.get_by_role("dialog").locator(".rule")
    await expect(warning).to_have_text("Only this computer can open these links. Set THIS first.")
    await expect(warning.locator("code")).to_have_text("THIS")
