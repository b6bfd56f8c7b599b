"""The playroom: all that somebody with a browser does alone, at a relay or on the site."""
