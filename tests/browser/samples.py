"""Documents of every kind, made without Docker."""

import hashlib

from lab.report.forecast.page import forecast_page
from lab.report.html.atlas import atlas_page
from lab.report.html.run import run_page
from lab.report.html.upgrade import upgrade_page
from lab.report.run import grid
from lab.results.documents import AtlasDocument, ForecastDocument, RunDocument, UpgradeDocument
from lab.results.forecast import HostForecast, PathFate
from lab.results.records import RunRecord

HOSTILE = '</title></pre>"><img src=x onerror=alert(1)><script>{{7*7}}&amp; \x1b[2J\u202e 実験'
TAMED = HOSTILE.replace("\x1b", "\\x1b").replace("\u202e", "\\u202e")


def step(kind, **fields):
    return {"kind": kind, "id": None, "title": None, "line": 1, "status": "passed"} | fields


def container(host, life):
    return hashlib.sha256(f"{host} {life}".encode()).hexdigest()


def probe(life, files, hosts=("web",), **fields):
    """`life` counts the containers that each host has had."""
    seen = [
        {"host": host, "container": container(host, life), "address": "172.18.0.2", "files": files}
        for host in hosts
    ]
    return step("probe", hosts=seen, **fields)


def replacing(causes, kind="apply", **fields):
    """`causes` has the attribute to blame for each key of docker_container.nodes."""
    changes = [
        {
            "address": f'docker_container.nodes["{key}"]',
            "action": "replace",
            "because": [cause],
            "reason": "attributes",
            "order": "destroy-first",
        }
        for key, cause in causes.items()
    ]
    return step(kind, changes=changes, **fields)


def run(*steps, **fields):
    usual = {
        "id": "mine-000000",
        "scenario": "mine",
        "title": "My claim",
        "file": "mine.yml",
        "status": "passed",
        "exit_code": 0,
        "message": None,
        "tool": {"name": "terraform", "version": "1.15.5"},
        "providers": {"kreuzwerker/docker": "4.2.0"},
        "seconds": 12,
        "folder": ".lab/runs/mine-000000",
        "kept": False,
    }
    numbered = [{"number": number} | one for number, one in enumerate(steps, 1)]
    return RunRecord(**usual | fields, steps=numbered)


def loss(hosts=("web",), paths=("/etc/app.conf",), **fields):
    return run(
        probe(1, dict.fromkeys(paths, True), hosts, id="before"),
        step("edit", diff="+++ main.tf\n+  upload {}\n", log="edit.log"),
        replacing(dict.fromkeys(hosts, "upload")),
        probe(2, dict.fromkeys(paths, False), hosts, id="after"),
        **fields,
    )


def failure(words, **fields):
    check = {"subject": words, "expected": words, "found": words, "passed": False}
    return run(
        probe(1, {words: True}, [words], id=words, title=words),
        replacing({words: words}, diff=f"+{words}", summary=words, log=words),
        probe(2, {words: False}, [words], status="failed", checks=[check]),
        step("playbook", status="not-run", title=words),
        **{"title": words, "scenario": words, "status": "failed", "message": words} | fields,
    )


def matrix(words, versions=7):
    runs = [
        made
        for minor in range(versions)
        for providers in [{"kreuzwerker/docker": f"3.{minor}.0"}]
        for made in (
            loss(providers=providers),
            failure(words, providers=providers, file="other.yml"),
        )
    ]
    return RunDocument(runs=runs, grid=grid.statuses(runs))


def upgrade(words):
    values = [{"attribute": "env", "old": ["SAME=1", "OLD=1"], "new": ["SAME=1", words]}]
    return UpgradeDocument(
        before={"terraform": "1.15.5", "kreuzwerker/docker": "3.0.2"},
        after={"terraform": "1.15.5", "kreuzwerker/docker": "4.2.0"},
        findings=[
            {"address": words, "action": None, "kind": "error", "message": words, "log": words},
            {
                "address": "docker_container.web",
                "action": "replace",
                "because": ["env"],
                "kind": "perpetual",
                "values": values,
                "seen_in": ["state", "copy"],
                "risks": [{"outcome": "erased", "rule": "r", "reason": words, "recovery": words}],
            },
            *(
                {
                    "address": f"docker_container.proxy[{n}]",
                    "action": "replace",
                    "because": ["links"],
                    "kind": "on-upgrade",
                    "caused_by": "docker_container.web",
                }
                for n in range(2)
            ),
        ],
        checked=["state", "copy"],
        pending=[{"address": words, "action": "update", "because": [words]}],
        deprecations=[{"address": words, "location": words, "message": words}],
        not_tested=[{"address": words, "half": "copy", "reason": words}],
        logs=[words],
    )


def atlas(words, versions=2):
    later = {"image": "replace", "memory": "silent", words: "unknown"}
    return AtlasDocument(
        resource="docker_container",
        provider="kreuzwerker/docker",
        versions={"3.0.0": {"image": "replace", "memory": "update"}}
        | {f"4.{minor}.0": later for minor in range(versions - 1)},
        reasons={"4.0.0": {words: words}},
    )


def doomed(name, files, **fields):
    return HostForecast(
        address=f"docker_container.{name}",
        action="replace",
        because=("upload",),
        name=name,
        inspected=True,
        files=files,
        **fields,
    )


def forecast(words):
    files = [
        PathFate("/etc/motd", "differs", "edited", "file", 9, diff="--- a\n+++ b\n-by hand\n"),
        PathFate(f"/{words}", "lost", words, "file", 1),
        PathFate("/srv/orders", "kept", "in a volume", "file", 1),
        *(PathFate(f"/opt/app/{n}", "lost", "on its disk", "file", 100) for n in range(40)),
    ]
    hosts = [doomed("calm", []), doomed("web", files, saved=words)]
    return ForecastDocument(
        hosts=hosts, warnings=[words], restore_command=f"python3 rescue/restore.py {words}"
    )


def pages(words):
    """Every kind of page, with these words wherever a user's can go."""
    logs = {words: f"logged {words}"}
    hosts, paths = [f"node{n}" for n in range(30)], [f"/etc/app/{n}.conf" for n in range(20)]
    restless = [
        one
        for life in range(9)
        for one in (probe(life, {words: life % 2 == 0}), replacing({"web": words}))
    ]
    return {
        "run": run_page(RunDocument(runs=[failure(words)]), logs),
        "crowd": run_page(RunDocument(runs=[loss(hosts, paths, title=words)]), logs),
        "long": run_page(RunDocument(runs=[run(*restless)]), logs),
        "matrix": run_page(matrix(words), logs),
        "upgrade": upgrade_page(upgrade(words), logs, "lab-accepted.yml"),
        "atlas": atlas_page(atlas(words, versions=8), only_differences=False),
        "forecast": forecast_page(forecast(words), everything=False),
        "error": run_page(RunDocument(error=words), {}),
    }
