import hashlib
import io
import random
import subprocess
import tarfile
from contextlib import closing

import pytest

from lab.forecast.rescue.archive import ArchiveWriter, header
from lab.forecast.rescue.hashed_file import HashedFile

MEGABYTE = 1 << 20


@pytest.mark.parametrize("seed", range(12))
def test_python_and_gnu_tar_read_back_any_mix_of_data_and_holes(tmp_path, seed):
    rng = random.Random(seed)
    parts = [
        rng.choice([bytes, rng.randbytes])(rng.choice([1, 511, 70_000, 2 * MEGABYTE]))
        for _ in range(rng.randrange(5))
    ]
    content, name = b"".join(parts), rng.choice(["plain", "深い/" * 40 + "name", "caf\udce9"])
    with (tmp_path / "a.tar").open("w+b") as file, closing(HashedFile(file)) as hashed:
        writer = ArchiveWriter(hashed, tmp_path)
        for path, data in ((name, content), ("next", b"after it")):
            (member := tarfile.TarInfo(path)).size = len(data)
            writer.add(member, iter(lambda s=io.BytesIO(data): s.read(1 << 18), b""))  # noqa: B008
        digest = writer.finish()

    with tarfile.open(tmp_path / "a.tar") as archive:
        read = {member.name: archive.extractfile(member).read() for member in archive}
    subprocess.run(["tar", "xf", "a.tar"], cwd=tmp_path, check=True, capture_output=True)

    assert digest == hashlib.sha256((tmp_path / "a.tar").read_bytes()).hexdigest()
    assert read == {name: content, "next": b"after it"}
    assert (tmp_path / name).read_bytes() == content
    assert (tmp_path / "a.tar").stat().st_size < len(
        content.replace(bytes(MEGABYTE), b"")
    ) + MEGABYTE


def test_a_sparse_file_with_over_8_gib_of_data_does_not_hide_later_members(tmp_path):
    stored, member = 9 << 30, tarfile.TarInfo("GNUSparseFile.0/file")
    member.size, sparse = 512 + stored, {"major": "1", "minor": "0", "name": "disk"}
    member.pax_headers = {
        f"GNU.sparse.{k}": v for k, v in (sparse | {"realsize": str(10 << 30)}).items()
    }
    with (tmp_path / "a.tar").open("wb") as file:
        file.write(header(member) + f"2\n0\n{stored}\n{10 << 30}\n0\n".encode().ljust(512, b"\0"))
        file.seek(stored, io.SEEK_CUR)
        file.write(header(tarfile.TarInfo("next")) + bytes(1024))

    with tarfile.open(tmp_path / "a.tar") as archive:
        assert [(one.name, one.size) for one in archive] == [("disk", 10 << 30), ("next", 0)]
    assert subprocess.check_output(["tar", "tf", tmp_path / "a.tar"]) == b"disk\nnext\n"
