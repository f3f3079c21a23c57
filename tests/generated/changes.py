"""The edits that turn a pair's first configuration into its second.

Each edit returns a description of what it did, or None if it cannot be made to this configuration.
"""

from tests.generated.configuration import SINGLE_FILE, Container, Mount, Upload


def _container(pick, pair):
    """A container that both configurations have."""
    keys = [key for key in pair.second.containers if key in pair.first.containers]
    return pair.second.containers[pick.choice(keys)]


def _mount(pick, container):
    own = [m for m in container.mounts if m.kind not in ("from_container", "file")]
    return pick.choice(own) if own else None


def change_environment(pick, pair):
    container = _container(pick, pair)
    container.revision += 1
    return f"{container.label}: env changes"


def change_image(pick, pair):
    container = _container(pick, pair)
    old, container.image = container.image, pick.image(other_than=container.image)
    how = "a moved tag" if container.own_tag else "a new reference"
    return f"{container.label}: image {old} to {container.image}, by {how} ({container.image_form})"


def change_setting(pick, pair):
    container = _container(pick, pair)
    ((name, value),) = pick.setting().items()
    if name in container.settings:
        del container.settings[name]
        return f"{container.label}: {name} is unset"
    container.settings[name] = value
    return f"{container.label}: {name} becomes {value}"


def update_in_place(pick, pair):
    container = _container(pick, pair)
    container.settings["restart"] = "unless-stopped"
    return f"{container.label}: restart changes"


def add_mount(pick, pair):
    container = _container(pick, pair)
    container.mounts.append(mount := pick.mount(pair.second))
    return f"{container.label}: {mount.kind} mount added at {mount.target}"


def remove_mount(pick, pair):
    container = _container(pick, pair)
    if not container.mounts:
        return None
    mount = container.mounts.pop(pick.randrange(len(container.mounts)))
    return f"{container.label}: {mount.kind} mount removed from {mount.target or mount.source}"


def move_mount(pick, pair):
    container = _container(pick, pair)
    if not (mount := _mount(pick, container)) or (target := pick.target()) == mount.target:
        return None
    old, mount.target = mount.target, target
    return f"{container.label}: {mount.kind} mount moves from {old} to {target}"


def swap_mounts(pick, pair):
    container = _container(pick, pair)
    one, other = _mount(pick, container), _mount(pick, container)
    if one is other:
        return None
    one.target, other.target = other.target, one.target
    return f"{container.label}: the mounts at {one.target} and {other.target} swap"


def change_mount_source(pick, pair):
    container = _container(pick, pair)
    if not (old := _mount(pick, container)) or (new := pick.mount(pair.second)).kind == "file":
        return None
    new.target = old.target
    container.mounts[container.mounts.index(old)] = new
    return (
        f"{container.label}: {old.target} was {old.kind} {old.source}, now {new.kind} {new.source}"
    )


def change_mount_options(pick, pair):
    container = _container(pick, pair)
    if not (mount := _mount(pick, container)) or mount.subpath or mount.no_copy:
        return None
    if mount.kind in ("bind", "volume") and pick.chance(0.5):
        option = pick.choice(["read_only", "source_slash" if mount.kind == "bind" else "read_only"])
        setattr(mount, option, not getattr(mount, option))
        return f"{container.label}: {option} of {mount.target} flips"
    mount.block = "mounts" if mount.block == "volumes" else "volumes"
    return f"{container.label}: {mount.target} becomes a {mount.block} block"


def change_subpath(pick, pair):
    container = _container(pick, pair)
    if not (mounts := [mount for mount in container.mounts if mount.subpath]):
        return None
    mount = pick.choice(mounts)
    mount.subpath = pick.choice([other for other in ("one", "two", None) if other != mount.subpath])
    return f"{container.label}: the subpath at {mount.target} becomes {mount.subpath}"


def _volume_key(pick, pair):
    keys = [k for k, v in pair.second.volumes.items() if v.declared and k in pair.first.volumes]
    return pick.choice(keys) if keys else None


def replace_volume(pick, pair):
    if not (key := _volume_key(pick, pair)):
        return None
    pair.second.volumes[key].revision += 1
    return f"{pair.second.volumes[key].kind} volume {key} is replaced"


def rename_volume(pick, pair):
    if not (key := _volume_key(pick, pair)) or pair.second.volumes[key].kind == "unnamed":
        return None
    pair.second.volumes[key].name += "-renamed"
    return f"{pair.second.volumes[key].kind} volume {key} is renamed"


def delete_volume(pick, pair):
    if not (key := _volume_key(pick, pair)):
        return None
    for container in pair.second.containers.values():
        container.mounts = [mount for mount in container.mounts if mount.source != key]
    return f"{pair.second.volumes.pop(key).kind} volume {key} is deleted"


def add_upload(pick, pair):
    container = _container(pick, pair)
    container.uploads.append(upload := pick.upload(container))
    return f"{container.label}: {upload.form} upload added at {upload.path}"


def change_upload(pick, pair):
    container = _container(pick, pair)
    if not container.uploads:
        return None
    upload = pick.choice(container.uploads)
    if pick.chance(0.2):
        upload.executable = not upload.executable
    else:
        upload.text = pick.text()
    return f"{container.label}: {upload.form} upload at {upload.path} changes"


def remove_upload(pick, pair):
    container = _container(pick, pair)
    if not container.uploads:
        return None
    return f"{container.label}: upload at {container.uploads.pop().path} removed"


def rename_container(pick, pair):
    container = _container(pick, pair)
    container.name += "-renamed"
    return f"{container.label}: name changes"


def change_address(pick, pair):
    container = _container(pick, pair)
    if container.label.endswith("_new"):
        return None
    old, container.label = container.label, f"{container.label}_new"
    if pick.chance(0.5):
        container.moved_from = old
        return f"{old}: address changes, with a moved block"
    # Replacing the gate makes Terraform delete the old container before it reuses the name.
    pair.first.gate, pair.second.gate = 1, 2
    return f"{old}: address changes, with no moved block"


def delete_container(pick, pair):
    deleted = _container(pick, pair)
    key = next(key for key, found in pair.second.containers.items() if found is deleted)
    del pair.second.containers[key]
    for container in pair.second.containers.values():
        container.mounts = [mount for mount in container.mounts if mount.source != key]
    return f"{key} is deleted"


def create_container(pick, pair):
    if "extra" in pair.second.containers:
        return None
    pair.second.containers["extra"] = pick.container("extra", pair.second)
    return "extra is created"


def create_uploader(pick, pair):
    shared = [m for m in _container(pick, pair).mounts if m.kind in ("volume", "bind")]
    if not shared or "uploader" in pair.second.containers:
        return None
    mount = pick.choice(shared)
    name = pick.choice(["seed.txt", "app.conf", "index.html"])
    pair.second.containers["uploader"] = Container(
        "uploader",
        "uploader",
        "plain",
        "id",
        mounts=[Mount(mount.kind, "/mnt/shared", mount.source)],
        uploads=[Upload(f"/mnt/shared/{name}", pick.text())],
        settings={"network_mode": "none"},
    )
    return f"a new container uploads {name} into {mount.kind} {mount.source}"


def _bound_folders(pair):
    containers = pair.first.containers.values()
    return [m.source for c in containers for m in c.mounts if m.kind == "bind"]


def create_local_file(pick, pair):
    if not (folders := _bound_folders(pair)):
        return None
    path = f"{pick.choice(folders)}/page.html"
    pair.second.local_files[path] = pick.text()
    return f"local_file {path} is created"


def change_local_file(pick, pair):
    if not pair.second.local_files:
        return None
    path = pick.choice(list(pair.second.local_files))
    # A container cannot start if the source of its bind mount is missing.
    if path != SINGLE_FILE and pick.chance(0.35):
        del pair.second.local_files[path]
        return f"local_file {path} is removed"
    pair.second.local_files[path] = pick.text()
    return f"local_file {path} changes"


def change_note(pick, pair):
    pair.second.note = pick.text()
    return "a terraform_data changes"


def add_provisioner(pick, pair):
    if not (folders := _bound_folders(pair)):
        return None
    pair.second.provisioned = f"{pick.choice(folders)}/seed.txt"
    return f"a provisioner writes {pair.second.provisioned}"


# An edit that is seldom possible gets a high weight, so that enough pairs still have it.
WEIGHTS = {
    change_environment: 10,
    change_image: 14,
    change_setting: 5,
    update_in_place: 3,
    add_mount: 5,
    remove_mount: 5,
    move_mount: 4,
    swap_mounts: 6,
    change_mount_source: 4,
    change_mount_options: 4,
    change_subpath: 20,
    replace_volume: 7,
    rename_volume: 5,
    delete_volume: 5,
    add_upload: 6,
    change_upload: 9,
    remove_upload: 4,
    rename_container: 3,
    change_address: 4,
    delete_container: 5,
    create_container: 2,
    create_uploader: 5,
    create_local_file: 5,
    change_local_file: 14,
    change_note: 2,
    add_provisioner: 2.5,
}
