"""Writing LLVM's assembly language, one named value at a time."""

from collections.abc import Iterable

from lifecomb.engine.circuits import Op


class Code:
    """The body of one function that works on vectors of `lanes` integers of `bits` bits."""

    def __init__(self, lanes: int, bits: int) -> None:
        self.lanes = lanes
        self.lane = f"i{bits}"
        self.vector = f"<{lanes} x i{bits}>"
        self._lines: list[str] = []

    def line(self, text: str) -> None:
        self._lines.append(text)

    def value(self, instruction: str) -> str:
        name = f"%v{len(self._lines)}"
        self.line(f"{name} = {instruction}")
        return name

    def constant(self, lanes: int | Iterable[int]) -> str:
        numbers = [lanes] * self.lanes if isinstance(lanes, int) else lanes
        return "<" + ", ".join(f"{self.lane} {number}" for number in numbers) + ">"

    def binary(self, instruction: str, left: str, right: str) -> str:
        return self.value(f"{instruction} {self.vector} {left}, {right}")

    def gate(self, op: Op, left: str, right: str) -> str:
        if op is Op.AND_NOT:
            return self.binary("and", left, self.binary("xor", right, self.constant(-1)))
        return self.binary(op.value, left, right)

    def shuffle(self, first: str, second: str, picks: Iterable[int]) -> str:
        """Lanes picked by number from the two vectors laid end to end."""
        order = ", ".join(f"i32 {pick}" for pick in picks)
        return self.value(f"shufflevector {self.vector} {first}, {self.vector} {second}, <{self.lanes} x i32> <{order}>")

    def spread(self, scalar: str) -> str:
        first = self.value(f"insertelement {self.vector} poison, {self.lane} {scalar}, i32 0")
        return self.shuffle(first, "poison", [0] * self.lanes)

    def offset(self, pointer: str, distance: int | str) -> str:
        """The address `distance` bytes on."""
        return self.value(f"getelementptr i8, ptr {pointer}, i64 {distance}")

    def load(self, pointer: str, distance: int | str = 0) -> str:
        return self.value(f"load {self.vector}, ptr {self.offset(pointer, distance)}, align 4")

    def store(self, vector: str, pointer: str, distance: int | str = 0) -> None:
        self.line(f"store {self.vector} {vector}, ptr {self.offset(pointer, distance)}, align 4")

    def function(self, signature: str) -> str:
        return "\n".join([f"define {signature} nounwind {{", "entry:", *self._lines, "}"])
