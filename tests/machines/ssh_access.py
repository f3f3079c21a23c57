"""A user's SSH key, known_hosts, SSH configuration and inventory, for machines on loopback."""

import json
import shlex
import subprocess
import textwrap


class SshAccess:
    """Only this configuration is read, and host keys are checked strictly."""

    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self._folder, self._hosts = folder, {}
        self.config, self.known_hosts = folder / "config", folder / "known_hosts"
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / "key"], check=True)
        self.public_key = (folder / "key.pub").read_text().strip()

    def add(self, name, user, port=22, address="127.0.0.1", through=None):
        self._hosts[name] = (
            f"Host {name}\n  HostName {address}\n  Port {port}\n  User {user}\n"
            f"  HostKeyAlias {name}\n" + (f"  ProxyJump {through}\n" if through else "")
        )
        # Any other name fails at once, so that no test can reach a machine that is not its own.
        common = (
            f"Host * {' '.join(f'!{known}' for known in self._hosts)}\n  ProxyCommand false\n"
            f"Host *\n  IdentityFile {self._folder}/key\n  IdentitiesOnly yes\n  BatchMode yes\n"
            f"  UserKnownHostsFile {self.known_hosts}\n  StrictHostKeyChecking yes\n"
            "  ConnectTimeout 120\n"
        )
        self.config.write_text("".join(self._hosts.values()) + common)

    def run(self, name, script, *, check=True, stdin=b""):
        """Run a shell script as root. The first contact with a host also records its key."""
        command = ["ssh", "-F", self.config, "-oStrictHostKeyChecking=accept-new", name]
        remote = shlex.join(["sudo", "sh", "-ec", textwrap.dedent(script)])
        done = subprocess.run([*command, remote], input=stdin, capture_output=True)
        assert done.returncode == 0 or not check, done.stderr.decode(errors="replace")
        return done.stdout.decode(errors="surrogateescape") if done.returncode == 0 else None

    def forget(self, name):
        subprocess.run(["ssh-keygen", "-R", name, "-f", self.known_hosts], capture_output=True)

    def write_project(self, project, **hosts):
        """Write ansible.cfg, and hosts.yml with these hosts and their variables."""
        # Ansible's own ControlPath depends only on the host's name, which all the tests share.
        sharing = "-o ControlMaster=auto -o ControlPersist=10s -o ControlPath=/tmp/lab-test-%C"
        options = f"-F {self.config} {sharing}"
        project.write(
            "ansible.cfg",
            "[defaults]\ninterpreter_python = auto_silent\ntimeout = 120\n"
            f"[ssh_connection]\nssh_args = {options}\npipelining = true\n",
        )
        project.write("hosts.yml", json.dumps({"all": {"hosts": hosts}}))
