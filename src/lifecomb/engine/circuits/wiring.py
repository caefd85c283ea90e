"""Laying one circuit over several rows of cells, so that a gate two rows have in common is built once."""

from collections.abc import Callable
from typing import Generic, TypeVar

from lifecomb.engine.circuits.circuit import Circuit, Op

Value = TypeVar("Value", bound=str | tuple[str, int])


class Wiring(Generic[Value]):
    """`cell(dx, row)` gives an input, and `apply` builds a gate. Neither is asked the same thing twice."""

    def __init__(
        self,
        circuit: Circuit,
        cell: Callable[[int, int], Value],
        one: Value,
        apply: Callable[[Op, Value, Value], Value],
    ) -> None:
        self._circuit = circuit
        self._cell = cell
        self._one = one
        self._apply = apply
        self._cells: dict[tuple[int, int], Value] = {}
        self._gates: dict[tuple[Op, object], Value] = {}

    def next_state(self, row: int) -> Value:
        down = -1 if self._circuit.mirrored and row % 2 else 1
        places = [(dx, row + down * dy) for dx, dy in self._circuit.inputs]
        self._cells |= {place: self._cell(*place) for place in places if place not in self._cells}
        return self._circuit.evaluate([self._cells[place] for place in places], self._one, self._gate)

    def _gate(self, op: Op, left: Value, right: Value) -> Value:
        key = (op, (left, right) if op is Op.AND_NOT else frozenset((left, right)))
        if key not in self._gates:
            self._gates[key] = self._apply(op, left, right)
        return self._gates[key]


def gates_per_cell(circuit: Circuit) -> float:
    """What one more row costs, in the middle of a tall column."""
    built: list[Op] = []

    def build(op: Op, _left: str, _right: str) -> str:
        built.append(op)
        return f"gate {len(built)}"

    wiring = Wiring(circuit, lambda dx, row: f"cell {dx} {row}", "one", build)
    sizes = []
    for row in range(8):
        wiring.next_state(row)
        sizes.append(len(built))
    return (sizes[7] - sizes[5]) / 2
