"""The names that people give to rules."""

import re

# David Ballinger's rule of 1999, times ten: adjacent cells weigh 10 and the points of the star 3.
HEXLIFE = "R2,C0,S20-33,B23-29,NW0003000000030A0A0300000A000A0000030A0A030000000300H"

NAMED_RULES = {
    "Life": "B3/S23",
    "HexLife": HEXLIFE,
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "Assimilation": "B345/S4567",
    "Bacteria": "B34/S456",
    "Coagulations": "B378/S235678",
    "Coral": "B3/S45678",
    "Day & Night": "B3678/S34678",
    "Diamoeba": "B35678/S5678",
    "DotLife": "B3/S023",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Flock": "B3/S12",
    "Fredkin": "B1357/S02468",
    "Gnarl": "B1/S1",
    "HighLife": "B36/S23",
    "HoneyLife": "B38/S238",
    "Just Friends": "B2-a/S12",
    "Life without Death": "B3/S012345678",
    "Live Free or Die": "B2/S0",
    "LongLife": "B345/S5",
    "LowDeath": "B368/S238",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Morley": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Pseudo Life": "B357/S238",
    "Replicator": "B1357/S1357",
    "Seeds": "B2/S",
    "Serviettes": "B234/S",
    "Stains": "B3678/S235678",
    "tlife": "B3/S2-i34q",
    "Vote": "B5678/S45678",
    "Walled Cities": "B45678/S2345",
}

_OTHER_NAMES = {
    "Conway": "Life",
    "Conway's Life": "Life",
    "Conway's Game of Life": "Life",
    "Game of Life": "Life",
    "DayNight": "Day & Night",
    "LwoD": "Life without Death",
    "Move": "Morley",
    "Persian Rug": "Serviettes",
}


def name_key(name: str) -> str:
    """What is left of a name without its letter case, spacing and punctuation."""
    return re.sub(r"[\s'’_.-]", "", name.casefold().replace("&", "and"))


_NOTATIONS = {name_key(name): notation for name, notation in NAMED_RULES.items()} | {
    name_key(other): NAMED_RULES[name] for other, name in _OTHER_NAMES.items()
}


def notation_for(name: str) -> str | None:
    return _NOTATIONS.get(name_key(name))


def name_for(notation: str) -> str | None:
    return next((name for name, known in NAMED_RULES.items() if known == notation), None)
