"""URLs, logins and TLS, and the servers that Getaway will not start on."""

import pytest

from getaway_events.log import StoreAwayError, UnsafeStoreError
from getaway_events.stores.redis.address import parse_url
from tests.support.logs import Alarm, entries, head_at
from tests.support.redis_servers import Cluster, RedisServer, SentinelSet, free_port, secured

# The rights that docs/stores.md asks for.
ACL = "getaway on >p@ss/w#rd ~getaway:* &getaway:* +@all -@dangerous +info +config|get"


@pytest.mark.parametrize(
    ("url", "mode", "endpoints"),
    [
        ("redis://cache", "standalone", "cache:6379"),
        (" REDIS://[::1]:7000/2\r\n", "standalone", "::1:7000"),
        ("valkeys://cache/", "standalone", "cache:6379"),
        ("unix:///run/redis.sock", "standalone", "/run/redis.sock"),
        ("redis+sentinel://:pw@a, b:5000/main/1", "sentinel", "a:26379,b:5000"),
        ("rediss+cluster://a:7000,b:7001?ssl_ca_certs=ca.pem", "cluster", "a:7000,b:7001"),
        ("redis+cluster://a:7000,[::1]:7001,[::2]", "cluster", "a:7000,::1:7001,::2:6379"),
    ],
)
def test_reads_each_kind_of_url(url, mode, endpoints):
    address = parse_url(url)
    assert (address.mode, repr(address)) == (mode, endpoints)


def test_reads_a_password_with_any_sign_in_it():
    address = parse_url("Redis+Sentinel://me:a:b@[c]%2F@host/main/2?sentinel_password=d+e%26")
    assert address.login == {"username": "me", "password": "a:b@[c]/", "db": 2}
    assert address.sentinel_login == {"username": None, "password": "d+e&"}


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("cache:6379", "start it with redis://"),
        ("http://:hunter2@cache", "start it with redis://"),
        ("redis://:hunter2", "host or port"),
        ("redis://cache:hunter2", "host or port"),
        ("redis://user:hunter2/x@cache", "%2F"),
        ("redis://user:hunter2#x@cache", "%23"),
        ("redis://cache?hunter2", "options are: none"),
        ("redis://cache?ssl_ca_certs=ca.pem", "options are: none"),
        ("redis://cache/hunter2", "should look like redis://"),
        ("redis://a,b", "should look like redis://"),
        ("redis+sentinel://:hunter2@a,b", "/NAME"),
        ("redis+cluster://a/1", "should look like redis+cluster://"),
    ],
)
def test_a_faulty_url_gets_advice_and_is_never_quoted(url, advice):
    with pytest.raises(StoreAwayError) as refusal:
        parse_url(url)
    assert advice in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("form", ["redis://{}", "redis+sentinel://{}/main", "redis+cluster://{}"])
async def test_an_unreachable_redis_is_one_line_with_no_password(open_store, form):
    place = f"127.0.0.1:{free_port()}"
    with pytest.raises(StoreAwayError, match=rf"\A.*{place}.*\Z") as refusal:
        await open_store(form.format(f"user:hunter2@{place}"))
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"appendonly": "no", "appendfsync": "no"}, "set 'appendonly yes', 'appendfsync always',"),
        ({"appendfsync": "everysec"}, "set 'appendfsync always',"),
        ({"no-appendfsync-on-rewrite": "yes"}, "set 'no-appendfsync-on-rewrite no',"),
        ({"maxmemory-policy": "allkeys-lru"}, "set 'maxmemory-policy noeviction',"),
        ({"rename-command": 'CONFIG ""'}, "does not show its settings.*appendfsync always"),
    ],
)
async def test_refuses_a_redis_that_could_lose_a_write_unless_the_risk_is_accepted(
    open_store, tmp_path, settings, advice
):
    with RedisServer(tmp_path, settings) as server:
        with pytest.raises(UnsafeStoreError, match=f"{advice}.*--accept-data-loss"):
            await open_store(server.url)
        store = await open_store(server.url, accept_risk=True)
        assert await store.setting("key", "kept") == "kept"


async def test_accepts_eviction_that_cannot_take_a_log(open_store, tmp_path):
    with RedisServer(tmp_path, {"maxmemory-policy": "volatile-lru"}) as server:
        store = await open_store(f"{server.url}/3")
        await store.create("chase", entries(1, 1), {"gm": "token"})
        assert server.client.info("keyspace")["db3"]["expires"] == 0


async def test_logs_in_as_a_user_with_few_rights(open_store, tmp_path):
    with RedisServer(tmp_path, {"requirepass": "other", "user": ACL}) as server:
        place = f"127.0.0.1:{server.port}"
        for login in "", "getaway:hunter2@":
            with pytest.raises(StoreAwayError, match="refused the user name or password"):
                await open_store(f"redis://{login}{place}")
        await _two_nodes_play(open_store, f"redis://getaway:p%40ss%2Fw%23rd@{place}")


@pytest.mark.parametrize("kind", [RedisServer, SentinelSet, Cluster])
async def test_speaks_tls_with_a_password(open_store, tmp_path, kind):
    with kind(tmp_path, settings=secured(tmp_path, "hunter2")) as servers:
        assert servers.url.startswith("rediss")
        await _two_nodes_play(open_store, servers.url)


async def test_trusts_no_unknown_certificate(open_store, tmp_path):
    with RedisServer(tmp_path, secured(tmp_path, "hunter2")) as server:
        url = server.url.partition("?")[0]
        with pytest.raises(StoreAwayError, match="certificate verify failed"):
            await open_store(url)
        with pytest.raises(StoreAwayError, match="No such file"):
            await open_store(f"{url}?ssl_ca_certs=missing.pem")


async def test_speaks_over_a_unix_socket(open_store, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unix")
    with RedisServer(folder, {"unixsocket": folder / "socket"}):
        await _two_nodes_play(open_store, f"unix://{folder}/socket")


async def test_names_the_mistake_in_a_url_for_the_wrong_server(open_store, tmp_path):
    with SentinelSet(tmp_path, replicas=1) as servers:
        for url, advice in {
            servers.sentinels[0].url: r"start the URL with redis\+sentinel://",
            servers.replicas()[0].url: "read-only replica",
            servers.primary().url.replace("redis", "redis+cluster"): "cluster support disabled",
            f"{servers.url}-typo": "working primary for 'getaway-typo'",
        }.items():
            with pytest.raises(StoreAwayError, match=advice):
                await open_store(url)


async def _two_nodes_play(open_store, url):
    north, south, alarm = await open_store(url), await open_store(url), Alarm()
    await north.create("chase", entries(1, 1), {})
    south.watch("chase", alarm)
    await alarm.rung()
    assert await north.append("chase", head_at(1), entries(2, 2))
    await alarm.follow(south, "chase", 2)
