import pytest

from tests.engines.packages import EngineError, require_major


def test_an_engine_of_the_wanted_major_version_is_accepted():
    require_major("28", "Docker version 28.5.2+dfsg4, build 1a2b3c")


def test_an_engine_of_another_major_version_is_refused_by_name():
    with pytest.raises(EngineError, match=r"Engine 28 was asked for, but .* gave .*29\.1\.0"):
        require_major("28", "Docker version 29.1.0, build 1a2b3c")
