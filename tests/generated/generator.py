"""Generates a pair of configurations. The same seed, number and engine give the same pair."""

from copy import deepcopy

from tests.generated import changes, validity
from tests.generated.choices import Choices
from tests.generated.configuration import SINGLE_FILE, Configuration, Pair, Tools


def generate(seed, number, engine_major):
    pick = Choices(seed, number, engine_major)
    first = _first_configuration(pick)
    tools = Tools(pick.provider, saved_plan=pick.chance(0.8))
    pair = Pair(seed, number, tools, pick.chance(0.2), first, deepcopy(first))
    _edit(pick, pair)
    validity.correct(pair.second)
    validity.release_destroyed_volumes(pair)
    if validity.can_create_before_destroy(pair) and pick.chance(0.15):
        for configuration in (pair.first, pair.second):
            configuration.containers["web"].create_before_destroy = True
        pair.second.containers["web"].name += "-next"
        pair.changes.append("web: name changes, with create_before_destroy")
    for key in first.containers:
        if validity.can_stop(pair, key) and pick.chance(0.08):
            pair.stopped.append(key)
            pair.changes.append(f"{key} is stopped")
    return pair


def _first_configuration(pick):
    made = Configuration()
    for key in ("web", "worker", "backup")[: pick.weighted({1: 70, 2: 27, 3: 3})]:
        made.containers[key] = pick.container(key, made)
    validity.correct(made)
    for container in made.containers.values():
        for mount in container.mounts:
            if mount.kind == "bind" and pick.chance(0.35):
                made.local_files[f"{mount.source}/settings.yml"] = pick.text()
            elif mount.kind == "file" and pick.chance(0.3):
                made.local_files[SINGLE_FILE] = pick.text()
    if pick.chance(0.08):
        made.note = pick.text()
    return made


def _edit(pick, pair):
    wanted = pick.weighted({0: 5, 1: 50, 2: 33, 3: 12})
    while len(pair.changes) < wanted and pair.first.containers.keys() & pair.second.containers:
        if description := pick.weighted(changes.WEIGHTS)(pick, pair):
            pair.changes.append(description)
