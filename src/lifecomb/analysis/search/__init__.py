"""Censuses: running many soups, and counting what they leave."""
