"""Tells from their names which of a machine's paths are noise, and which folders are unusual."""

import re

from lab.forecast.judging import noise_reason
from lab.results.path_groups import HOME

_ROTATED = r"([.-]\d+)?(\.(gz|xz|old))?"

# What every running machine rewrites by itself, in addition to the noise of a container. Each key
# is the reason shown to the user. docs/machines.md repeats the list.
_NOISE = {
    "a system log": (
        r"/var/log/((syslog|messages|secure|cron|maillog|spooler|debug|dmesg|[wb]tmp|tallylog"
        r"|firewalld|wtmp\.db|README|(auth|boot|daemon|kern|user|cron|ufw|dpkg|alternatives|yum"
        r"|hawkey|waagent|ubuntu-advantage[\w-]*|dnf[\w.]*|cloud-init(-output)?)\.log)"
        + _ROTATED
        + r"|(journal|audit|sa|sysstat|chrony|private|tuned|rhsm|landscape|unattended-upgrades"
        r"|amazon|azure|runit)(/.*)?)"
    ),
    "cloud-init's or the cloud agent's own record": (
        r"/var/lib/(cloud(?!/scripts/per-[\w-]+/)|amazon|waagent|google)(/.*)?"
        r"|/mnt(/resource)?/DATALOSS_WARNING_README\.txt"
    ),
    "a system service's state": (
        r"/var/lib/(systemd(/(timers|timesync|catalog|pstore|coredump|random-seed|rfkill|network"
        r"|credential\.secret)(/.*)?)?|(dhcp|dhcpcd|dhclient|NetworkManager|chrony|ntp|ntpsec"
        r"|logrotate|sudo|rsyslog|apt/periodic|update-notifier|ubuntu-advantage|landscape|plocate"
        r"|mlocate|command-not-found|ubuntu-release-upgrader|PackageKit|fwupd)(/.*)?"
        r"|apt/daily_lock|private|systemd/linger|rpm/(__db\.\d+|\.rpm\.lock|rpmdb\.sqlite-shm))"
        r"|/var/spool/anacron/.*|/boot/grub2?/grubenv|/etc/(adjtime|\.pwd\.lock)"
        r"|/var/backups/(dpkg|apt|alternatives)\..*"
    ),
    "a cache": (
        r"/var/cache/(man|dnf|yum|libdnf5|private|apparmor|swcatalog|fwupd|motd-news)(/.*)?"
        rf"|/usr/.*/__pycache__(/[^/]+\.pyc)?|/etc/ld\.so\.cache"
        rf"|{HOME}/\.cache(/motd\.legal-displayed)?"
    ),
    "a service's temporary folder": (
        r"(/var)?/tmp/(systemd-private-[^/]+(/tmp)?|\.\w+-unix|snap-private-tmp|cloud-init)"
    ),
    "a shell's history": rf"{HOME}/\.(bash_history|lesshst|viminfo|sudo_as_admin_successful)",
    "part of the file system": r".*/lost\+found",
}
_PATTERNS = {reason: re.compile(pattern, re.DOTALL) for reason, pattern in _NOISE.items()}

# Programs keep creating and deleting files in these folders.
BUSY_FOLDERS = ("/tmp", "/var/tmp", "/var/log", "/var/backups", "/var/lib/dpkg", "/var/lib/apt")

# In an image, nearly every other folder has the mode 0755 and belongs to root.
FOLDERS_WITH_OWN_PERMISSIONS = re.compile(
    rf"/|{HOME}(/\.ssh)?|/etc/(sudoers\.d|ssl/private|ssh/sshd_config\.d)|/usr/local/.*"
    r"|/var/(mail|local|spool/.*|log/.*|lib/.*|cache/.*)"
)


def machine_noise_reason(path: str) -> str | None:
    matching = (reason for reason, pattern in _PATTERNS.items() if pattern.fullmatch(path))
    return noise_reason(path) or next(matching, None)
