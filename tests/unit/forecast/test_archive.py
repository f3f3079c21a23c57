import io
import random
import subprocess
import tarfile

import pytest

from lab.forecast.rescue.archive import ArchiveWriter

MEGABYTE = 1 << 20


@pytest.mark.parametrize("seed", range(12))
def test_python_and_gnu_tar_read_back_any_mix_of_data_and_holes(tmp_path, seed):
    chance = random.Random(seed)
    parts = [
        chance.choice([bytes, chance.randbytes])(chance.choice([1, 511, 70_000, 2 * MEGABYTE]))
        for _ in range(chance.randrange(5))
    ]
    content, name = b"".join(parts), chance.choice(["plain", "深い/" * 40 + "name", "caf\udce9"])
    with (tmp_path / "a.tar").open("wb") as file:
        writer = ArchiveWriter(file, tmp_path)
        for path, data in ((name, content), ("next", b"after it")):
            (member := tarfile.TarInfo(path)).size = len(data)
            writer.add(member, iter(lambda s=io.BytesIO(data): s.read(1 << 18), b""))  # noqa: B008
        writer.finish()

    with tarfile.open(tmp_path / "a.tar") as archive:
        read = {member.name: archive.extractfile(member).read() for member in archive}
    subprocess.run(["tar", "xf", "a.tar"], cwd=tmp_path, check=True, capture_output=True)

    assert read == {name: content, "next": b"after it"}
    assert (tmp_path / name).read_bytes() == content
    assert (tmp_path / "a.tar").stat().st_size < len(
        content.replace(bytes(MEGABYTE), b"")
    ) + MEGABYTE
