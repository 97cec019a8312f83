"""The websocket and the HTTP requests trust the same certificates."""

import ssl

import certifi
import pytest

from getaway_clients import Client, GetawayError
from getaway_clients.certificates import trusted
from tests.support.redis_servers import secured
from tests.support.relay import Relay


@pytest.fixture
async def https(links, enter, tmp_path, monkeypatch):
    """The GM's link behind TLS, and the file of its certificate, which nobody trusts yet."""
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    files = secured(tmp_path, "")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(files["tls-cert-file"], files["tls-key-file"])
    trusted.cache_clear()
    yield (await enter(Relay(links["gm"], tls))).link, str(files["tls-cert-file"])
    trusted.cache_clear()


@pytest.mark.parametrize("truster", ["certifi", "the system", "SSL_CERT_FILE"])
async def test_a_trusted_certificate_serves_both(https, monkeypatch, truster):
    link, certificate = https
    if truster == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: certificate)
    elif truster == "the system":
        monkeypatch.setattr(
            ssl.SSLContext,
            "load_default_certs",
            lambda context, *_: context.load_verify_locations(certificate),
        )
    else:
        monkeypatch.setenv(truster, certificate)
    async with Client(link) as gm:
        assert (await gm.invites()).links


async def test_an_unknown_certificate_serves_neither(https):
    gm = Client(https[0])
    for call in (gm.join, gm.invites):
        with pytest.raises(GetawayError, match="certificate verify failed"):
            await call()
