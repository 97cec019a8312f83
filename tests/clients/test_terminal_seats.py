"""A GM in the terminal answers requests for seats."""

from getaway_clients import Client
from getaway_events.wire.http import SeatRequest
from tests.clients.test_terminal import terminal


async def test_the_gm_sees_a_request_with_its_number_and_grants_it(server, enter):
    links = (await server.create("harbour-road")).links
    await enter(Client(links["player"], "Ana"))
    visitor, request = Client(links["player"]), SeatRequest("s1", "k" * 20)
    code = (await visitor.request_seat(request)).code
    async with terminal(await enter(Client(links["gm"]))) as gm:
        await gm.shows(f"Somebody asks for Ana's seat, with the number {code}")
        await gm.press("a")
        await gm.shows("Grant: ", "Refuse: ")
        await gm.press("enter")
        await gm.shows("Ana is back", without=["asks for"])
    assert (await visitor.request_seat(request)).state == "granted"
