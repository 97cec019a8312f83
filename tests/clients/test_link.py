import subprocess
import sys

import pytest

from getaway_clients import Client, GetawayError
from getaway_clients.link import Link, table_link


@pytest.mark.parametrize(
    "pasted",
    [
        "http://den:8000/play/abc#secret",
        "  http://den:8000/play/abc#secret\r\n",
        "<http://den:8000/play/abc#secret>",
        "'http://den:8000/play/abc#secret'",
        "den:8000/play/abc/#secret",
        "HTTP://den:8000/play/abc?utm=chat#secret",
    ],
)
def test_a_link_is_read_however_it_was_pasted(pasted):
    assert Client(pasted).link == "http://den:8000/play/abc#secret"


def test_an_https_link_gets_a_secure_socket():
    assert Link.parse("https://den/overlay/abc?parts=track#t").socket_url == "wss://den/ws/abc"


@pytest.mark.parametrize(
    "pasted", ["", "ring road", "ftp://den/play/a#t", "http://den:port/play/a#t", "http://[::1/"]
)
def test_what_is_not_a_link_is_refused(pasted):
    with pytest.raises(GetawayError, match="not a Getaway link"):
        Client(pasted)


def test_the_hosts_link_leads_to_no_table():
    with pytest.raises(GetawayError, match="no encounter"):
        table_link("http://den:8000/#key")


async def test_a_link_cut_off_before_its_token_says_so():
    with pytest.raises(GetawayError, match="lacks its token"):
        await Client("http://127.0.0.1/play/abc").join()


async def test_a_name_that_is_too_long_says_so():
    with pytest.raises(GetawayError, match="at most 60 characters"):
        await Client("http://127.0.0.1/play/abc#t", name="x" * 61).join()


@pytest.mark.parametrize(
    ("host", "local"),
    [
        ("localhost", True),
        ("LOCALHOST.", True),
        ("127.0.0.2", True),
        ("[::1]", True),
        ("localhost.example", False),
        ("192.0.2.7", False),
    ],
)
def test_loopback_is_known_by_every_name(host, local):
    assert Link.parse(f"http://{host}:8000/").on_this_computer is local


def test_the_client_does_not_load_textual():
    check = "import sys, getaway_clients.watch; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
