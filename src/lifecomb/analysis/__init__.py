"""What patterns become: fates, objects, small starts, soups and censuses."""

from lifecomb.analysis.arrangements import starts
from lifecomb.analysis.ash import LifeObject, objects
from lifecomb.analysis.foretelling import fate
from lifecomb.analysis.search.findings import Census
from lifecomb.analysis.search.running import census
from lifecomb.analysis.soups import soup
from lifecomb.analysis.verdict import Fate

__all__ = ["Census", "Fate", "LifeObject", "census", "fate", "objects", "soup", "starts"]
