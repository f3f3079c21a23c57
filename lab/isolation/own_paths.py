"""The paths that a run may write to, and the expression that redirects any other path to them."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from lab.isolation.expressions import string_list
from lab.terraform.hcl import quoted


@dataclass(frozen=True)
class OwnPaths:
    run_id: str
    # The run's copy of the configuration.
    copy: Path
    # The folder that other paths are redirected into: /srv becomes <outside>/srv.
    outside: Path

    def contain(self, path: Path) -> bool:
        return bool(re.search(self._pattern, os.path.realpath(path)))

    def original(self, path: str) -> str | None:
        """Undo a redirection: turn <outside>/srv back into /srv. Return None for any other path."""
        rest = path.removeprefix(str(self.outside))
        return rest if rest != path and rest.startswith("/") else None

    def redirection(self, path: str, kept: Collection[str] = ()) -> str:
        """HCL that redirects the value of the expression `path`, unless the run owns that path."""
        is_own = f"can(regex({quoted(self._pattern)}, abspath({path})))"
        is_kept = f" || contains({string_list(kept)}, {path})" if kept else ""
        redirected = f'format("%s%s", {quoted(str(self.outside))}, abspath({path}))'
        return f"({is_own}{is_kept} ? {path} : {redirected})"

    @property
    def _pattern(self) -> str:
        folders = "|".join(re.escape(str(folder)) for folder in (self.copy, self.outside))
        # The second alternative matches the mountpoint of one of the run's volumes.
        return f"^({folders})(/|$)|/volumes/{self.run_id}-[^/]+/_data(/|$)"
