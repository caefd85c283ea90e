"""Everything that Lifecomb raises on purpose."""


class LifeError(Exception):
    """Bad input or an impossible request. The message names the cause."""


class ParseError(LifeError):
    """Text that is not a pattern or a rule, or is ambiguous or cut short."""

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause, line, column)
        self.cause = cause
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return self.cause if self.line is None else f"line {self.line}, column {self.column}: {self.cause}"


class UnsupportedRule(LifeError):
    """A rule or grid that Lifecomb does not run."""


class LimitExceeded(LifeError):
    """The job needs more time, memory or cells than its limits allow."""


class OutOfTime(LimitExceeded):
    """The limit that was reached is the one on time, so the same job may yet be finished."""


def quoted(text: str, longest: int = 60) -> str:
    """Someone's text as it may stand in a message: short, on one line, with no control characters."""
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")
