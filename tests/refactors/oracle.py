"""Follows the lab's fixes as a user would, and lets plain Terraform say what they did."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass, field

from tests.live.upgrades.by_hand import ByHand
from tests.refactors.syntax import index

FIX_FILE = "moved.tf"
# The fixes that change addresses and leave the user's code alone.
FOLLOWED = ("moved", "state-mv")
# An id alone is not enough: that of every random_password is "none".
_IDENTIFYING = ("id", "result", "filename", "triggers", "keepers")


class Failed(Exception):
    """The lab gave no forecast, or Terraform refused its fixes."""


@dataclass(frozen=True)
class Fate:
    """Where a plan has an object, and whether it destroys it."""

    address: str
    is_destroyed: bool


@dataclass
class Verdict:
    wrong_moves: list = field(default_factory=list)
    false_proofs: list = field(default_factory=list)
    wrong_causes: list = field(default_factory=list)
    # The objects that could have been kept and were not, apart from twins.
    lost: list = field(default_factory=list)
    failures: list = field(default_factory=list)
    causes: int = 0
    fixes: int = 0
    proven: int = 0

    @property
    def faults(self):
        return [
            *(f"failure: {text}" for text in self.failures),
            *(f"wrong move: {text}" for text in self.wrong_moves),
            *(f"false proof: {text}" for text in self.false_proofs),
            *(f"not kept: {text}" for text in self.lost),
            *(f"wrong cause: {text}" for text in self.wrong_causes),
        ]


class User(ByHand):
    """The documents that it gets from the lab and from Terraform stay beside the root module."""

    @property
    def state_file(self):
        return self.root / "terraform.tfstate"

    def objects(self):
        """The address of each object of the state, by what identifies the object."""
        found = [
            (_identity(resource["type"], instance["attributes"]), _address(resource, instance))
            for resource in json.loads(self.state_file.read_text("utf-8"))["resources"]
            if resource["mode"] == "managed"
            for instance in resource["instances"]
        ]
        assert len(dict(found)) == len(found), "two objects have the same identity"
        return dict(found)

    def forecast(self, *options):
        document = self.root.parent / "forecast.json"
        outputs = ["--json", document, "--fix", self.root / FIX_FILE]
        done = self._run([sys.executable, "-m", "lab", "forecast", self.root, *outputs, *options])
        (self.root.parent / "forecast.txt").write_text(done.stdout + done.stderr, "utf-8")
        if done.returncode not in (0, 1) or "Traceback" in done.stderr:
            raise Failed(f"the forecast exits with {done.returncode}: {done.stderr[-800:]}")
        return json.loads(document.read_text("utf-8"))

    def paste(self, commands):
        programs = self._new_folder()
        (programs / "terraform").symlink_to(self._toolchain.program(self.tool).path)
        done = self._run(["sh", "-ec", commands], PATH=f"{programs}:{os.environ['PATH']}")
        if done.returncode:
            raise Failed(f"these commands fail:\n{commands}\n{done.stderr[-800:]}")

    def follow(self, forecast):
        """The file of `moved` blocks is in place already."""
        for fix in forecast["fixes"]:
            if fix["kind"] == "state-mv":
                self.paste(fix["text"])

    def rearrange(self, belongs):
        """Move all objects of the state at once, and drop those that belong nowhere."""
        state, resources = json.loads(self.state_file.read_text("utf-8")), {}
        for resource in state["resources"]:
            for instance in resource["instances"] if resource["mode"] == "managed" else ():
                if new := belongs[_address(resource, instance)]:
                    module, _, rest = new.rpartition(f"{resource['type']}.")
                    name, _, key = rest.partition("[")
                    instance.pop("index_key", None)
                    if key:
                        instance["index_key"] = json.loads(re.sub(r"([$%])\1\{", r"\1{", key[:-1]))
                    moved = resource | {"module": module[:-1], "name": name, "instances": []}
                    moved = resources.setdefault((module, resource["type"], name), moved)
                    moved["instances"].append(instance)
        state["resources"] = list(resources.values())
        self.state_file.write_text(json.dumps(state), "utf-8")

    def save_plan(self, name):
        saved = self.scratch / name
        done = self.terraform("plan", "-no-color", "-lock=false", f"-out={saved}", check=False)
        if done.returncode:
            raise Failed(f"Terraform cannot plan: {done.stderr[:800]}")
        shown = self.terraform("show", "-json", saved).stdout
        (self.root.parent / f"{name}.json").write_text(shown, "utf-8")
        return json.loads(shown)

    def fates(self, objects):
        """What a plan does to each of `objects`, by its address there."""
        return {
            objects[_identity(change["type"], change["change"]["before"])]: Fate(
                change["address"], "delete" in change["change"]["actions"]
            )
            for change in self.save_plan("plan-with-fixes")["resource_changes"]
            if change["mode"] == "managed" and change["change"]["before"]
        }

    def _run(self, command, **more):
        own = {name: text for name, text in os.environ.items() if not name.startswith("AWS_")}
        fixed = {"CHECKPOINT_DISABLE": "1", "AWS_EC2_METADATA_DISABLED": "true", "LAB_DEBUG": "1"}
        return subprocess.run(
            command,
            cwd=self.root,
            env=own | fixed | self.environment | more,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )


def _address(resource, instance):
    parts = filter(None, (resource.get("module"), resource["type"], resource["name"]))
    return ".".join(parts) + index(instance.get("index_key"))


def _identity(type_, values):
    return json.dumps([type_, *(values.get(name) for name in _IDENTIFYING)], sort_keys=True)


def right_fates(answer):
    """What a plan does after `User.rearrange`, if the answer is right."""
    return {old: Fate(new, old in answer.replaced) for old, new in answer.belongs.items() if new}


def judge(answer, forecast, fates):
    """`forecast` and `fates` may also have the objects of other cases."""
    verdict = Verdict()
    old_address = {answer.implied.get(old, old): old for old in answer.belongs}
    for old, new in answer.belongs.items():
        fate = fates[old]
        # To destroy the right object of a shift, a fix has to move it out of the way.
        is_right = fate.address == new or (new is None and fate.is_destroyed)
        is_moved = fate.address not in (old, answer.implied.get(old))
        if is_moved and (not is_right or old in answer.twins):
            right = "that is a guess" if old in answer.twins else f"it belongs at {new}"
            verdict.wrong_moves.append(f"{old} goes to {fate.address}, but {right}")
        elif old in answer.survivors - answer.twins and fate != Fate(new, False):
            what = "destroyed" if fate.is_destroyed else "taken for another"
            verdict.lost.append(f"{old} belongs at {new}, and is {what} at {fate.address}")
    for fix in forecast["fixes"]:
        kept = [old_address[address] for address in fix["keeps"] if address in old_address]
        if fix["kind"] == "for-each" and kept:
            verdict.wrong_moves += _wrong_keys(answer, fix["text"])
        if fix["kind"] in FOLLOWED and kept:
            verdict.fixes += 1
            verdict.proven += fix["proven"]
            verdict.false_proofs += [
                f"a proven {fix['kind']} fix does not keep {old}"
                for old in kept
                if fix["proven"] and fates[old].is_destroyed
            ]
    for host in forecast["hosts"]:
        old = old_address.get(host["address"])
        if old and (host["cause"] or host["action"] in ("replace", "delete")):
            verdict.causes += 1
            verdict.wrong_causes += _wrong_cause(answer, old, host["cause"] or {})
    return verdict


def _wrong_keys(answer, blocks):
    """A conversion to for_each must give each object the key of its own item."""
    wrong = []
    for start, end in re.findall(r"(?m)^ *from *= (.*)\n *to *= (.*)$", blocks):
        key = json.loads(re.search(r'\[("(?:\\.|[^"\\])*")\]$', end)[1])
        wrong += [
            f"{old} is made for {', '.join(items)}, and goes to {end}"
            for old, items in answer.items.items()
            if f"{old}.".startswith(f"{start}.")
            and not any(key in item or item in key for item in items)
        ]
    return wrong


def _wrong_cause(answer, address, cause):
    kinds, origin = answer.causes.get(address, ()), answer.origins.get(address)
    if cause.get("kind") not in kinds:
        return [f"{address} is {cause.get('kind')}, and not {' or '.join(sorted(kinds))}"]
    if origin and cause["origin"] != origin:
        return [f"{address} has the origin {cause['origin']}, and not {origin}"]
    return []
