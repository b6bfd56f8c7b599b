"""Network play: the relay, its client, discovery and their commands."""
