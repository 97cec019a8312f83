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
    await drop_files(page, {name: content})


async def drop_files(page, files):
    """`files` holds each one's bytes under its name."""
    carried = await page.evaluate_handle(
        """(files) => {
            const carried = new DataTransfer();
            for (const [name, bytes] of files)
                carried.items.add(new File([new Uint8Array(bytes)], name));
            return carried;
        }""",
        [[name, list(content)] for name, content in files.items()],
    )
    await page.locator("main").dispatch_event("drop", {"dataTransfer": carried})


async def paste(page, text):
    """Ctrl+V outside any field. A page on plain http has no clipboard that a test could fill."""
    await page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            const event = new ClipboardEvent("paste", { clipboardData, bubbles: true });
            document.activeElement.dispatchEvent(event);
        }""",
        text,
    )


async def choose_file(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    await page.locator("input[type=file]").last.set_input_files(file)


async def saved(page):
    """What prep's file holds."""
    async with page.expect_download() as download:
        await press(page, "Save as a file")
    return tomllib.loads((await (await download.value).path()).read_text(encoding="utf-8"))
