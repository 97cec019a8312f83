import asyncio

TIMEOUT = 60


async def until(condition, seconds=TIMEOUT):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)
