"""Pattern files: read in any format, by content, and written in the one that the name asks for."""

from lifecomb.formats.reading import parse, read, read_stream
from lifecomb.formats.writing import FORMATS, format_for, write, write_stream

__all__ = ["FORMATS", "format_for", "parse", "read", "read_stream", "write", "write_stream"]
