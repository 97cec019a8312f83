"""Chooses the certificates that the websocket and the HTTP requests both trust."""

import os
import ssl
from functools import cache

import httpx


@cache
def trusted() -> ssl.SSLContext:
    """Trust the authorities that the environment names, or else certifi's and the system's.

    Python from python.org finds none on macOS, and only the system knows a home-made one.
    """
    context = httpx.create_ssl_context()
    if not (os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")):
        context.load_default_certs()
    return context
