"""The rule compiler: from a law to the few logic gates that step many cells at once."""

from lifecomb.engine.circuits.circuit import Circuit, Op
from lifecomb.engine.circuits.compiler import circuit_for

__all__ = ["Circuit", "Op", "circuit_for"]
