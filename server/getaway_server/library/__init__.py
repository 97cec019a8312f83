"""The host's library: characters, vehicles and scenarios, kept on the server to be copied from."""
