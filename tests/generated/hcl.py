"""Writes a generated configuration as Terraform files."""

import base64
import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from tests.generated.images import LABEL, image_name

PROVIDERS = """\
terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
    local  = { source = "hashicorp/local" }
  }
}
"""


@dataclass(frozen=True)
class Names:
    """The names of one batch's folders and Docker objects."""

    # A random name for the whole test run. Image names and batch names start with it.
    token: str
    batch: str
    folder: Path
    image_ids: dict[str, str]

    @property
    def root(self):
        return self.folder / "root"

    def host(self, pair):
        return self.folder / "host" / pair.label

    def docker(self, pair, name):
        return f"{self.batch}-{pair.label}-{name}"

    def own_tag(self, pair, key):
        return f"{self.docker(pair, key)}:current"


class Expression(str):
    """An expression, which is written without quotes."""


def write(pair, configuration, names):
    text = "\n".join(_Writer(pair, configuration, names).blocks())
    if pair.in_module:
        (module := names.root / pair.label).mkdir(exist_ok=True)
        (module / "main.tf").write_text(f"{PROVIDERS}\n{text}")
        text = _block(f'module "{pair.label}"', source=f"./{pair.label}")
    (names.root / f"{pair.label}.tf").write_text(text)


def _block(header, *blocks, **attributes):
    lines = [
        f"{name} = {value if isinstance(value, Expression) else json.dumps(value)}"
        for name, value in attributes.items()
        if value is not None
    ]
    lines += [line for block in blocks for line in block.splitlines()]
    return "".join([f"{header} {{\n", *(f"  {line}\n" for line in lines), "}\n"])


class _Writer:
    def __init__(self, pair, configuration, names):
        self.pair, self.configuration, self.names = pair, configuration, names
        self.host = names.host(pair)
        self.written = []

    def blocks(self):
        configuration = self.configuration
        # Resources that can write the same file wait for each other, so a pair is repeatable.
        earlier = [
            self._resource("local_file", path, filename=str(self.host / path), content=text)
            for path, text in configuration.local_files.items()
        ]
        if configuration.gate:
            earlier.append(
                self._resource("terraform_data", "gate", triggers_replace=configuration.gate)
            )
        if configuration.note:
            self._resource("terraform_data", "note", input=configuration.note)
        for key, volume in configuration.volumes.items():
            if volume.declared:
                self._volume(key, volume)
        for key, container in configuration.containers.items():
            earlier.append(self._container(key, container, earlier))
        if configuration.provisioned:
            file = shlex.quote(str(self.host / configuration.provisioned))
            run = _block('provisioner "local-exec"', command=f"rm -f {file}; echo new > {file}")
            self._resource("terraform_data", "provisioner", run, depends_on=_list(earlier))
        return self.written

    def _label(self, name):
        return f"{self.pair.label}_{re.sub(r'[^a-z0-9]', '_', name)}"

    def _resource(self, kind, label, /, *blocks, **attributes):
        label = self._label(label)
        self.written.append(_block(f'resource "{kind}" "{label}"', *blocks, **attributes))
        return f"{kind}.{label}"

    def _volume(self, key, volume):
        options = {
            "tmpfs": {"type": "tmpfs", "device": "tmpfs"},
            "bind": {"type": "none", "o": "bind", "device": str(self.host / "backing")},
        }
        labels = {LABEL: self.names.batch, "revision": str(volume.revision)}
        if volume.kind == "unnamed":
            # Newer engines add this label themselves, so without it every plan replaces the volume.
            labels["com.docker.volume.anonymous"] = ""
        self._resource(
            "docker_volume",
            key,
            *(_block("labels", label=label, value=value) for label, value in labels.items()),
            name=None if volume.kind == "unnamed" else self.names.docker(self.pair, volume.name),
            driver_opts=options.get(volume.kind),
        )

    def _container(self, key, container, earlier):
        in_map = [m for m in container.mounts if m.kind == "tmpfs" and m.block != "mounts"]
        address = self._resource(
            "docker_container",
            container.label,
            *(self._mount(mount) for mount in container.mounts if mount not in in_map),
            *(self._upload(key, upload) for upload in container.uploads),
            _block("labels", label=LABEL, value=self.names.batch),
            _block(
                "lifecycle",
                # Some engines read these back with other values, which forces a replacement.
                ignore_changes=Expression("[log_opts, network_mode]"),
                create_before_destroy=container.create_before_destroy or None,
            ),
            count=1 if container.counted else None,
            name=self.names.docker(self.pair, container.name),
            image=self._image(key, container),
            env=[f"REVISION={container.revision}"],
            tmpfs={mount.target: "rw" for mount in in_map} or None,
            **container.settings,
            depends_on=_list(earlier),
        )
        if container.moved_from:
            old = Expression(f"docker_container.{self._label(container.moved_from)}")
            self.written.append(_block("moved", **{"from": old, "to": Expression(address)}))
        return address

    def _image(self, key, container):
        name = image_name(self.names.token, container.image)
        if container.own_tag:
            name = self.names.own_tag(self.pair, key)
        if container.image_form == "resource":
            address = self._resource("docker_image", key, name=name, keep_locally=True)
            return Expression(f"{address}.image_id")
        if container.image_form == "data":
            self.written.append(_block(f'data "docker_image" "{self._label(key)}"', name=name))
            return Expression(f"data.docker_image.{self._label(key)}.id")
        return name if container.image_form == "name" else self.names.image_ids[container.image]

    def _mount(self, mount):
        if mount.kind == "from_container":
            owner = self.configuration.containers[mount.source]
            address = f"docker_container.{self._label(owner.label)}{'[0]' * owner.counted}"
            return _block("volumes", from_container=Expression(f"{address}.name"))
        kind = {"file": "bind", "anonymous": "volume"}.get(mount.kind, mount.kind)
        source, target = self._source(mount), mount.target + "/" * mount.target_slash
        read_only = mount.read_only or None
        if mount.block == "volumes":
            named = {"host_path" if kind == "bind" else "volume_name": source}
            return _block("volumes", container_path=target, **named, read_only=read_only)
        options = []
        if mount.no_copy or mount.subpath:
            options = [_block("volume_options", no_copy=mount.no_copy, subpath=mount.subpath)]
        return _block(
            "mounts", *options, type=kind, target=target, source=source, read_only=read_only
        )

    def _source(self, mount):
        if mount.kind in ("bind", "file"):
            return str(self.host / mount.source) + "/" * mount.source_slash
        if mount.kind != "volume":
            return None
        volume = self.configuration.volumes[mount.source]
        if volume.declared:
            return Expression(f"docker_volume.{self._label(mount.source)}.name")
        return self.names.docker(self.pair, volume.name)

    def _upload(self, key, upload):
        label = f"{key}{upload.path}"
        attributes = {"file": upload.path, "executable": upload.executable or None}
        if upload.form == "content_base64":
            attributes["content_base64"] = base64.b64encode(b"\xff" + upload.text.encode()).decode()
        elif upload.form in ("source", "hashed_source"):
            (file := self.names.root / f"{self._label(label)}.txt").write_text(upload.text)
            attributes["source"] = Expression(f'"${{path.root}}/{file.name}"')
            if upload.form == "hashed_source":
                attributes["source_hash"] = Expression(f"filesha256({attributes['source']})")
        elif upload.form == "content":
            attributes["content"] = upload.text
        else:
            values = {"file": upload.path, "content": upload.text}
            address = self._resource("terraform_data", label, input=values)
            computed = "content" if upload.form == "computed" else "file"
            attributes |= values | {computed: Expression(f"{address}.output.{computed}")}
        return _block("upload", **attributes)


def _list(addresses):
    return Expression(f"[{', '.join(addresses)}]") if addresses else None
