"""Short and long chases: leads, stunts and matches."""
