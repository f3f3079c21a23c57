"""Git repositories that the tests make."""

import subprocess

_IDENTITY = ["-c", "user.name=lab", "-c", "user.email=lab@example.invalid"]


def git(folder, *arguments):
    return subprocess.run(
        ["git", *_IDENTITY, *arguments], cwd=folder, check=True, capture_output=True, text=True
    ).stdout.strip()


def commit(folder):
    """Commit everything in the folder, which need not be a repository yet, and return the id."""
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "--allow-empty", "-m", "A change")
    return git(folder, "rev-parse", "HEAD")
