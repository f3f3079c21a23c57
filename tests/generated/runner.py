"""Builds the images, runs the batches in parallel, and looks for objects that were left behind."""

import itertools
import secrets
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

import docker

from tests.generated import images
from tests.generated.batch import ApplyFailed, Batch, PairOutcome, is_about
from tests.generated.docker_objects import all_objects
from tests.generated.generator import generate
from tests.generated.hcl import Names

THIS_LAB = (sys.executable, "-m", "lab")


@dataclass(frozen=True)
class Options:
    lab: tuple[str, ...] = THIS_LAB
    keep: bool = False
    batch_size: int = 12
    jobs: int = 3
    restores: bool = False


@dataclass
class Results:
    engine: str
    outcomes: list[PairOutcome] = field(default_factory=list)
    side_effects: list[str] = field(default_factory=list)
    # Objects that appeared during a forecast and stayed, but may belong to another program.
    strays: list[str] = field(default_factory=list)
    seconds: float = 0
    kept: str | None = None


def run(seed, numbers, options):
    started = time.monotonic()
    with ExitStack() as undo:
        # With no Docker engine this raises, so the tests fail.
        api = undo.enter_context(closing(docker.from_env(timeout=300).api))
        results = Results(api.version()["Version"])
        pairs = [generate(seed, number, int(results.engine.split(".")[0])) for number in numbers]
        runner = _Runner(api, options, results)
        if options.keep:
            results.kept = f"{runner.folder}, and Docker objects named {runner.token}*"
        else:
            undo.callback(runner.clean_up)
        runner.build_images()
        pool = ThreadPoolExecutor(options.jobs)
        undo.callback(pool.shutdown, cancel_futures=True)
        list(pool.map(runner.run_batch, _batches(pairs, options.batch_size)))
        runner.find_leftovers()
    results.outcomes.sort(key=lambda outcome: outcome.pair.number)
    results.seconds = time.monotonic() - started
    return results


def _batches(pairs, size):
    groups = {}
    for pair in pairs:
        groups.setdefault(pair.number if pair.needs_own_batch else pair.tools, []).append(pair)
    batches = []
    for group in groups.values():
        count = -(-len(group) // size)
        batches += [group[start::count] for start in range(count)]
    return sorted(batches, key=len, reverse=True)


class _Runner:
    def __init__(self, api, options, results):
        self._api, self._options, self._results = api, options, results
        self.token = f"gen{secrets.token_hex(4)}"
        self.folder = Path(tempfile.mkdtemp(prefix=f"{self.token}-")).resolve()
        self._image_ids = {}
        self._batch_numbers = itertools.count(1)
        self._appeared, self._own = set(), set()

    def build_images(self):
        for variant in images.IMAGES:
            self._image_ids[variant] = images.build(self._api, self.token, variant)

    def run_batch(self, pairs, may_repeat=True):
        name = f"{self.token}-b{next(self._batch_numbers)}"
        names = Names(self.token, name, self.folder / name, self._image_ids)
        batch = Batch(self._api, names, pairs, self._options.lab, self._options.restores)
        others = []
        try:
            self._results.outcomes.extend(batch.run())
        except ApplyFailed as failure:
            # On the containerd store, listing images fails while another batch removes one.
            is_race = all(
                "unable to list Docker images" in e for e in failure.args if "Error:" in e
            )
            others = (
                pairs if is_race and may_repeat else self._record_failed_pairs(pairs, failure.args)
            )
        finally:
            self._own.update(found["Id"] for found in batch.objects.containers().values())
            self._own.update(batch.objects.volumes())
            if not self._options.keep:
                batch.objects.remove()
        numbers = ",".join(str(pair.number) for pair in pairs)
        self._results.side_effects.extend(f"pairs {numbers}: {text}" for text in batch.side_effects)
        self._appeared.update(batch.appeared)
        if others:
            self.run_batch(others, may_repeat=others is not pairs)

    def _record_failed_pairs(self, pairs, errors):
        """Record the pairs that Terraform's errors name, and return the others."""
        failed = [pair for pair in pairs if any(is_about(pair, e) for e in errors)] or pairs
        self._results.outcomes.extend(
            PairOutcome(p, failed_apply="; ".join(errors)) for p in failed
        )
        return [pair for pair in pairs if pair not in failed]

    def find_leftovers(self):
        """Call this after all batches, because other batches create objects during a forecast."""
        for (kind, name), found in all_objects(self._api).items():
            if (kind, name) not in self._appeared or name in self._own:
                continue
            if self.token in str(found):
                self._results.side_effects.append(f"the forecast left {kind} {name} behind")
            else:
                self._results.strays.append(f"{kind} {name}")

    def clean_up(self):
        for variant in self._image_ids:
            self._api.remove_image(images.image_name(self.token, variant), force=True)
        # Unless the tests run as root, files that the containers wrote cannot be removed.
        shutil.rmtree(self.folder, ignore_errors=True)
