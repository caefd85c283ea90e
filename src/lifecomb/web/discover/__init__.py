"""Identify, and the Discover pages: fates, small starts and soup searches."""
