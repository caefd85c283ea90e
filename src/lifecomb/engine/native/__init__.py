"""Compiled code, made on the user's machine for the user's processor.

A kernel steps one rule, and LLVM builds it from the rule's circuit in a fraction of a second. A
driver is the loop around any kernel; Numba takes seconds to build one, but only once. Both are
cached as object code, and a later process needs just llvmlite to load them. Nothing heavy is
imported until it is needed.
"""

import importlib
import importlib.util
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from lifecomb.engine.circuits import circuit_for
from lifecomb.notices import inform, notify
from lifecomb.rules import Law, Rule

if TYPE_CHECKING:
    from lifecomb.engine.native.loader import MachineCode


class Kernel(NamedTuple):
    address: int
    code: "MachineCode"
    """Held so that the address stays good."""


class DenseDriver(NamedTuple):
    run: Callable[..., None]


class TileDriver(NamedTuple):
    link_all: Callable[..., None]
    run: Callable[..., None]


_kernels: dict[tuple[str, Law], Kernel] = {}
_MOST_KERNELS = 256


@cache
def available() -> bool:
    """Whether there is a compiler. If not, the first to ask passes on a notice."""
    found = all(importlib.util.find_spec(name) for name in ("llvmlite", "numba"))
    if not found:
        notify("Numba and llvmlite are not installed, so long runs use NumPy, which is slower.")
    return found


def has_kernel(rule: Rule) -> bool:
    """Whether this process has already paid for compiling the rule."""
    return any((kind, rule.law) in _kernels for kind in ("dense", "open tile", "walled tile"))


def dense_kernel(rule: Rule) -> Kernel:
    def emit() -> str:
        from lifecomb.engine.native import dense_emitter, loader

        return dense_emitter.emit(circuit_for(rule), loader.vector_words())

    return _kernel("dense", rule.law, emit)


def tile_kernel(rule: Rule, *, walled: bool) -> Kernel:
    def emit() -> str:
        from lifecomb.engine.native import tile_emitter

        return tile_emitter.emit(circuit_for(rule), walled=walled)

    return _kernel("walled tile" if walled else "open tile", rule.law, emit)


def _kernel(kind: str, law: Law, emit: Callable[[], str]) -> Kernel:
    kernel = _kernels.get((kind, law))
    if kernel is None:
        from lifecomb.engine.native import loader

        code = loader.load(f"{kind} {law}", emit)
        if len(_kernels) >= _MOST_KERNELS:
            _kernels.clear()
        kernel = _kernels[kind, law] = Kernel(code.address("kernel"), code)
    return kernel


@cache
def dense_driver() -> DenseDriver:
    return DenseDriver(*map(_driver("dense_loop").function, DenseDriver._fields))


@cache
def tile_driver() -> TileDriver:
    return TileDriver(*map(_driver("tile_loop").function, TileDriver._fields))


def _driver(name: str) -> "MachineCode":
    from lifecomb.engine.native import loader

    def build() -> Any:
        inform("Compiling the engine for this computer. It takes a few seconds, this once.")
        from lifecomb.engine.native.numba_tools import to_module

        return to_module(importlib.import_module(f"{__name__}.{name}").EXPORTS)

    return loader.load(name, build)
