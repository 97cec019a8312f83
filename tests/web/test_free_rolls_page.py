from playwright.async_api import expect

from tests.support.table_page import phone


async def test_trial_31_the_results_of_one_message_show_together(browser, server):
    page = await phone(browser, await server.create("ring-road"), "Ana", "Courier")
    comment = "<b>Shooting</b>"
    for text in (f"!3s6 {comment}", "/r 4xe8"):
        await page.locator("input[name=chat]").fill(text)
        await page.keyboard.press("Enter")
    burst, extras = page.locator(".entry.of-chat").first, page.locator(".entry.of-chat").nth(1)
    await expect(extras.locator(".dice")).to_have_count(4)
    await expect(burst.locator(".dice")).to_have_count(3)
    await expect(burst.locator(".wild")).to_have_count(1)
    await expect(burst.locator(".speaker:visible")).to_have_text(["Ana"])
    await expect(burst.locator("q")).to_have_text(comment)
