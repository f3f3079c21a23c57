"""Sorts a machine's paths by their names: which are noise, and which group each other one is in."""

import re

from lab.forecast.judging import noise_reason
from lab.results.forecast import Group

_HOME = r"(/root|/home/[^/]+)"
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
        rf"|{_HOME}/\.cache(/motd\.legal-displayed)?"
    ),
    "a service's temporary folder": (
        r"(/var)?/tmp/(systemd-private-[^/]+(/tmp)?|\.\w+-unix|snap-private-tmp|cloud-init)"
    ),
    "a shell's history": rf"{_HOME}/\.(bash_history|lesshst|viminfo|sudo_as_admin_successful)",
    "part of the file system": r".*/lost\+found",
}
_PATTERNS = {reason: re.compile(pattern, re.DOTALL) for reason, pattern in _NOISE.items()}

# Programs keep creating and deleting files in these folders.
BUSY_FOLDERS = ("/tmp", "/var/tmp", "/var/log", "/var/backups", "/var/lib/dpkg", "/var/lib/apt")

# In an image, nearly every other folder has the mode 0755 and belongs to root.
FOLDERS_WITH_OWN_PERMISSIONS = re.compile(
    rf"/|{_HOME}(/\.ssh)?|/etc/(sudoers\.d|ssl/private|ssh/sshd_config\.d)|/usr/local/.*"
    r"|/var/(mail|local|spool/.*|log/.*|lib/.*|cache/.*)"
)

ACCOUNT_FILES = re.compile(r"/etc/(g?shadow|passwd|group|sub[ug]id)-?")
PACKAGE_RECORDS = re.compile(
    r"(/var/lib/(dpkg|apt|rpm|dnf|yum|ucf|alternatives|systemd/deb-systemd-[\w-]+)"
    r"|/var/cache/debconf|/usr/lib/sysimage)(/.*)?"
)
_GROUPS: dict[Group, re.Pattern[str]] = {
    "packages": PACKAGE_RECORDS,
    "cron": re.compile(r"/var/spool/cron/.*|/etc/(ana)?cron.*|/etc/systemd/system/.*\.timer"),
    "users": re.compile(
        rf"{ACCOUNT_FILES.pattern}|/etc/sudoers.*|/home/[^/]+|{_HOME}/\.(ssh(/authorized_keys)?"
        r"|bash_logout|bash_profile|bashrc|profile)"
    ),
    "configuration": re.compile(r"(/usr/local)?/etc(/.*)?|/usr/lib/systemd/.*|/boot/.*", re.DOTALL),
}


def machine_noise_reason(path: str) -> str | None:
    matching = (reason for reason, pattern in _PATTERNS.items() if pattern.fullmatch(path))
    return noise_reason(path) or next(matching, None)


def group_of(path: str) -> Group:
    return next((group for group, paths in _GROUPS.items() if paths.fullmatch(path)), "data")
