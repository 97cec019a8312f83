"""Posts an encounter's public journal to a Discord channel, through the channel's webhook."""
