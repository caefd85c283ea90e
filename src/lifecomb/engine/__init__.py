"""The engines that step cells, and the choice among them."""

from lifecomb.engine.choice import ENGINES, start_engine
from lifecomb.engine.contract import Engine

__all__ = ["ENGINES", "Engine", "start_engine"]
