"""What somebody can do on their turn, other than attack."""
