import pytest
from hypothesis import settings

from tests.driver import REPOSITORY, project_in

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SUITES = ("quick", "thorough", "browser", "faults", "environment", "newer_engine", "podman")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test is in exactly one suite. Unit tests are quick, and unmarked live tests slow."""
    for item in items:
        if not any(map(item.get_closest_marker, SUITES)):
            is_unit = item.path.is_relative_to(REPOSITORY / "tests/unit")
            item.add_marker("quick" if is_unit else "slow")


@pytest.fixture
def project(tmp_path):
    with project_in(tmp_path) as made:
        yield made
