"""Reading the files of Mirek's Cellebration, .mcl: fields such as `#RULE 23/3`, and runs on lines that start `#L`."""

import re

from lifecomb.errors import UnsupportedRule, quoted
from lifecomb.formats import rle_body
from lifecomb.formats.contents import Contents
from lifecomb.formats.source import Line, Source

_HEADER = re.compile(r"\s*+#MCell\b", re.IGNORECASE)
_FIELD = re.compile(r"#([A-Za-z]*+) *+")
_BOARD = re.compile(r"(\d{1,10}) *+x *+(\d{1,10})", re.ASCII | re.IGNORECASE)
# The rules of its other games can look like these and mean something else.
_GAMES = ("life", "generations", "larger than life")


def recognises(source: Source) -> bool:
    return _HEADER.match(source.text) is not None


def read(source: Source) -> Contents:
    source.check_length()
    contents, fields, runs, length = Contents(source), dict[str, Line](), [], 0
    for line in source.filled_lines():
        if (found := _FIELD.match(line.text)) is None:
            raise source.error(line.start, f"{quoted(line.text)} does not start with #, as MCell's lines do")
        key, value = found[1].upper(), Line(line.start + found.end(), line.text[found.end() :])
        if key == "L":
            # The runs keep their places in the text, so that an error can point at them.
            runs.append(" " * (value.start - length) + value.text)
            length = value.start + len(value.text)
        elif key == "D":
            contents.take_comment(value.text, value.start)
        else:
            fields[key] = value
    if not runs or runs[-1][-1:].isdigit():
        raise source.error(len(source.text.rstrip()), "the MCell file is cut short, before or within its #L lines")
    game, rule = fields.get("GAME", Line(0, "Life")).text, fields.get("RULE", Line(0, "23/3"))
    if game.lower() not in _GAMES and not source.override:
        raise UnsupportedRule(f"the file is for MCell's game {quoted(game)}, which is not supported")
    contents.stated = source.rule(rule.text + _grid_suffix(source, fields), rule.start)
    contents.cells = rle_body.decode(contents, "".join(runs), 0).cells
    return contents


def _grid_suffix(source: Source, fields: dict[str, Line]) -> str:
    if "BOARD" not in fields:
        return ""
    if (size := _BOARD.fullmatch(fields["BOARD"].text)) is None:
        raise source.error(fields["BOARD"].start, "the board is not a width and a height, such as 160x120")
    return f":{'T' if fields.get('WRAP', Line(0, '0')).text == '1' else 'P'}{size[1]},{size[2]}"
