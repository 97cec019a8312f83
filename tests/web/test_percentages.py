"""The page and the terminal write a chance in the same way."""

from getaway_clients.terminal.wording import percent

CASES = {
    0: "0%",
    0.002: "<1%",
    0.007: "<1%",
    0.01: "1%",
    0.125: "13%",
    0.375: "38%",
    0.625: "63%",
    0.8125: "81%",
    0.99: "99%",
    0.993: ">99%",
    0.998: ">99%",
    1: "100%",
}
ON_THE_PAGE = """async (chances) => chances.map((await import("/static/ui/words.js")).percent)"""


def test_the_terminal_writes_each_case():
    assert {chance: percent(chance) for chance in CASES} == CASES


async def test_the_page_writes_each_case(browser, server):
    page = await browser.visit(server.host().link)
    assert await page.evaluate(ON_THE_PAGE, list(CASES)) == list(CASES.values())
