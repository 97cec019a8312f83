"""The types of the messages and HTTP bodies that a server and its clients exchange."""
