"""The save and the restore, as a user types them around a real apply."""

import json
import tarfile
from dataclasses import dataclass

# Without this, `docker stop` waits ten seconds for a program that ignores SIGTERM as process 1.
QUICK_STOP = 'stop_signal = "SIGKILL"\n'


@dataclass
class Restored:
    code: int
    screen: str
    document: dict

    def __repr__(self):
        return f"exit code {self.code}:\n{self.screen}"

    @property
    def host(self):
        (only,) = (host for host in self.document["hosts"] if host["counts"])
        return only

    @property
    def outcomes(self):
        return {path["path"]: path["outcome"] for path in self.host["paths"]}


def save(stack, *options, **variables):
    stack.set(**(variables or {"rev": 2}))
    stack.plan()
    forecast = stack.forecast("--plan", "saved.plan", "--save", "rescue", *options)
    assert forecast.code in (0, 1), forecast


def save_and_apply(stack, *options, **variables):
    save(stack, *options, **variables)
    stack.apply("../saved.plan")


def restore(stack, *options, env=None):
    result = stack.project.ask("restore", "rescue", *options, env=env)
    print(result.out, result.err)
    return Restored(result.code, result.out + result.err, result.document)


def copied(stack, copy, name):
    with tarfile.open(stack.folder / copy) as archive:
        return archive.extractfile(name).read().decode()


def journal(stack):
    file = stack.folder / "rescue/restored/journal.json"
    return json.loads(file.read_text())["restores"][0] if file.exists() else {}
