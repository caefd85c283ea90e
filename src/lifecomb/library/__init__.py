"""Named patterns, kept as data with their credits."""

from lifecomb.library.catalogue import Entry, entries
from lifecomb.library.lookup import pattern

__all__ = ["Entry", "entries", "pattern"]
