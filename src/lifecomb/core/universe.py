"""A run in progress."""

from collections.abc import Callable
from functools import partial

from lifecomb.cells import EMPTY
from lifecomb.core.pattern import Pattern
from lifecomb.core.run import advance
from lifecomb.engine import start_engine
from lifecomb.errors import LifeError
from lifecomb.limits import Budget, Limits, Progress, amount
from lifecomb.rules import Rule


class Universe:
    """A pattern loaded into an engine. Unlike `Pattern.after`, it carries on from where it stopped.

    `engine` is "auto", "reference", "numpy", "dense", "tiles" or "hashlife". `threads` speeds up big
    bounded boards. `limits` applies to loading and to each `advance` that brings none of its own.
    """

    def __init__(
        self, pattern: Pattern, engine: str = "auto", threads: int = 1, *, limits: Limits | None = None
    ) -> None:
        if not isinstance(pattern, Pattern):
            raise TypeError(f"a Universe needs a Pattern, not {type(pattern).__name__}; see lifecomb.pattern()")
        if threads < 1:
            raise LifeError(f"the number of threads must be 1 or more, not {threads}")
        self._limits = limits
        self._options = (engine, threads)
        self._engine = start_engine(engine, pattern._store, pattern.rule, threads, Budget(limits))
        self._blank = pattern._with(EMPTY)

    @property
    def rule(self) -> Rule:
        return self._blank.rule

    @property
    def generation(self) -> int:
        return self._blank.generation + self._engine.elapsed

    @property
    def population(self) -> int:
        return self._engine.population

    def advance(self, generations: int = 1, *, limits: Limits | None = None, progress: Progress | None = None) -> None:
        """Run on. After Ctrl-C or LimitExceeded the universe is whole, at the generation it reached."""
        advance(self._engine, generations, Budget(limits or self._limits, progress))

    def snapshot(self) -> Pattern:
        """The cells as they are now. Running on does not change it."""
        return self._blank._with(self._engine.snapshot(), self.generation)

    def __reduce__(self) -> tuple[Callable[..., "Universe"], tuple[Pattern, str, int]]:
        # Compiled engines hold the addresses of their arrays, so a copy must load its own.
        return partial(Universe, limits=self._limits), (self.snapshot(), *self._options)

    def __repr__(self) -> str:
        return f"<Universe at generation {amount(self.generation)}: {amount(self.population)} cells, {self.rule}>"
