import pytest

pytest.register_assert_rewrite("tests.live.restore.commands")

from tests.live.forecast.conftest import stack, tiny_image  # noqa: E402, F401
