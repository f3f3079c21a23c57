"""The fixes of a forecast or an upgrade, as the terminal, a comment and a page show them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lab.core.plural import counted, first_few
from lab.report.formats import markdown
from lab.report.formats.lines import Line
from lab.report.formats.text import one_line
from lab.results.fixes import FixProof, FixRecord
from lab.risk.fixes.model import FixKind

TITLE = "How to keep them"
_TITLES: dict[FixKind, str] = {
    "moved": "Add moved blocks",
    "for-each": "Convert count to for_each",
    "state-mv": "Move the objects in the state",
    "removed": "Add removed blocks",
    "state-rm": "Take the objects out of the state",
    "ignore-changes": "Ignore the change",
    "pinned-value": "Pin the value",
    "untaint": "Remove the taint",
    "remove-trigger": "Remove the trigger",
    "manual": "Edit the module",
    "deliver-file": "Deliver the file another way",
}
_BLOCKS = ("moved", "removed")
_MOST_LINES = 100
_MOST_CHARACTERS = 8000
_MOST_GROUPS = 12
_MOST_SENTENCES = 8
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")
_MOST_NAMES = 3


@dataclass(frozen=True)
class FixGroup:
    """Fixes that are pasted in one go."""

    title: str
    is_proven: bool
    notes: Sequence[str]
    text: str
    language: str
    # What the text leaves out, and where to get that.
    omission: str

    @property
    def status(self) -> str:
        return "proven" if self.is_proven else "not proven"


@dataclass(frozen=True)
class FixSection:
    """The fixes for one plan."""

    plan: str | None
    groups: Sequence[FixGroup]
    # What the plan with the fixes showed, or why there was none.
    conclusions: Sequence[str]


def sections(
    fixes: Sequence[FixRecord], proofs: Sequence[FixProof], everything: bool = False
) -> list[FixSection]:
    found = []
    for proof in proofs:
        own = [fix for fix in fixes if fix.plan == proof.plan]
        alike = defaultdict(list)
        for fix in own:
            alike[_group_key(fix)].append(fix)
        shown = list(alike.values())[: None if everything else _MOST_GROUPS]
        rest = len(own) - sum(map(len, shown))
        more = [f"--json has {_fixes(rest)} more."] if rest else []
        groups = [_group(each, everything) for each in shown]
        found.append(FixSection(proof.plan, groups, [*more, *_conclusions(own, proof)]))
    return found


def _group_key(fix: FixRecord) -> tuple[object, ...]:
    note = "" if fix.kind in _BLOCKS else fix.note
    return fix.kind, fix.is_alternative, fix.proven, fix.not_proven_because, note


def _notes(fixes: Sequence[FixRecord]) -> list[str]:
    """A sentence that the notes of several blocks share is said once."""
    notes = list(dict.fromkeys(fix.note for fix in fixes if fix.note))
    if not notes[1:]:
        return notes
    sentences = list(dict.fromkeys(s for note in notes for s in _SENTENCE_END.split(note)))
    # Warnings come before the reasons for the matches, so that they are not the ones left out.
    sentences.sort(key=lambda sentence: sentence.startswith("Matched by"))
    more = ["--json has the note of each block."] if sentences[_MOST_SENTENCES:] else []
    return [" ".join([*sentences[:_MOST_SENTENCES], *more])]


def _group(fixes: Sequence[FixRecord], everything: bool) -> FixGroup:
    first, texts = fixes[0], list(dict.fromkeys(fix.text.strip("\n") for fix in fixes))
    shown, lines, characters = [], 0, 0
    # A fix is shown whole or not at all: half of a series of commands would do harm.
    for text in texts:
        lines, characters = lines + text.count("\n") + 2, characters + len(text)
        if not everything and (lines > _MOST_LINES or characters > _MOST_CHARACTERS):
            break
        shown.append(text)
    where = "--fix FILE writes them all" if first.kind == "moved" else "--json has the whole text"
    left_out = f"Shown: {len(shown):,} of {len(texts):,}" if shown else "This is too long to show"
    notes = _notes(fixes)
    if reason := first.not_proven_because:
        notes.append(f"This is not proven, because {reason}.")
    kept = list(dict.fromkeys(address for fix in fixes for address in fix.keeps))
    title = _TITLES[first.kind]
    title = f"Or {title[0].lower()}{title[1:]}" if first.is_alternative else title
    return FixGroup(
        f"{title}, to keep {first_few(kept, _MOST_NAMES)}" if kept else title,
        first.proven,
        notes,
        "\n\n".join(shown),
        "sh" if first.kind in ("state-mv", "state-rm", "untaint") else "hcl",
        f"{left_out}. {where}." if len(shown) < len(texts) else "",
    )


def _conclusions(fixes: Sequence[FixRecord], proof: FixProof) -> Iterator[str]:
    if proof.not_planned_because:
        yield f"Not proven: {proof.not_planned_because}"
    if proven := [fix for fix in fixes if fix.proven and not fix.is_alternative]:
        is_blocks = all(fix.kind in _BLOCKS for fix in proven)
        # Beside other fixes, a group of blocks is one fix, as it is shown.
        count = len(proven) if is_blocks else len({*map(_group_key, proven)})
        several = counted(count, "block") if is_blocks else _fixes(count)
        these = f"these {several}" if count > 1 else f"this {several.removeprefix('1 ')}"
        left = proof.still_destroyed
        result = (
            f"the apply still destroys {first_few(left, _MOST_NAMES)}"
            if left
            else "nothing is destroyed"
        )
        yield f"The lab planned a private copy: with {these}, {result}."
    for fix in proof.withdrawn[:_MOST_NAMES]:
        kept = first_few(fix.keeps, _MOST_NAMES)
        yield f"The lab tried `{fix.kind}` for {kept}, but {fix.reason}."
    if rest := proof.withdrawn[_MOST_NAMES:]:
        yield f"--json lists {_fixes(len(rest))} more that the lab tried and does not offer."


def _fixes(count: int) -> str:
    return f"{count:,} {'fix' if count == 1 else 'fixes'}"


def for_terminal(found: Sequence[FixSection]) -> Iterator[Line]:
    for section in found:
        plan = (one_line(f"{section.plan}: ") if section.plan else "", "dim")
        yield Line.of("\n", plan, (TITLE, "bold"))
        for group in section.groups:
            status = (f"({group.status})", "green" if group.is_proven else "yellow")
            yield Line.of("\n  ", (one_line(group.title), "bold"), " ", status)
            yield from (Line.of(f"  {one_line(note)}") for note in group.notes)
            for line in f"\n{group.text}".split("\n") if group.text else ():
                yield Line.of((f"    {line}" if line else "", "cyan"))
            if group.omission:
                yield Line.of(f"\n  {group.omission}")
        yield Line.of()
        yield from (Line.of(f"  {one_line(sentence)}") for sentence in section.conclusions)


class CommentPart:
    """For `comment.fitted`. An item is a group, or the conclusions above its groups."""

    def __init__(self, found: Sequence[FixSection]) -> None:
        self._items = [item for section in found for item in _markdown(section)]

    def __len__(self) -> int:
        return len(self._items)

    def render(self, count: int) -> str:
        return "\n".join(self._items[:count])

    def omission(self, count: int) -> str:
        return "some of the fixes, of which `--fix FILE` writes the moved blocks"


def _markdown(section: FixSection) -> Iterator[str]:
    plan = f" in {markdown.code(section.plan)}" if section.plan else ""
    conclusions = (f"{markdown.with_code(sentence)}\n" for sentence in section.conclusions)
    yield "\n".join([f"#### {TITLE}{plan}\n", *conclusions])
    for group in section.groups:
        notes = " ".join(map(markdown.with_code, group.notes))
        parts = [f"**{markdown.escaped(group.title)}** ({group.status}). {notes}".strip() + "\n"]
        parts += [markdown.fenced(group.text, group.language)] if group.text else []
        parts += [f"{markdown.escaped(group.omission)}\n"] if group.omission else []
        yield "\n".join(parts)
