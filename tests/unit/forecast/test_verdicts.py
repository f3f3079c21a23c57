"""The Docker platform's model and verdicts, on surveys that are written out here."""

from dataclasses import replace

import pytest

from lab.core.filesystem import PLAIN_FOLDER, Entry, Listing, ancestors, file_entry
from lab.drivers.docker.inspection import GENERATED_PATHS, Container, Program
from lab.forecast.judging import STARTUP
from lab.forecast.platforms.docker import effects
from lab.forecast.platforms.docker.disks import Layout, Upload
from lab.forecast.platforms.docker.generated_files import GENERATED
from lab.forecast.platforms.docker.local_files import LocalFile, LocalFiles
from lab.forecast.platforms.docker.new_containers import NewContainer
from lab.forecast.platforms.docker.old_containers import OldContainer, inferred_image
from lab.forecast.platforms.docker.shared_verdicts import SharedVerdicts
from lab.forecast.platforms.docker.specs import ContainerSpec
from lab.forecast.platforms.docker.storage import Contents, Mount, Storage, StorageListing
from lab.forecast.platforms.docker.survey import Survey
from lab.forecast.platforms.docker.verdicts import ContainerVerdict, Evidence, Observation
from lab.forecast.platforms.docker.volumes import Erasure, anonymous
from lab.forecast.rehearsal import RehearsalResult
from lab.terraform.plan import Change, Plan

VOLUME = Storage("/volumes/data", "the volume data", "data")
FOLDER = Storage("/srv/app", "the folder /srv/app", is_external=True)
DATA = Mount("/data", VOLUME, copies_image=True)


def listing(files):
    """Text is a file's content, and "-> target" a link."""
    entries = {folder: PLAIN_FOLDER for path in files for folder in ancestors(path)}
    for path, text in files.items():
        is_link = text.startswith("-> ")
        link = Entry("link", 0o777, 0, 0, text[3:])
        entries[path] = link if is_link else file_entry(text.encode(), 0o644)
    return Listing(
        entries | dict.fromkeys(GENERATED_PATHS if "/etc/os" in files else (), GENERATED)
    )


def image(**more):
    return listing({"/etc/os": "linux"} | more.get("files", {}))


def old(mounts=(), own=None, name="web", action="replace", **layout):
    change = Change(f"docker_container.{name}", "docker_container", action)
    container = Container(f"id-{name}", name, "image", Program(), is_running=True)
    layout = Layout(**{"image": image(), "mounts": mounts} | layout)
    return OldContainer(change, container, layout, image(files=own or {}))


def new(predecessor, mounts=(), name="web", has_image=True, command=(), **layout):
    action = "replace" if predecessor else "create"
    change = Change(f"docker_container.{name}", "docker_container", action, after={"name": name})
    layout = Layout(**{"image": image() if has_image else Listing(), "mounts": mounts} | layout)
    return NewContainer(
        ContainerSpec(Plan(()), change),
        layout,
        "image" if has_image else None,
        Program(command=command),
        predecessor=predecessor and predecessor.container,
    )


def evidence(ending=(), created=(), held=None, erased=(), local=None, staying=(), **more):
    listings = {}
    for storage, files in (held or {}).items():
        if isinstance(files, dict):
            files = StorageListing(listing(files))
            files.entries[""] = PLAIN_FOLDER
        listings[storage.location] = files
    before, local = Contents(listings), local or LocalFiles()
    erasures = {storage.location: Erasure("it is erased") for storage in erased}
    applied = effects.apply(before, erasures, local, {one.address: one.layout for one in created})
    survey = Survey(ending, staying, created, (), (), (), local, erasures, before, applied)
    return Evidence(survey, **more)


def fates(found):
    return {f.path: f.fate for f in ContainerVerdict(found, found.survey.ending[0]).fates()}


def overwritten(found):
    shared = SharedVerdicts(found, [ContainerVerdict(found, one) for one in found.survey.ending])
    return {
        (one.address, one.viewer.name, fate.path): fate.fate
        for one in shared.overwritings()
        for fate in one.fates
    }


def test_the_own_disk_goes_and_a_volume_stays():
    web = old([DATA], {"/etc/app.conf": "mine"})

    found = evidence([web], [new(web, [DATA])], {VOLUME: {"/db": "rows"}})

    assert fates(found) == {"/etc/app.conf": "lost", "/data/db": "kept"}


@pytest.mark.parametrize(
    "mounts",
    [
        [],
        [replace(DATA, path="/elsewhere")],
        [Mount("/data", replace(VOLUME, location=f"{VOLUME.location}/subpath"))],
        [DATA, Mount("/data/sub", anonymous("of the image"), copies_image=True)],
        [DATA, Mount("/data/sub", None)],
    ],
)
def test_a_file_that_the_new_container_does_not_see_is_lost(mounts):
    web = old([DATA])

    found = evidence([web], [new(web, mounts)], {VOLUME: {"/sub/db": "rows"}})

    assert fates(found)["/data/sub/db"] == "lost"


def test_a_deleted_container_loses_only_what_no_mount_holds():
    web = old([DATA], {"/note": "mine"}, action="delete")

    assert fates(evidence([web], [], {VOLUME: {"/db": "x"}})) == {
        "/note": "lost",
        "/data/db": "kept",
    }


def test_an_emptied_volume_is_filled_from_the_image_again():
    seeded = image(files={"/data/seed": "stock", "/data/gone": "stock"})
    web = old([DATA], image=seeded)
    held = {VOLUME: {"/seed": "edited", "/db": "rows"}}

    erased = evidence([web], [new(web, [DATA], image=seeded)], held, erased=[VOLUME])
    surviving = evidence([web], [new(web, [DATA], image=seeded)], held)

    assert fates(erased) == {"/data/seed": "differs", "/data/gone": "differs", "/data/db": "lost"}
    assert fates(surviving) == {"/data/seed": "kept", "/data/db": "kept"}


def test_an_upload_follows_links_into_a_volume():
    linked = image(files={"/conf": "-> /data/current"})
    web = old([DATA])
    successor = new(web, [DATA], image=linked, uploads=[Upload("/conf/app", b"stock")])

    found = evidence([web], [successor], {VOLUME: {"/current": "-> v2", "/v2/app": "edited"}})

    assert fates(found)["/data/v2/app"] == "differs"


def test_another_containers_upload_reaches_a_folder_under_another_name():
    inner = Storage("/srv/app/conf", "the folder /srv/app/conf")
    web = old([Mount("/app", FOLDER)])
    writer = new(None, [Mount("/c", inner)], "seed", uploads=[Upload("/c/a", b"stock")])
    held = {FOLDER: {"/conf/a": "edited"}, inner: {"/a": "edited"}}

    replaced = evidence([web], [new(web, web.layout.mounts), writer], held)
    staying = evidence([], [writer], held, staying=[web])

    assert fates(replaced)["/app/conf/a"] == "differs"
    assert overwritten(replaced) == {}
    assert overwritten(staying) == {("docker_container.seed", "seed", "/c/a"): "differs"}


def test_two_writers_that_disagree_make_a_path_unknown():
    web = old([DATA])
    writers = [
        new(web, [DATA], uploads=[Upload("/data/a", b"mine")]),
        new(None, [DATA], "other", uploads=[Upload("/data/a", b"theirs")]),
    ]

    assert fates(evidence([web], writers, {VOLUME: {"/a": "mine"}})) == {"/data/a": "unknown"}


def test_a_local_file_overwrites_a_hand_edit_but_not_its_own_work():
    change = Change("local_file.settings", "local_file", "create")
    file = LocalFile(change, "/srv/app/settings", b"new")
    local = LocalFiles(made=(replace(file, content=b"old"),), written=(file,))
    web = old([Mount("/app", FOLDER)], action="none")

    def found(text):
        return overwritten(evidence([], [], {FOLDER: {"/settings": text}}, (), local, [web]))

    assert found("edited") == {("local_file.settings", "web", "/app/settings"): "differs"}
    assert found("old") == found("new") == {}


def test_without_the_new_image_only_the_top_of_a_surviving_mount_is_safe():
    web = old([DATA], {"/note": "mine"})

    found = evidence([web], [new(web, [DATA], has_image=False)], {VOLUME: {"/a": "", "/d/b": ""}})

    assert fates(found) == {
        "/note": "unknown",
        "/data/a": "kept",
        "/data/d": "unknown",
        "/data/d/b": "unknown",
    }


@pytest.mark.parametrize(
    ("mount", "held", "fate"),
    [
        (Mount("/data", None), {}, "unknown"),
        (Mount("/data", replace(VOLUME, doubt="an odd driver")), {}, "unknown"),
        (DATA, {VOLUME: StorageListing(failure="it broke off")}, "unknown"),
        (DATA, {VOLUME: StorageListing(Listing({"": PLAIN_FOLDER}), frozenset([""]))}, "kept"),
    ],
)
def test_a_mount_that_was_not_listed_gets_one_row(mount, held, fate):
    web = old([mount])

    assert fates(evidence([web], [new(web, [mount])], held)) == {"/data": fate}


def test_a_provisioner_leaves_nothing_safe():
    web = old([DATA], {"/note": "mine"})

    found = evidence([web], [new(web, [DATA])], {VOLUME: {"/db": ""}}, general_doubt="it runs")

    assert fates(found) == {"/note": "lost", "/data/db": "unknown"}


def test_a_script_that_names_a_mount_is_in_doubt_until_it_is_rehearsed():
    web = old([DATA])
    successor = new(web, [DATA], command=("sh", "-c", "date > /data/log"))
    held = {VOLUME: {"/db": "rows", "/log": "yesterday"}}
    unaided = evidence([web], [successor], held)
    written = replace(
        unaided.survey.before, writes={"/volumes/data/log": file_entry(b"now", 0o644)}
    )
    rehearsed = RehearsalResult([(STARTUP, Observation({}, written))], {successor.address})

    assert fates(unaided) == {"/data/db": "unknown", "/data/log": "unknown"}
    assert fates(replace(unaided, rehearsed=rehearsed)) == {
        "/data/db": "kept",
        "/data/log": "differs",
    }


def test_a_destroyed_volume_lists_what_its_container_does_not_get_back():
    seeded = image(files={"/data/seed": "stock"})
    web = old([DATA], image=seeded)
    held = {VOLUME: {"/seed": "stock", "/dev/rows": "no noise here"}}
    found = evidence([web], [new(web, [DATA], image=seeded)], held, erased=[VOLUME])
    shared = SharedVerdicts(found, [ContainerVerdict(found, web)])

    assert {f.path: f.fate for f in shared.of_volume(VOLUME)} == {
        "/dev": "lost",
        "/dev/rows": "lost",
    }
    assert shared.mounted_at(VOLUME) == "web:/data"


def test_without_the_old_image_only_what_the_new_one_shares_is_safe():
    web = old(own={"/added": "x", "/app": "version 1, or an edit", "/same": "x"})
    layout = replace(web.layout, image=inferred_image(web.own, {"/added": "added"}))
    web = replace(web, layout=layout, is_image_inferred=True)
    successor = new(web, image=image(files={"/app": "version 2", "/same": "x"}))

    assert fates(evidence([web], [successor])) == {"/added": "lost", "/app": "unknown"}


def test_a_folder_in_an_external_volume_is_the_users_even_if_the_image_has_one_like_it():
    external = replace(VOLUME, is_external=True)
    web = old([replace(DATA, storage=external)], image=image(files={"/data/docs/a": "stock"}))

    found = fates(evidence([web], [new(web)], {external: {"/docs/b": "mine"}}))

    assert found == {"/data": "lost", "/data/docs": "lost", "/data/docs/b": "lost"}


def test_a_folder_that_becomes_a_link_still_leads_to_the_volume():
    web = old([DATA])
    successor = new(web, [DATA], image=image(files={"/data": "-> srv/data"}))

    assert fates(evidence([web], [successor], {VOLUME: {"/db": "rows"}})) == {"/data/db": "kept"}


def test_a_local_file_writes_through_to_the_hard_links_of_its_file():
    file = LocalFile(Change("local_file.a", "local_file", "create"), "/srv/app/a", b"new")
    held = StorageListing(listing({"/a": "edited", "/link": "edited"}))
    held.entries[""], held.entries.hard_links["/link"] = PLAIN_FOLDER, "/a"
    web = old([Mount("/app", FOLDER)], action="none")

    found = evidence([], [], {FOLDER: held}, (), LocalFiles(written=(file,)), [web])

    assert {path for _, _, path in overwritten(found)} == {"/app/a", "/app/link"}


ROOT = Storage("", "the folder /")
UNLISTED = StorageListing(Listing({"": PLAIN_FOLDER}), frozenset([""]))


def test_a_replaced_container_that_mounts_the_whole_machine_hides_no_finding():
    exporter = old([Mount("/rootfs", ROOT, read_only=True)], name="exporter")
    successor = new(exporter, exporter.layout.mounts, "exporter")
    job = new(None, [DATA], "job", command=("sh", "-c", "rm -r /data/*"))
    held = {ROOT: UNLISTED, VOLUME: {"/db": "rows"}}
    destroyed = evidence([exporter], [successor], held, erased=[VOLUME])
    shared = SharedVerdicts(destroyed, [ContainerVerdict(destroyed, exporter)])

    assert [(f.path, f.fate) for f in shared.of_volume(VOLUME)] == [("/db", "lost")]
    assert not shared.is_in_replaced_container("/volumes/data/db")
    found = overwritten(evidence([exporter], [successor, job], held))
    assert found["docker_container.job", "job", "/data/db"] == "unknown"


def test_a_write_into_a_folder_that_could_not_be_read_is_unknown():
    file = LocalFile(Change("local_file.a", "local_file", "create"), "/srv/app/a", b"new")
    web, held = old([Mount("/app", FOLDER)], action="none"), {FOLDER: StorageListing(failure="no")}

    found = evidence([], [], held, (), LocalFiles(written=(file,)), [web])

    assert overwritten(found) == {("local_file.a", "web", "/app/a"): "unknown"}


def test_a_command_that_only_the_apply_knows_may_write_to_any_mount():
    web = old([DATA])
    successor = new(web, [DATA])
    change = replace(successor.spec.change, unknown={"command": True}, configured={"command"})
    successor = replace(successor, spec=ContainerSpec(Plan(()), change))

    assert fates(evidence([web], [successor], {VOLUME: {"/db": ""}})) == {"/data/db": "unknown"}


def test_a_file_in_a_volume_that_may_still_be_mounted_does_not_go_back_unasked():
    web = old([DATA], {"/note": "mine"})
    unknown = Mount("/data", Storage("unknown:x", "", exists=False, doubt="not known yet"))
    found = evidence([web], [new(web, [unknown], has_image=False)], {VOLUME: {"/db": "rows"}})
    verdict = ContainerVerdict(found, web)

    assert [verdict.is_probably_lost(p) for p in ("/note", "/etc/os", "/data/db")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(("had_network", "fate"), [(False, "unknown"), (True, "kept")])
def test_a_rehearsal_without_the_peers_does_not_clear_a_script(had_network, fate):
    web = old([DATA])
    successor = new(web, [DATA], command=("sh", "-c", "wait-for db; date > /data/log"))
    change = replace(successor.spec.change, after={"networks_advanced": [{"name": "back"}]})
    successor = replace(successor, spec=ContainerSpec(Plan(()), change))
    unaided = evidence([web], [successor], {VOLUME: {"/log": "yesterday"}})
    stages = [(STARTUP, Observation({}, unaided.survey.before))]
    rehearsed = RehearsalResult(stages, {successor.address}, had_network=had_network)

    assert fates(replace(unaided, rehearsed=rehearsed)) == {"/data/log": fate}
