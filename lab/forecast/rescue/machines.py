"""Says which paths of a machine's archive restore.yml puts back, and which it leaves alone."""

from collections.abc import Collection, Mapping
from typing import Any

from lab.results.forecast import HostForecast
from lab.results.path_groups import ACCOUNT_FILES

_MAX_NAMED_PATHS = 50


def restore_plan(
    host: HostForecast,
    saved: Collection[str],
    on_request: Collection[str],
    hard_links: Mapping[str, str],
) -> tuple[dict[str, list[str]], dict[str, Any]]:
    """Return the paths to restore without and with overwriting, and notes for the manifest.

    Account files and packages are saved but never restored: the old machine's copies would undo
    what the new image has, and could lock the user out.
    """
    files = {file.exact_path: file for file in host.files}
    accounts = [path for path in saved if ACCOUNT_FILES.fullmatch(path)]
    changed = [
        p for p in saved if p not in accounts and (p not in files or files[p].group != "packages")
    ]
    lists = {"lost": [path for path in changed if path not in on_request], "changed": changed}
    for name, paths in lists.items():
        # tar can restore a hard link only together with the name that has the content.
        lists[name] = sorted({*paths, *(hard_links[p] for p in paths if p in hard_links)})
    named = [files[p].path for p in changed if p in on_request and p in files]
    return lists, {
        "counts": {name: len(paths) for name, paths in lists.items()},
        "changed": named[:_MAX_NAMED_PATHS] + (["..."] if named[_MAX_NAMED_PATHS:] else []),
        "packages": sorted({file.package for file in host.files if file.package}),
        "account_files": accounts,
    }
