"""The places where logs can live. Each one keeps the contract in `getaway_events.log`."""
