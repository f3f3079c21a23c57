"""A volume that survives costs little to forecast, however large it is."""

import pytest

from tests.live.forecast.engine_proxy import asks, engine_proxy
from tests.live.forecast.stack import container, mounted_at, upload, volume

SEEDED = volume() + container(body=mounted_at("/data") + upload("/data/app.conf", "as uploaded"))


def in_the_volume(forecast):
    return {path: fate for path, fate in forecast.fates().items() if path.startswith("/data")}


@pytest.mark.parametrize(
    "fill",
    ["head -c 20000000 /dev/urandom > table", "seq 2100 | xargs touch"],
    ids=["many bytes", "many paths"],
)
def test_a_large_volume_is_one_row_but_an_overwritten_file_in_it_is_still_named(stack, fill):
    stack.create(SEEDED)
    stack.sh(f"cd /data; echo edited > app.conf; {fill}")
    stack.set(rev=2)

    forecast = stack.forecast()
    stack.apply()

    assert stack.read("/data/app.conf") == "as uploaded"
    assert forecast.code == 1
    assert in_the_volume(forecast) == {"/data": "kept", "/data/app.conf": "differs"}


def test_a_small_volume_is_listed_path_by_path(stack):
    stack.create(SEEDED)
    stack.sh("cd /data; echo edited > app.conf; seq 100 | xargs touch")
    stack.set(rev=2)

    fates = in_the_volume(stack.forecast())

    fates.pop("/data", None)
    assert fates == {"/data/app.conf": "differs"} | {f"/data/{n}": "kept" for n in range(1, 101)}


def test_mounts_are_not_read_through_the_users_container(stack):
    """While Docker streams an archive of a container, `docker exec` on that container waits."""
    (stack.folder / "disk").mkdir()
    bound = 'volumes {\n  host_path = abspath("../disk")\n  container_path = "/data-bound"\n}\n'
    anonymous = 'volumes { container_path = "/data-anonymous" }\n'
    stack.create(volume() + container(body=mounted_at("/data") + bound + anonymous))
    stack.sh("echo mine | tee /data/note /data-bound/note /data-anonymous/note")
    stack.plan("-var=rev=2")
    app, urls = stack.container(), []

    with engine_proxy(urls.append) as env:
        forecast = stack.forecast("--plan", "plan.json", "--save", "rescue", env=env)

    fates = [forecast.fates()[f"/data{kind}/note"] for kind in ("", "-bound", "-anonymous")]
    assert fates == ["kept", "kept", "lost"]
    assert any(asks(url, app, "json") for url in urls)
    assert [url for url in urls if asks(url, app, "archive") and "path=/data" in url] == []
