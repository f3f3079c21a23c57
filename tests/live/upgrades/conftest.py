import pytest

from tests.live.upgrades.by_hand import ByHand

pytest.register_assert_rewrite("tests.live.upgrades.regression")


@pytest.fixture
def user(project, tmp_path):
    """The user's root module, in the folder from which they run the lab."""
    return ByHand(project.folder / "infra", tmp_path / "by-hand")
