import os
import shutil
import tempfile
from pathlib import Path

import django
from hypothesis import HealthCheck, settings

# Set before anything reads them, so that no test touches the user's own data or cache.
SCRATCH = Path(tempfile.mkdtemp(prefix="lifecomb-tests-"))
os.environ["LIFECOMB_CACHE_DIR"] = str(SCRATCH / "cache")
os.environ["LIFECOMB_DATA_DIR"] = str(SCRATCH / "data")
os.environ["DJANGO_SETTINGS_MODULE"] = "lifecomb.web.settings"
django.setup()

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=2000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


def pytest_unconfigure():
    shutil.rmtree(SCRATCH, ignore_errors=True)
