"""Tests several pairs in one root module: apply, change files, forecast, apply, and compare."""

import json
import os
import random
import re
import subprocess
import time
from dataclasses import dataclass, field, replace

from tests.generated import churn, hcl, images
from tests.generated.comparing import Observed, Score, Subject, compare
from tests.generated.configuration import HOST_FILES, Pair
from tests.generated.docker_objects import HOST, BatchObjects, all_objects, volumes_of
from tests.generated.images import FIRST_OVERWRITE
from tests.generated.observing import View, digest, observe, run_script
from tests.generated.restoring import RestoreScore, Successor, compare_restore, read_archives
from tests.real import RealTerraform

_APPLY = ("apply", "-auto-approve", "-parallelism=30")


class ApplyFailed(Exception):
    """Plain Terraform refused a generated configuration. Each argument is one error."""


@dataclass(frozen=True)
class PairOutcome:
    pair: Pair
    score: Score | None = None
    # If there is no score, one of these two fields says why.
    failed_apply: str | None = None
    no_forecast: str | None = None
    restore: RestoreScore | None = None
    no_restore: str | None = None


@dataclass(frozen=True)
class BatchSnapshot:
    # Docker's description of each container, and each container's files, by name.
    containers: dict[str, dict]
    views: dict[str, View]
    # The files of each volume, and of the host's folder.
    storage: dict[str, View]
    # The Docker name of each container and volume in the state, by address.
    resources: dict[str, str] = field(default_factory=dict)


class Batch:
    def __init__(self, api, names, pairs, lab, restores):
        self._api, self._names, self._pairs, self._lab = api, names, pairs, lab
        self._tools = pairs[0].tools
        self._rescue = names.folder / "rescue" if restores else None
        self.objects = BatchObjects(api, names)
        # What the forecast changed, and the Docker objects that appeared while it ran.
        self.side_effects = []
        self.appeared = set()

    def run(self):
        self._prepare()
        preexisting = self._stored_files()
        self._configure(lambda pair: pair.first)
        self._terraform("init")
        self._terraform(*_APPLY)
        initial, before = self._change_files()
        initial = _without_preexisting(preexisting, initial)
        self._configure(lambda pair: pair.second)
        if self._tools.saved_plan:
            self._terraform("plan", "-out=next.plan")
        done, document = self._forecast(before)
        self._terraform(*_APPLY, *(["next.plan"] if self._tools.saved_plan else []))
        if document is None:
            why = f"exit code {done.returncode}: {done.stderr.strip()[-600:]}"
            return [PairOutcome(pair, no_forecast=why) for pair in self._pairs]
        after = self._observe_after()
        outcomes, observations = [], []
        for pair in self._pairs:
            hosts = [host for host in document["hosts"] if is_about(pair, host["address"])]
            observed = self._observed(pair, initial, before, after)
            outcomes.append(PairOutcome(pair, compare(observed, hosts, done.returncode)))
            observations.append(observed)
        return self._restore(outcomes, observations, before, after) if self._rescue else outcomes

    def _restore(self, outcomes, observations, before, applied):
        result, archives = self._names.folder / "restore.json", read_archives(self._rescue)
        done = self._command([*self._lab, "restore", self._rescue, "--json", result], os.environ)
        if done.returncode not in (0, 1) or not result.exists():
            why = f"exit code {done.returncode}: {done.stderr.strip()[-600:]}"
            return [replace(outcome, no_restore=why) for outcome in outcomes]
        containers = self.objects.containers().items()
        if stopped := [name for name, found in containers if not found["State"]["Running"]]:
            self.side_effects.append(f"the restore left {', '.join(stopped)} stopped")
        restored, report, scored = self._observe_after(), json.loads(result.read_bytes()), []
        for outcome, observed in zip(outcomes, observations, strict=True):
            own = [archive for archive in archives if is_about(outcome.pair, archive.address)]
            names = self._successor_names(outcome.pair, before, applied)
            successors = {
                archive.file: Successor(*((s.views | s.storage)[name] for s in (applied, restored)))
                for archive in own
                if (name := names.get(archive.saved_from))
            }
            score = compare_restore(
                observed, outcome.score, own, successors, report, done.returncode
            )
            scored.append(replace(outcome, restore=score))
        return scored

    def _successor_names(self, pair, before, after):
        """What takes the place of each container and volume, by the generator's own account."""
        names = {}
        for key, container in pair.second.containers.items():
            new, old = self._names.docker(pair, container.name), pair.first.containers.get(key)
            names[self._names.docker(pair, old.name) if old else new] = new
        for address, old in before.resources.items():
            if address.startswith(f"docker_volume.{pair.label}_") and address in after.resources:
                names[old] = after.resources[address]
        return names

    def _prepare(self):
        self._names.root.mkdir(parents=True)
        (self._names.root / "providers.tf").write_text(hcl.PROVIDERS)
        self._real_terraform = RealTerraform(self._names.root, docker=self._tools.provider)
        existing = set()
        for pair in self._pairs:
            for path in HOST_FILES:
                (file := self._names.host(pair) / path).parent.mkdir(parents=True, exist_ok=True)
                file.write_text(f"{path} on the host\n")
            for volume in (pair.first.volumes | pair.second.volumes).values():
                if volume.kind == "existing":
                    existing.add(self._names.docker(pair, volume.name))
        self.objects.create_filled_volumes(existing)

    def _stored_files(self):
        """The state of each file in the host's folder and in the volumes, by its location."""
        with self.objects.storage_reader(self.objects.volumes()) as reader:
            views = self.objects.read_storage(reader).values()
        return {view.locate(path): state for view in views for path, state in view.files.items()}

    def _configure(self, configuration_of):
        for pair in self._pairs:
            hcl.write(pair, configuration_of(pair), self._names)
            for key, container in configuration_of(pair).containers.items():
                if container.own_tag:
                    self.objects.tag(container.image, self._names.own_tag(pair, key))

    def _terraform(self, command, *options):
        done = self._command(
            [self._real_terraform.program, command, "-json", *options],
            self._real_terraform.environment,
        )
        if done.returncode != 0:
            events = [json.loads(line) for line in done.stdout.splitlines() if line[:1] == "{"]
            # The error of a failed deletion names no resource, but its `apply_errored` event does.
            errors = [
                f"{event['@message']} {event.get('diagnostic', {}).get('address', '')}"
                for event in events
                if event["@level"] == "error" or event.get("type") == "apply_errored"
            ]
            raise ApplyFailed(*errors or [done.stderr])

    def _command(self, command, environment):
        return subprocess.run(
            command,
            cwd=self._names.root,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=900,
        )

    def _snapshot(self, containers, reader):
        views = {name: observe(self._api, found["Id"]) for name, found in containers.items()}
        state = json.loads((self._names.root / "terraform.tfstate").read_bytes())
        resources = {
            f"{resource['type']}.{resource['name']}": instance["attributes"]["name"]
            for resource in state["resources"]
            for instance in resource["instances"]
            if resource["type"] in ("docker_container", "docker_volume")
        }
        return BatchSnapshot(containers, views, self.objects.read_storage(reader), resources)

    def _wait_for_startups(self, containers):
        deadline = time.monotonic() + 120
        for name, container in containers.items():
            while "/bin/start" in container["Args"] and not any(
                row[-1] == images.IDLE_COMMAND for row in self._api.top(name)["Processes"] or ()
            ):
                if time.monotonic() > deadline:
                    raise RuntimeError(f"the start-up of {name} did not end")
                time.sleep(0.2)

    def _change_files(self):
        """Change files at random, and return snapshots from before and after those changes."""
        containers = self.objects.containers()
        self._wait_for_startups(containers)
        with self.objects.storage_reader(self.objects.volumes()) as reader:
            initial, host = self._snapshot(containers, reader), observe(self._api, reader)
            on_host = []
            for pair in self._pairs:
                seeded = random.Random(f"files {pair.seed} {pair.number}")
                for container in pair.first.containers.values():
                    view = initial.views[name := self._names.docker(pair, container.name)]
                    points = sorted(p for p in view.mounts if p == "/" or p in view.files)
                    run_script(self._api, name, churn.script(seeded, view, points))
                if seeded.random() < 0.6:
                    on_host.append(churn.script(seeded, host, [f"/storage/{HOST}/{pair.label}"]))
            run_script(self._api, reader, "\n".join(on_host))
            before = self._snapshot(containers, reader)
        for pair in self._pairs:
            for key in pair.stopped:
                name = self._names.docker(pair, pair.first.containers[key].name)
                self._api.stop(name, timeout=0)
        return initial, before

    def _forecast(self, before):
        result = self._names.folder / "forecast.json"
        plan = ["--plan", "next.plan"] if self._tools.saved_plan else []
        untouched, present = self._must_not_change(), all_objects(self._api)
        options = [*plan, *(["--save", self._rescue] if self._rescue else []), "--json", result]
        done = self._command([*self._lab, "forecast", ".", *options], os.environ)
        self.appeared = all_objects(self._api).keys() - present.keys()
        self._note_side_effects(untouched, before)
        answered = done.returncode in (0, 1) and result.exists()
        return done, json.loads(result.read_bytes()) if answered else None

    def _must_not_change(self):
        keys = ("Id", "State", "Mounts", "Config")
        containers = self.objects.containers().items()
        return {
            "the state": (self._names.root / "terraform.tfstate").read_bytes(),
            **{f"container {name}": [found[key] for key in keys] for name, found in containers},
            **{f"volume {name}": found for name, found in self.objects.volumes().items()},
        }

    def _note_side_effects(self, untouched, before):
        now = self._must_not_change()
        changed = [what for what, old in untouched.items() if now.get(what) != old]
        running = {n: c for n, c in self.objects.containers().items() if c["State"]["Running"]}
        with self.objects.storage_reader(before.storage.keys() - {HOST}) as reader:
            snapshot = self._snapshot(running, reader)
        earlier = before.views | before.storage
        for name, view in (snapshot.views | snapshot.storage).items():
            if name in earlier and (paths := view.files.items() ^ earlier[name].files.items()):
                changed.append(f"{sorted({path for path, _ in paths})} in {name}")
        self.side_effects = [f"the forecast changed {what}" for what in changed]

    def _observe_after(self):
        containers = self.objects.containers()
        for container in containers.values():
            # Start the container so that its files can be read.
            if not container["State"]["Running"]:
                self._api.start(container["Id"])
        self._wait_for_startups(containers)
        with self.objects.storage_reader(self.objects.volumes()) as reader:
            return self._snapshot(containers, reader)

    def _observed(self, pair, initial, before, after):
        subjects = []
        for key, container in pair.first.containers.items():
            name = self._names.docker(pair, container.name)
            successor = pair.second.containers.get(key)
            new_name = self._names.docker(pair, successor.name) if successor else None
            stays = bool(successor) and (
                after.containers[new_name]["Id"] == before.containers[name]["Id"]
            )
            new = after.views[new_name] if successor else None
            subjects.append(Subject(name, initial.views[name], before.views[name], new, stays))
        for key, volume in pair.first.volumes.items():
            if volume.declared and pair.second.volumes.get(key) != volume:
                name = before.resources[f"docker_volume.{pair.label}_{key}"]
                subjects.append(Subject(name, initial.storage[name], before.storage[name], None))
        # An anonymous volume that no container mounts any more counts as lost.
        used = {HOST, *after.resources.values()}.union(*map(volumes_of, after.containers.values()))
        storage = [
            (before.storage[name], after.storage[name])
            for name in sorted(before.storage, key=lambda name: name != HOST)
            if name in after.storage and (name in used or name.startswith(self._names.batch))
        ]
        provisioned = None
        if pair.second.provisioned:
            provisioned = before.storage[HOST].locate(f"/{pair.label}/{pair.second.provisioned}")
        return Observed(subjects, after.views, storage, provisioned)


def _without_preexisting(preexisting, initial):
    """Leave out files that existed before the first apply, so they count as the user's changes."""

    def is_created(location, state):
        # A start-up that overwrites the user's file or changes its owner has not created that file.
        if not (earlier := preexisting.get(location)):
            return True
        is_overwritten = state.content == digest(FIRST_OVERWRITE)
        return not is_overwritten and earlier._replace(owner=state.owner) != state

    def only_created(view):
        files = {p: s for p, s in view.files.items() if is_created(view.locate(p), s)}
        return replace(view, files=files)

    views, storage = (
        {n: only_created(v) for n, v in found.items()} for found in (initial.views, initial.storage)
    )
    return replace(initial, views=views, storage=storage)


def is_about(pair, text):
    """Whether an address or an error names one of the pair's resources."""
    return re.search(rf"\b{pair.label}[_.-]", text) is not None
