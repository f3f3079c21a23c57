"""An upgrade's report as a comment on a pull request."""

from collections.abc import Iterator, Sequence

from lab.report import fixes
from lab.report.formats import comment, markdown
from lab.report.upgrade import wording
from lab.report.upgrade.accept_entries import entries
from lab.report.upgrade.groups import Group, grouped
from lab.report.upgrade.verdict import conditions, marked_verdict
from lab.results.documents import UpgradeDocument

_MOST_PLACES = 10
_MOST_VALUES = 10
_OPEN_WARNINGS = 3


def for_pull_request(result: UpgradeDocument, accept_file: str) -> str:
    def table(title: str, groups: Sequence[Group], *, is_folded: bool) -> comment.Table:
        rows = [row for group in groups for row in _rows(group, result)]
        headings = ["Finding", "Resource", "What happens", "State → plan"]
        return comment.Table(title, headings, rows, is_folded)

    groups = grouped(result.findings)
    blocking = [group for group in groups if group.first.is_blocking]
    others = [group for group in groups if not group.first.is_blocking]
    is_open = any(g.first.accepted or g.first.first_apply == "replace" for g in others)
    adapted = [[markdown.code(a.address), markdown.escaped(a.change)] for a in result.adaptations]
    return comment.fitted(
        marked_verdict(result),
        [
            comment.Messages("Error", [result.error] if result.error else [], 1),
            table("Findings", blocking, is_folded=False),
            fixes.CommentPart(fixes.sections(result.fixes, result.fix_proofs)),
            table("Accepted, or not caused by the upgrade", others, is_folded=not is_open),
            *map(_section, wording.sections(result)),
            comment.Table(wording.ADAPTED, ["Resource", "Adaptation"], adapted, is_folded=True),
            comment.AcceptedEntries("upgrade", [(accept_file, e) for e in entries(result)]),
            comment.Messages("Warning", result.warnings, _OPEN_WARNINGS),
        ],
        [conditions(result)],
    )


def _section(section: wording.Section) -> comment.Table:
    rows = [[_places(places), markdown.escaped(statement)] for statement, places in section.rows]
    return comment.Table(section.title, ["Resource", "Details"], rows, is_folded=True)


def _rows(group: Group, result: UpgradeDocument) -> Iterator[list[str]]:
    for each in (group, *group.followers):
        is_several = len(each.findings) > 1
        title = markdown.escaped(each.title) if is_several else markdown.code(each.title)
        what = markdown.escaped(wording.what_happens(each.first))
        what = _lines(what, markdown.escaped(wording.cause(each)))
        yield [
            wording.label(each.first) if each is group else "↳ as a result",
            _lines(title, _places(each.places)),
            _lines(what, *_risks(each), markdown.escaped(wording.evidence(each, result))),
            _values(each),
        ]


def _risks(group: Group) -> Iterator[str]:
    risks = dict.fromkeys(risk for _, finding in group.examples for risk in finding.risks)
    for risk in risks:
        yield f"**{risk.shown_outcome}:** {markdown.escaped(wording.consequence(risk))}"


def _values(group: Group) -> str:
    lines = []
    for address, finding in group.examples:
        lines += [f"In {markdown.code(address)}:"] if address and finding.values else []
        for each in wording.differences(finding):
            old, new = (markdown.code(wording.value(side)) for side in (each.old, each.new))
            lines.append(f"{markdown.code(each.attribute)}: {old} → {new}")
    return _lines(*lines[:_MOST_VALUES], "and more" if lines[_MOST_VALUES:] else "")


def _places(places: Sequence[str]) -> str:
    shown, rest = wording.abridged(places, _MOST_PLACES)
    return _lines(*map(markdown.code, shown), rest)


def _lines(*lines: str) -> str:
    return "<br>".join(filter(None, lines))
