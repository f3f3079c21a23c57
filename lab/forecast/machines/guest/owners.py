"""Matches users and groups by name, because a new machine may give them other numbers."""

from __future__ import annotations

import grp
import pwd
import struct
from contextlib import suppress
from typing import Callable

ACLS = ("system.posix_acl_access", "system.posix_acl_default")
_ACL_VERSION_BYTES, _ACL_ENTRY = 4, struct.Struct("<HHI")
_NAMED_IN_ACL = {0x02: "user", 0x08: "group"}
_NOBODY_KNOWN = 0xFFFFFFFE


class MissingOwner(Exception):
    pass


class Owners:
    """A `kind` is "user" or "group". `old` has the old machine's numbers, by kind and name."""

    def __init__(self, old: dict[str, dict[str, int]] | None = None) -> None:
        self._old = {kind: (old or {}).get(kind, {}) for kind in ("user", "group")}
        self._names: dict[tuple[str, int], str] = {}
        self._numbers: dict[tuple[str, str], int | None] = {}
        # Those that do not exist here, and whose files have therefore kept the old number.
        self.missing: set[str] = set()

    def name(self, kind: str, number: int) -> str:
        if (kind, number) not in self._names:
            self._names[kind, number] = ""
            with suppress(KeyError):
                entry = pwd.getpwuid(number) if kind == "user" else grp.getgrgid(number)
                self._names[kind, number] = entry[0]
        return self._names[kind, number]

    def number(self, kind: str, name: str, old_number: int) -> int:
        if not name:
            return old_number
        if (kind, name) not in self._numbers:
            self._numbers[kind, name] = None
            with suppress(KeyError):
                entry = pwd.getpwnam(name) if kind == "user" else grp.getgrnam(name)
                self._numbers[kind, name] = entry[2]
        if (number := self._numbers[kind, name]) is not None:
            return number
        if other := self.name(kind, old_number):
            raise MissingOwner(
                f"the {kind} {name} does not exist, and its old number belongs to {other}. "
                f"Create the {kind}, and restore again"
            )
        self.missing.add(f"{kind} {name}")
        return old_number

    def acl_for_here(self, saved: bytes) -> bytes:
        def new_number(kind: str, number: int) -> int:
            return self.number(kind, self._old_name(kind, number), number)

        return _renumbered(saved, new_number)

    def acl_as_saved(self, found: bytes) -> bytes:
        """The ACL with the old machine's numbers, so that it can be compared with a saved one."""

        def old_number(kind: str, number: int) -> int:
            if (name := self.name(kind, number)) in self._old[kind]:
                return self._old[kind][name]
            return _NOBODY_KNOWN if name and self._old_name(kind, number) else number

        return _renumbered(found, old_number)

    def _old_name(self, kind: str, number: int) -> str:
        return next((name for name, old in self._old[kind].items() if old == number), "")


def _renumbered(acl: bytes, renumber: Callable[[str, int], int]) -> bytes:
    entries = [
        (tag, rights, renumber(_NAMED_IN_ACL[tag], number) if tag in _NAMED_IN_ACL else number)
        for tag, rights, number in _ACL_ENTRY.iter_unpack(acl[_ACL_VERSION_BYTES:])
    ]
    entries.sort(key=lambda entry: (entry[0], entry[2]))
    return acl[:_ACL_VERSION_BYTES] + b"".join(_ACL_ENTRY.pack(*entry) for entry in entries)
