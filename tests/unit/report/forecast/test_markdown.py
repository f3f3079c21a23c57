"""The summary for a pull request, read back through a Markdown parser."""

import json
import re
from html import unescape

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from ruamel.yaml import YAML

from lab.acceptance.accepted_file import AcceptedFile
from lab.acceptance.forecast import trusted_by, with_accepted
from lab.report.forecast.markdown import for_pull_request
from lab.report.forecast.page import forecast_page
from lab.report.forecast.wording import for_terminal
from lab.results.documents import ForecastDocument
from lab.results.forecast import MAY_CHANGE, HostForecast, PathFate
from tests.unit.risk.disks.plans import plan_of, resource

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *"`|\\*_[]()<>&~#@!'\"\n\r\t :-?/\x1b\x85\u202e\ufeff注😀",
    "```",
    "</details>",
    "www.a.b",
]
HOSTILE = st.lists(st.sampled_from([*PIECES, "a", "1"]), min_size=1, max_size=12).map("".join)


def container(name, *paths, reason="it is on the container's own disk", **fields):
    files = [PathFate(path, "lost", reason, "file", 10) for path in paths]
    return HostForecast(
        address=f"docker_container.{name}",
        action="replace",
        because=("env",),
        name=name,
        inspected=True,
        files=files,
        **fields,
    )


def entries_in(summary):
    (block,) = (t.content for t in MARKDOWN.parse(summary) if t.info == "yaml")
    return AcceptedFile.model_validate(YAML(typ="safe").load(block)).forecast


def test_every_report_has_data_first_then_hand_edits_then_what_is_regenerated():
    noisy = container("a", "/etc/passwd-", "/etc/shadow-", "/etc/app.conf", "/usr/bin/vim")
    forecast = ForecastDocument(hosts=(noisy, container("z", "/etc/group-", "/srv/orders.db")))
    summary = for_pull_request(forecast)
    terminal = "\n".join(line.plain for line in for_terminal(forecast, everything=False))
    expected = ["/srv/orders.db", "/etc/app.conf", "/usr/bin/vim", "/etc/passwd-"]

    for report in (summary, terminal, forecast_page(forecast, everything=False)):
        assert sorted(expected, key=report.index) == expected
    assert summary.startswith("### ✗ At risk in this apply: 6 lost\n")
    assert summary.index("/usr/bin/vim") < summary.index("<details>") < summary.index("/etc/group-")


def test_a_plan_with_4000_changes_fits_with_the_machines_first(project):
    def machine(n):
        disk = {"volume_id": f"vol-{n}", "delete_on_termination": True}
        return {"id": f"i-{n}", "instance_type": "t3.micro", "root_block_device": [disk]}

    kinds = ["aws_s3_bucket", "acme_thing", "aws_route53_record"]
    changes = [resource(f'{kinds[n % 3]}.all["注文{n}"]', "delete", {}) for n in range(3970)]
    changes += [resource(f"aws_instance.web[{n}]", "delete", machine(n)) for n in range(30)]
    changes[0] = resource("aws_sqs_queue.last", "delete", {})
    project.write("plan.json", json.dumps(plan_of(*changes)))

    result = project.lab("forecast", "plan.json", "--markdown", "summary.md")

    summary = (project.folder / "summary.md").read_text()
    rows = re.findall(r"(?m)^\| `(\w+_\w+)\.", summary)
    assert result.code == 1
    assert 55_000 < len(summary.encode()) < 65_000
    assert rows[:32] == ["aws_instance"] * 30 + ["aws_sqs_queue", "aws_s3_bucket"]
    assert set(rows) == {"aws_instance", "aws_sqs_queue", *kinds}
    assert "30 disks erased, 1 data store destroyed, 1,323 data stores whose" in summary
    left_out = 1323 - rows.count("aws_s3_bucket")
    assert f'{left_out:,} of the 1,324 rows of "Databases and other data stores"' in summary
    assert entries_in(summary)[0].address == "aws_instance.web[0]"
    assert summary.count("<details>") == summary.count("</details>")


def test_very_long_text_cannot_push_the_findings_out():
    hosts = [container(f"c{n}", "/" + "😀" * 4000, reason="<" * 90_000) for n in range(40)]
    forecast = ForecastDocument(hosts=tuple(hosts), warnings=("w" * 90_000,) * 100)

    summary = for_pull_request(forecast)

    assert len(summary.encode()) < 65_000
    assert "docker_container.c0" in summary
    assert 'rows of "Data"' in summary


@settings(max_examples=60)
@given(HOSTILE)
@example("a\\|b")
def test_users_text_stays_text_and_the_entries_accept_exactly_the_findings(text):
    def summary_with(words):
        host = container(f"web[{json.dumps(words)}]", f"/srv/{words}x", reason=f"{words}x")
        return host, for_pull_request(ForecastDocument(hosts=(host,), warnings=(f"{words}x",)))

    def structure(summary):
        return [tag for tag in re.findall(r"</?(\w+)", MARKDOWN.render(summary)) if tag != "code"]

    host, summary = summary_with(text)
    outside_code = unescape(re.sub(r"(?s)<code.*?</code>", "", MARKDOWN.render(summary)))
    neighbour = host.model_copy(update={"files": [PathFate("/srv/other-x", "lost", "")]})

    assert structure(summary) == structure(summary_with("plain")[1])
    assert not re.search(r"@|#\d|www\.", outside_code)
    assert not with_accepted(host, entries_in(summary)).is_blocking
    assert with_accepted(neighbour, entries_in(summary)).is_blocking


def test_the_entry_for_a_folder_is_marked_with_the_worst_that_it_accepts():
    files = [
        PathFate("/home/app", "lost", "", "directory"),
        PathFate("/home/app/orders.db", "lost", "", "file"),
    ]
    host = container("web").model_copy(update={"files": files})

    summary = for_pull_request(ForecastDocument(hosts=(host,)))

    assert "# data\n    path: /home/app\n" in summary


def test_trusting_a_provisioner_accepts_no_loss():
    doubt = {"doubt": "it runs a provisioner", "doubt_is_provisioner": True}
    files = [PathFate("/data/orders.db", "unknown", f"{MAY_CHANGE}: it runs a provisioner")]
    host = container("db", **doubt).model_copy(update={"files": files})

    entries = entries_in(for_pull_request(ForecastDocument(hosts=(host,))))

    assert trusted_by(host, True, entries)
    assert with_accepted(container("db", "/data/orders.db"), entries).is_blocking
