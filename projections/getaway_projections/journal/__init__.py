"""The log in plain sentences, built when it is asked for and filtered for its reader."""
