"""The subcommands of `getaway`. Each loads what is slow to import only once it runs."""
