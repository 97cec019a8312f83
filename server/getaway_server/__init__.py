"""The server: rooms, access, broadcasts, the HTTP routes and the `getaway` command."""
