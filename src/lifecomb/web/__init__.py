"""The web site, on Django."""
