import pytest

from tests.support.redis_servers import RedisServer


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """A durable Redis that many tests share. A test that breaks Redis starts its own."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server.url
