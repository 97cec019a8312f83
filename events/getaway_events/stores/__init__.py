"""The storage backends for logs. Each implements the `Store` protocol of `getaway_events.log`."""
