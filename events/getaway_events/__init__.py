"""What Getaway stores and sends: events, commits, the log, and the wire types."""
