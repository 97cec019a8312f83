"""A real Chromium or Firefox that reaches test servers the way a phone reaches a laptop.

That is plain http on a name other than localhost, where browsers withhold many of their features.
"""

import re
import shutil
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from playwright.async_api import async_playwright, expect

from tests.support import firefox

HOST = "getaway.test"
PHONE, LAPTOP, TV, OBS = (360, 740), (1366, 768), (1920, 1080), (800, 600)
AXE = Path(__file__).parents[2] / "clients" / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 30_000
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    # Each window would start a renderer for its address bar, which costs more than the page does.
    # This list replaces Playwright's own, whose features that matter here come after those two.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "HttpsUpgrades,PaintHolding,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying",
]

expect.set_options(timeout=PATIENCE_MS)


class Browser:
    def __init__(self, launched):
        self._launched = launched
        self.faults = []
        self._tolerated = []
        self._contexts = []

    def tolerate(self, pattern):
        """Chromium logs each refused request as an error, so a test that causes one names it."""
        self._tolerated.append(pattern)

    async def blank(self, size=LAPTOP, **options):
        """A page on a device of its own. `options` go to Playwright's `new_context`."""
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"viewport": viewport, "reduced_motion": "reduce"} | options
        context = await self._launched.new_context(**options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: self._note(f"uncaught: {fault.error}"))
        context.on("console", lambda line: line.type == "error" and self._note(line.text))
        context.on("request", self._check_host)
        return await context.new_page()

    async def visit(self, link, size=LAPTOP, **options):
        page = await self.blank(size, **options)
        await page.goto(from_afar(link))
        return page

    async def aclose(self):
        """Close this test's devices, and leave the browser running."""
        while self._contexts:
            await self._contexts.pop().close()

    def _check_host(self, request):
        if not re.match(rf"(blob:)?https?://{re.escape(HOST)}:|data:", request.url):
            self._note(f"a request to another host: {request.url}")

    def _note(self, fault):
        if not any(re.search(pattern, fault) for pattern in self._tolerated):
            self.faults.append(fault)


def from_afar(link):
    return re.sub(r"^http://[^:/]+", f"http://{HOST}", link)


async def _launch_chromium(playwright):
    # The shell is the same engine without the browser's own windows, at half the CPU time.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    assert program, "the browser tests need chromium on the PATH"
    return await playwright.chromium.launch(executable_path=program, args=_FLAGS)


@asynccontextmanager
async def launched_browser(name):
    launch = {"chromium": _launch_chromium, "firefox": partial(firefox.launch, host=HOST)}[name]
    async with async_playwright() as playwright:
        launched = await launch(playwright)
        try:
            yield launched
        finally:
            await launched.close()


async def barriers(page):
    """What axe finds that is serious or worse, as readable lines."""
    await page.evaluate(AXE.read_text(encoding="utf-8"))
    found = await page.evaluate("axe.run({ resultTypes: ['violations'] })")
    return [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary']}"
        for violation in found["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
