"""The server: rooms, access, fan-out, the HTTP routes and the `getaway` command."""
