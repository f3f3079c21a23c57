"""Tells from a path's name what kind of file it is."""

import re

from lab.results.forecast import Group

HOME = r"(/root|/home/[^/]+)"

ACCOUNT_FILES = re.compile(r"/etc/(g?shadow|passwd|group|sub[ug]id)-?")
PACKAGE_RECORDS = re.compile(
    r"(/var/lib/(dpkg|apt|rpm|dnf|yum|ucf|alternatives|systemd/deb-systemd-[\w-]+)"
    r"|/var/cache/debconf|/usr/lib/sysimage)(/.*)?"
)
_GROUPS: dict[Group, re.Pattern[str]] = {
    "packages": PACKAGE_RECORDS,
    "cron": re.compile(r"/var/spool/cron/.*|/etc/(ana)?cron.*|/etc/systemd/system/.*\.timer"),
    "users": re.compile(
        rf"{ACCOUNT_FILES.pattern}|/etc/sudoers.*|/home/[^/]+|{HOME}/\.(ssh(/authorized_keys)?"
        r"|bash_logout|bash_profile|bashrc|profile)"
    ),
    "configuration": re.compile(r"(/usr/local)?/etc(/.*)?|/usr/lib/systemd/.*|/boot/.*", re.DOTALL),
}


def group_of(path: str) -> Group:
    return next((group for group, paths in _GROUPS.items() if paths.fullmatch(path)), "data")
