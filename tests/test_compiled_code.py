"""Compiled code: what gets imported, the cache, other processors, and staying within its arrays."""

import ctypes
import os
import platform
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import lifecomb as life
from lifecomb.engine.native import disk_cache, loader
from tests.support import python

PLAIN_PROCESSOR = "x86-64" if platform.machine().lower() in ("x86_64", "amd64") else "generic"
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


def trials(*ways, **environment):
    return python("-m", "tests.native_trials", *ways, cwd=Path(__file__).parent.parent, **environment)


def test_a_small_job_imports_nothing_heavy():
    code = (
        "import sys, lifecomb.cli, lifecomb as life\n"
        "life.pattern('glider').after(100), life.pattern('glider', rule='HexLife:T20,20').after(50)\n"
        "print([name for name in ('numba', 'llvmlite', 'django', 'PIL', 'rich') if name in sys.modules])"
    )
    assert python("-c", code).stdout == "[]\n"


def test_a_second_process_starts_from_the_cache_without_numba(populations):
    python("-c", JOB)
    assert python("-c", JOB).stdout == f"{populations} False\n"


def loaded(name="answer"):
    """What a tiny piece of code gives when it is loaded and called, and whether it had to be built."""
    built = []
    code = loader.load(name, lambda: built.append(name) or "define i32 @answer() { ret i32 42 }")
    return ctypes.CFUNCTYPE(ctypes.c_int32)(code.address("answer"))(), bool(built)


@pytest.fixture
def entry(tmp_path, monkeypatch):
    """The one file of a new cache."""
    monkeypatch.setenv("LIFECOMB_CACHE_DIR", str(tmp_path))
    assert [loaded(), loaded()] == [(42, True), (42, False)]
    (file,) = tmp_path.iterdir()
    return file


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: data.replace(b"answer", b"beware")],
    ids=["emptied", "cut short", "altered"],
)
def test_a_damaged_cache_is_mended(entry, damage):
    entry.write_bytes(damage(entry.read_bytes()))
    assert [loaded(), loaded()] == [(42, True), (42, False)]


def test_an_entry_that_cannot_be_read_or_replaced_costs_only_time(entry):
    entry.unlink()
    entry.mkdir()
    assert [loaded(), loaded()] == [(42, True), (42, True)]


def test_a_read_only_cache_is_used_as_far_as_it_goes(entry, monkeypatch):
    def refusing(path):
        raise PermissionError(path)

    # A file's mode would not stop root.
    monkeypatch.setattr(disk_cache, "replacing", refusing)
    assert [loaded(), loaded("other"), loaded("other")] == [(42, False), (42, True), (42, True)]


def test_a_shared_cache_gives_no_computer_the_code_of_another(entry, monkeypatch):
    with monkeypatch.context() as other_computer:
        other_computer.setattr(loader, "_processor", lambda: (PLAIN_PROCESSOR, "+an-unusual-feature"))
        elsewhere = loader._circumstances.__wrapped__()
    assert elsewhere != loader._circumstances()


def test_those_who_share_a_cache_never_see_half_an_entry(entry):
    versions = [bytes([number]) * 100_000 for number in range(4)]

    def use(number):
        disk_cache.keep("key", versions[number % 4])
        return disk_cache.fetch("key")

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(use, range(40))) <= set(versions)
    assert len(list(entry.parent.iterdir())) == 2


def test_all_code_is_right_on_a_plain_processor_compiles_for_arm_and_needs_no_cache(tmp_path):
    (tmp_path / "file").touch()
    nowhere = str(tmp_path / "file" / "cache")
    result = trials("arm", LIFECOMB_CPU=PLAIN_PROCESSOR, LIFECOMB_CACHE_DIR=nowhere)
    assert result.returncode == 0, result.stderr
    drivers = {file.stem for file in Path(loader.__file__).parent.glob("*_loop.py")}
    assert set(result.stdout.splitlines()) >= {*drivers, "dense 4", "dense 8", "open tile", "walled tile", "leaf"}


@pytest.mark.skipif(os.name != "posix", reason="mprotect")
def test_no_code_touches_memory_outside_its_arrays():
    result = trials("after", "before")
    assert result.returncode == 0, result.stderr
    assert -trials("short").returncode in (signal.SIGSEGV, signal.SIGBUS)


def test_without_a_compiler_numpy_does_the_job_with_one_notice():
    code = (
        "import sys; sys.modules.update(numba=None, llvmlite=None); import lifecomb as life\n"
        "print(life.pattern('diehard').after(10**6).population, life.pattern('glider').after(3000).population)"
    )
    result = python("-W", "always", "-c", code)
    assert result.stdout == "0 5\n"
    assert result.stderr.count("LifeNotice: Numba and llvmlite are not installed") == 1


def test_the_first_compile_minds_neither_the_users_settings_nor_a_lost_working_folder(tmp_path):
    (tmp_path / "gone").mkdir()
    (tmp_path / "sitecustomize.py").write_text("print('Welcome', flush=True)")
    code = (
        "import os, sys, lifecomb as life\n"
        "os.name == 'posix' and os.rmdir(os.getcwd())\n"
        "universe = life.Universe(life.pattern('glider', 'Life:T9,9'), 'dense')\n"
        "universe.advance(9)\n"
        "print(universe.population, 'numba' in sys.modules)"
    )
    settings = {"LIFECOMB_CACHE_DIR": str(tmp_path), "NUMBA_DISABLE_JIT": "1", "PYTHONPATH": str(tmp_path)}
    result = python("-c", code, cwd=tmp_path / "gone", **settings)
    assert result.stdout == "Welcome\n5 False\n", result.stderr
