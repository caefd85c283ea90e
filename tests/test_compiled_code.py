"""What only a fresh process can show: what gets imported, the cache, and other processors."""

import os
import platform
import shutil
from pathlib import Path

import pytest

import lifecomb as life
from tests.support import python

JOB = """
import sys, lifecomb as life
plane, torus = life.pattern("acorn").after(5206), life.pattern("acorn", rule="Life:T300,300").after(5000)
print(plane.population, torus.population, "numba" in sys.modules)
"""


@pytest.fixture(scope="module")
def populations():
    torus = life.Universe(life.pattern("acorn", rule="Life:T300,300"), "numpy")
    torus.advance(5000)
    return f"633 {torus.population}"


@pytest.fixture
def warm_cache(tmp_path):
    python("-c", JOB)
    return shutil.copytree(os.environ["LIFECOMB_CACHE_DIR"], tmp_path / "cache", ignore=shutil.ignore_patterns(".*"))


def test_a_small_job_imports_nothing_heavy():
    code = (
        "import sys, lifecomb.cli, lifecomb as life\n"
        "life.pattern('glider').after(100), life.pattern('glider', rule='HexLife:T20,20').after(50)\n"
        "print([name for name in ('numba', 'llvmlite', 'django', 'PIL', 'rich') if name in sys.modules])"
    )
    assert python("-c", code).stdout == "[]\n"


def test_a_second_process_starts_from_the_cache_without_numba(warm_cache, populations):
    assert python("-c", JOB, LIFECOMB_CACHE_DIR=str(warm_cache)).stdout == f"{populations} False\n"


def test_a_damaged_cache_costs_only_time(warm_cache, populations):
    for file in Path(warm_cache).iterdir():
        file.write_bytes(file.read_bytes()[:-200] + bytes(200))
    assert python("-c", JOB, LIFECOMB_CACHE_DIR=str(warm_cache)).stdout == f"{populations} True\n"


def test_code_for_a_plain_processor_is_right_and_needs_no_cache(tmp_path, populations):
    (tmp_path / "file").touch()
    plain = "x86-64" if platform.machine().lower() in ("x86_64", "amd64") else "generic"
    result = python("-c", JOB, LIFECOMB_CPU=plain, LIFECOMB_CACHE_DIR=str(tmp_path / "file" / "cache"))
    assert result.stdout == f"{populations} True\n"


def test_without_a_compiler_numpy_does_the_job_with_one_notice(populations):
    result = python("-W", "always", "-c", "import sys; sys.modules.update(numba=None, llvmlite=None)" + JOB)
    assert result.stdout.startswith(populations)
    assert result.stderr.count("LifeNotice: Numba and llvmlite are not installed") == 1
