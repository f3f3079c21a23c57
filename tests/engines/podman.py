"""The command that serves Podman's Docker-compatible API, with separate folders and settings."""

import shutil

PACKAGES = ("podman=5", "aardvark-dns")

_SETTINGS = """
[containers]
default_ulimits = []

[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
lock_type = "file"
runtime = "runc"
conmon_path = ["{programs}/conmon"]
helper_binaries_dir = ["{programs}", "{programs}/../lib/podman", "{programs}/../libexec/podman"]

[network]
firewall_driver = "iptables"
network_config_dir = "{home}/networks"
"""


def command(programs, home, address):
    (settings := home / "containers.conf").write_text(
        _SETTINGS.format(programs=programs, home=home)
    )
    # The package has a policy for image signatures, but Podman looks for it under HOME.
    shutil.copytree(programs.parent / "etc/containers", home / ".config/containers")
    # The tests' registries are on loopback, and have no TLS.
    (home / ".config/containers/registries.conf").write_text(
        '[[registry]]\nlocation = "127.0.0.1"\ninsecure = true\n'
    )
    folders = [f"--{name}={home / name}" for name in ("root", "runroot", "tmpdir")]
    # Podman keeps a cache in /var/lib/containers, whatever its other folders are.
    private_cache = ["sh", "-ec", 'mount -t tmpfs tmpfs /var/lib; exec "$@"', "sh"]
    service = ["podman", *folders, "system", "service", "--time=0", address]
    return [*private_cache, "env", f"HOME={home}", f"CONTAINERS_CONF={settings}", *service]
