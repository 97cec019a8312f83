import pytest

from getaway_events.stores.sqlite import SqliteStore
from tests.support.play import LoadedDice
from tests.support.servers import serving
from tests.support.tables import Clock, seated


@pytest.fixture
async def store(tmp_path):
    store = await SqliteStore.open(tmp_path / "data")
    yield store
    await store.close()


@pytest.fixture
async def server(store):
    """Its `dice` can be loaded, and its `clock` stands still until a test moves it."""
    dice, clock = LoadedDice(0), Clock()
    async with serving(store, randomness=dice, clock=clock) as served:
        served.dice, served.clock = dice.faces, clock
        yield served


@pytest.fixture
async def table(server):
    """Chimney Row at seq 4, on the turn of the Burglar, whom Ana plays. The Sweep is hidden."""
    async with seated(server, "chimney-row") as table:
        await table.gm.act("start")
        await table.drain()
        yield table
