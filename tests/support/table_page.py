"""Using the table's pages as their users do."""

from itertools import count

from playwright.async_api import expect

from tests.support.browser import PHONE, from_afar

_remarks = count(1)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def card(page, party):
    return page.locator(".party").filter(has=page.locator(".head").get_by_title(party, exact=True))


def overlay_link(made, parts=None):
    query = f"?parts={parts}" if parts else ""
    return made.links["spectator"].replace("/watch/", "/overlay/").replace("#", f"{query}#")


async def sit_down(page, made, name, character):
    await page.goto(from_afar(made.links["player"]))
    await page.locator("input[name=name]").fill(name)
    await page.keyboard.press("Enter")
    await page.locator(".candidate").get_by_text(character, exact=True).click()
    await expect(page.locator(".chip.player", has_text="You")).to_be_visible()
    return page


async def phone(browser, made, name, character, **options):
    return await sit_down(await browser.blank(PHONE, **options), made, name, character)


async def catch_up(gm, *pages):
    """Frames come in order, so a page that shows a new remark has drawn all before it."""
    remark = f"Remark {next(_remarks)}."
    await gm.chat(remark)
    for page in pages:
        await expect(page.locator(".journal")).to_contain_text(remark)


def waited_for(gm):
    return gm.panels.waiting[0].actor


def choice(gm, *wanted):
    """For whoever is waited for: one of the wanted actions, or else the one that does least."""
    own = [offer for offer in gm.offers if offer.kind == "play" and offer.actor == waited_for(gm)]
    return min(own, key=lambda offer: (offer.action not in wanted, not offer.passes))


async def pass_until(gm, actor):
    while waited_for(gm) != actor:
        await gm.act(choice(gm))


async def tap(page, gm, offer):
    """Takes an offer on a page, and waits until the GM's client has heard of it."""
    seq = gm.seq
    await page.locator(f'[data-offer="{offer.id}"] [data-action="{offer.action}"]').click()
    asks = any(not field.advanced for field in offer.fields)
    if offer.confirm or (asks and offer.actor and not (offer.usual or offer.passes)):
        await page.get_by_role("dialog").locator("[data-action]").click()
    await gm.wait_for_seq(seq + 1, 60)
