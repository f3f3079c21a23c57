"""Compares a path as it is now with the saved one. Pure."""

import difflib

from lab.rescue.index import SavedPath
from lab.restore.target import Found


def difference(saved: SavedPath, found: Found | None) -> str | None:
    """How the path differs by type, content, link target, mode and owner. None if it does not."""
    if not found:
        return "it is missing"
    if found.type != saved.type:
        return f"it is a {found.type}, and was a {saved.type}"
    parts = []
    if found.sha256 != saved.sha256:
        sizes = f" ({found.size} bytes, and {saved.size} were saved)"
        parts.append(f"its content differs{sizes if found.size != saved.size else ''}")
    if found.target != saved.target:
        parts.append("it links to another path")
    # Linux ignores the mode of a link.
    if found.mode != saved.mode and saved.type != "link":
        parts.append(f"its mode is {found.mode:04o}, and was {saved.mode:04o}")
    users = (found.user, saved.user) if found.user and saved.user else (found.uid, saved.uid)
    groups = (found.group, saved.group) if found.group and saved.group else (found.gid, saved.gid)
    if users[0] != users[1] or groups[0] != groups[1]:
        parts.append(f"its owner is {users[0]}:{groups[0]}, and was {users[1]}:{groups[1]}")
    return "; ".join(parts) or None


def missing_attributes(saved: SavedPath, found: Found) -> list[str]:
    return [name for name, value in saved.attributes.items() if found.attributes.get(name) != value]


def fingerprint(found: Found | None) -> str:
    if not found:
        return ""
    return f"{found.type} {found.mode:o} {found.uid}:{found.gid} {found.sha256}{found.target}"


def text_diff(saved: bytes, new: bytes) -> str | None:
    """None for a binary file."""
    try:
        texts = (saved.decode().splitlines(), new.decode().splitlines())
    except UnicodeDecodeError:
        return None
    if b"\0" in saved + new:
        return None
    return "\n".join(difflib.unified_diff(*texts, "saved", "new", lineterm="")) or None
