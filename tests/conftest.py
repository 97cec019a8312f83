from pathlib import Path

import pytest

from getaway_rules import rulesets
from tests.support.redis_servers import RedisServer

# The manual's own ruleset plays as if its folder had been copied in beside the others.
rulesets.__path__.append(str(Path(__file__).parents[1] / "docs" / "rulesets"))


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    """A durable Redis that many tests share. A test that breaks Redis starts its own."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server.url
