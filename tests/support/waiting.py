import asyncio
from uuid import uuid4

TIMEOUT = 60


async def until(condition, seconds=TIMEOUT):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


async def in_step(speaker, *others):
    """Everybody hears a chat line, and with it all that came before. Each has their own seqs."""
    await speaker.chat(remark := uuid4().hex)
    for client in others:
        await client.wait_for(lambda c=client: remark in [x.text for x in c.journal], TIMEOUT)
