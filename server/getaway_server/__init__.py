"""The web server, its rooms and the `getaway` command."""
