import pytest

from lab.report.forecast.markdown import for_pull_request
from lab.report.forecast.page import forecast_page
from lab.report.forecast.wording import for_terminal
from lab.report.formats.comment import MAX_BYTES
from lab.results.documents import ForecastDocument
from lab.results.fixes import FixProof, FixRecord
from lab.results.forecast import HostForecast
from lab.risk.causes.model import Cause
from lab.risk.model import Risk


def renamed(*keys, origin=None):
    addresses = [f'a.old["{key}"]' for key in keys]
    hosts = (
        HostForecast(
            address=address,
            action="delete",
            because=(),
            inspected=False,
            risks=(Risk("erased", "destroyed", "the apply deletes the table"),),
            advice="To keep the table, restore its block, or use a moved or removed block.",
            cause=Cause("renamed", origin or address, f"{address} has a new name."),
        )
        for address in addresses
    )
    fixes = (
        FixRecord(kind="moved", text=f"moved {{\n  from = {a}\n}}", keeps=(a,), proven=True)
        for a in addresses
    )
    return ForecastDocument(hosts=tuple(hosts), fixes=tuple(fixes), fix_proofs=(FixProof(),))


def terminal(forecast):
    return "\n".join(line.plain for line in for_terminal(forecast, everything=False))


def page(forecast):
    return forecast_page(forecast, everything=False)


@pytest.mark.parametrize("report", [terminal, for_pull_request, page])
def test_every_report_has_the_cause_the_fix_and_the_proof(report):
    text = report(renamed("x", "y"))

    assert "has a new name." in text
    assert text.count("from = a.old") == 2
    assert "with these 2 blocks, nothing is destroyed" in text
    assert "restore its block" not in text


def test_the_fix_comes_before_the_way_to_accept():
    text = for_pull_request(renamed("x"))

    assert text.index("moved {") < text.index("To accept")


def test_losses_with_one_origin_are_together():
    shared, own = renamed("a", "c", origin="random_id.x"), renamed("b")

    text = terminal(shared.model_copy(update={"hosts": (*shared.hosts, *own.hosts)}))

    assert text.index("one origin: random_id.x") < text.index('["c"]') < text.index('["b"]')


def test_thousands_of_moves_fit():
    forecast = renamed(*range(5000))

    lines, comment = terminal(forecast), for_pull_request(forecast)

    assert (lines.count("\n") < 300, len(comment.encode()) <= MAX_BYTES) == (True, True)
    assert all("--fix FILE" in text and "5,000 blocks" in text for text in (lines, comment))


def test_a_key_stays_text():
    forecast = renamed("<script>\x1b[2J```")

    assert "<script>" not in page(forecast)
    assert "\x1b" not in terminal(forecast)
    assert "````hcl" in for_pull_request(forecast)


def test_a_group_of_blocks_counts_as_one_fix_and_says_a_shared_sentence_once():
    forecast = renamed("a", "b")
    fixes = [
        fix.model_copy(update={"note": f"Add this. Matched by the same {name}."})
        for fix, name in zip(forecast.fixes, ("name", "bucket"), strict=True)
    ]
    other = FixRecord(kind="untaint", text="terraform untaint a.b", proven=True)

    text = terminal(forecast.model_copy(update={"fixes": (*fixes, other)}))

    assert "Add this. Matched by the same name. Matched by the same bucket." in text
    assert "with these 2 fixes" in text
