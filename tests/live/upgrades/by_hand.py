"""An upgrade as a user checks it with plain Terraform: the oracle for `upgrade` and `bisect`.

The lab only supplies the programs. Plans are read here, so that the two share no mistake.
"""

import json
import os
import shutil
import subprocess
import tempfile
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from lab.core.stop import Stop
from lab.terraform.pins import DEFAULT_TOOL, parse_provider
from lab.toolchain import mirror
from lab.toolchain.programs import Toolchain


@dataclass(frozen=True)
class Plan:
    # (address, action, attribute). The attribute is None where there is none, as for a create.
    changes: frozenset
    # (address or None, summary)
    errors: frozenset = frozenset()
    warnings: frozenset = field(default=frozenset(), compare=False)

    def added_to(self, old):
        """What this plan has and the old one has not."""
        return Plan(
            self.changes - old.changes, self.errors - old.errors, self.warnings - old.warnings
        )

    def __bool__(self):
        return bool(self.changes or self.errors)


class ByHand:
    """A root module, with the lock file, `.terraform` and state that Terraform gives it.

    Versions are written as for the lab: "random@3.1.0". Mirrors and copies go to `scratch`.
    """

    def __init__(self, root, scratch, environment=None, tool=DEFAULT_TOOL):
        self.root, self.scratch, self.tool = Path(root), Path(scratch), tool
        self.environment = dict(environment or {})
        self.pins = {}
        self._toolchain = Toolchain(Stop(), lambda _: None)
        self._settings = os.devnull
        self.root.mkdir(parents=True, exist_ok=True)
        self.scratch.mkdir(parents=True, exist_ok=True)

    def write(self, text, name="main.tf"):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(textwrap.dedent(text), "utf-8")

    def init(self, *versions):
        """Move these providers to these versions. The others keep theirs."""
        self.pins |= {pin.name: pin for pin in map(parse_provider, versions)}
        programs = map(self._toolchain.program, self.pins.values())
        self._settings = mirror.create(self._new_folder(), programs)
        self.terraform("init", "-upgrade")

    def init_without_mirror(self, version):
        """Terraform 0.12 and older know no mirrors, and take providers from one flat folder."""
        provider, plugins = self._toolchain.program(parse_provider(version)), self._new_folder()
        (plugins / f"{provider.path.name}_v{provider.pin.version}").symlink_to(provider.path)
        self.terraform("init", f"-plugin-dir={plugins}")

    def apply(self, *arguments):
        self.terraform("apply", "-auto-approve", *arguments)

    def import_(self, address, identifier):
        self.terraform("import", address, identifier)

    def destroy(self):
        self.terraform("destroy", "-auto-approve")

    def copy(self, with_state=True):
        """A copy to throw away. It has its own state only if the backend is local."""
        root = self._new_folder() / self.root.name
        left_out = [".lab"] if with_state else [".lab", "*.tfstate", "*.tfstate.backup"]
        shutil.copytree(self.root, root, symlinks=True, ignore=shutil.ignore_patterns(*left_out))
        copy = ByHand(root, self.scratch, self.environment, self.tool)
        copy.pins, copy._settings = dict(self.pins), self._settings
        return copy

    def plan(self, *versions):
        """Plan a copy, after moving it to these versions."""
        copy = self.copy()
        if versions:
            copy.init(*versions)
        saved = copy.root.parent / "plan"
        done = copy.terraform("plan", "-json", "-lock=false", f"-out={saved}", check=False)
        messages = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        errors = _diagnostics(messages, "error")
        assert errors or done.returncode == 0, done.stdout + done.stderr
        # A plan that failed may not have been saved, or may hold a state that cannot be shown.
        shown = copy.terraform("show", "-json", saved, check=not errors).stdout or "{}"
        return Plan(_changes(json.loads(shown)), errors, _diagnostics(messages, "warning"))

    def added_by(self, *versions):
        """What a plan with these versions adds to a plan with the present ones."""
        return self.plan(*versions).added_to(self.plan())

    def snapshot(self):
        """Every file, link and folder of the root module, `.terraform` included."""
        paths = [
            Path(folder, name)
            for folder, folders, files in os.walk(self.root, followlinks=True)
            for name in folders + files
        ]
        return {
            str(path.relative_to(self.root)): (
                path.readlink() if path.is_symlink() else None,
                path.read_bytes() if path.is_file() else None,
            )
            for path in paths
        }

    def terraform(self, *arguments, check=True):
        done = subprocess.run(
            [self._toolchain.program(self.tool).path, *arguments],
            cwd=self.root,
            env={name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
            | {
                "TF_CLI_CONFIG_FILE": str(self._settings),
                "TF_INPUT": "0",
                "CHECKPOINT_DISABLE": "1",
                "AWS_EC2_METADATA_DISABLED": "true",
            }
            | self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done

    def _new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))


def _diagnostics(messages, severity):
    found = [message["diagnostic"] for message in messages if message["type"] == "diagnostic"]
    return frozenset((d.get("address"), d["summary"]) for d in found if d["severity"] == severity)


def _changes(document):
    found = set()
    for resource in document.get("resource_changes", []):
        change = resource["change"]
        action = change["actions"][0] if len(change["actions"]) == 1 else "replace"
        if action not in ("no-op", "read"):
            names = _attributes(action, change) or [None]
            found |= {(resource["address"], action, name) for name in names}
    return frozenset(found)


def _attributes(action, change):
    """Those that force a replacement, or those that an update gives another known value."""
    if action == "replace":
        return {path[0] for path in change.get("replace_paths", [])}
    if action != "update":
        return set()
    before, after, unknown = change["before"], change["after"], change["after_unknown"]
    return {
        n for n in {*before, *after} if before.get(n) != after.get(n) and unknown.get(n) is not True
    }
