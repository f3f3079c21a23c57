from tests.live.forecast.conftest import stack, tiny_image  # noqa: F401
