"""Random codes that people read out and type: a saved colony's, and a class's."""

import secrets

# No vowels, so that no code is a word, and nothing that is mistaken for something else by ear or across a room.
_LETTERS = "23456789bcdfghjkmnpqrstvwxz"


def random_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))
