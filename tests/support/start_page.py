"""Using the start page and prep as a GM does: by the words on them."""

import re
import tomllib

from playwright.async_api import expect

from getaway_clients import Client
from tests.support.browser import LAPTOP
from tests.support.servers import HOST_KEY


def start_page(browser, server, size=LAPTOP, **options):
    return browser.visit(f"{server.url}/#{HOST_KEY}", size, **options)


async def press(within, name):
    """The button whose name begins with these words."""
    await within.get_by_role("button", name=re.compile(rf"^{re.escape(name)}\b")).first.click()


def field(within, label):
    return within.get_by_label(label, exact=True)


async def arrival(page, server, title):
    """Waits for the GM's page, and gives a client of the same table."""
    await page.wait_for_url(re.compile("/gm/"))
    await expect(page.get_by_role("heading", name=title, level=1)).to_be_visible()
    return Client(server.link(page.url))


async def drop(page, name, content):
    carried = await page.evaluate_handle(
        """([name, bytes]) => {
            const carried = new DataTransfer();
            carried.items.add(new File([new Uint8Array(bytes)], name));
            return carried;
        }""",
        [name, list(content)],
    )
    await page.locator("main").dispatch_event("drop", {"dataTransfer": carried})


async def choose_file(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    await page.locator("input[type=file]").last.set_input_files(file)


async def saved(page):
    """What prep's file holds."""
    async with page.expect_download() as download:
        await press(page, "Save as a file")
    return tomllib.loads((await (await download.value).path()).read_text(encoding="utf-8"))
