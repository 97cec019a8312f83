"""Gives the server an address on the internet, through a quick tunnel of `cloudflared`."""
