"""The entries for lab-accepted.yml that would accept an upgrade's findings."""

import json
import re

from lab.report.formats.text import yaml_text
from lab.results.documents import UpgradeDocument
from lab.terraform.address import without_keys
from lab.terraform.pins import short_name

# A module from git may have a branch or a commit for its version, which `to` cannot compare.
_VERSION = re.compile(r"v?\d+(\.\d+)+(-(alpha|beta|rc)\.?\d*)?")


def acceptance_yaml(result: UpgradeDocument) -> str | None:
    joined = "".join(entries(result))
    return f"format: 1\nupgrade:\n{joined}".rstrip() if joined else None


def entries(result: UpgradeDocument) -> list[str]:
    changed = {
        short_name(name): version
        for name, version in result.after.items()
        if result.before.get(name) != version and _VERSION.fullmatch(version)
    }
    found = dict.fromkeys(
        f"  - address: {yaml_text(without_keys(finding.address))}\n"
        f"    kind: {finding.kind}\n"
        f"    action: {finding.action}\n"
        f"    because: [{', '.join(map(yaml_text, finding.because))}]\n"
        + (f"    to: {json.dumps(changed)}\n" if changed else "")
        for finding in result.findings
        if finding.is_blocking and finding.action
    )
    return list(found)
