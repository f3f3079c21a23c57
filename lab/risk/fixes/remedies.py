"""The fixes for losses that no move prevents."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from lab.risk.causes.addresses import is_only_in_state
from lab.risk.causes.model import Cause, Link
from lab.risk.fixes import releases
from lab.risk.fixes.code_edits import CodeEdits, Site
from lab.risk.fixes.model import Fix, Matches
from lab.risk.fixes.uploads import delivery
from lab.terraform.plan import Change, Plan

if TYPE_CHECKING:
    from lab.terraform.configuration import Configuration


def remedies(
    plan: Plan,
    matches: Matches,
    causes: Mapping[str, Cause],
    at_risk: Collection[str],
    hide: Callable[[str], str],
    configuration: "Configuration | None" = None,
) -> list[Fix]:
    """The fixes for the resources in `at_risk`. Of two alternatives, the better one is first."""
    moving = _moving(matches)
    wanted = set(at_risk) - moving
    losses = [c for c in plan.changes if c.address in wanted and c.destroys and not c.is_deposed]
    if not losses:
        return []
    replacements = _Replacements(plan, moving, hide, configuration)
    for loss in losses:
        if loss.action == "replace" and loss.address in causes:
            replacements.add(loss, causes[loss.address])
    deleted = [loss for loss in losses if loss.action == "delete" and not is_only_in_state(loss)]
    return [*replacements.fixes(), *releases.forgetting(plan, deleted, moving, configuration)]


def _moving(matches: Matches) -> set[str]:
    """The addresses whose fix is a move, even if it is not known which one."""
    moves = [*matches.moves, *(move for shift in matches.shifts for move in shift.moves)]
    moves += (move for cycle in matches.swaps for move in cycle)
    return {
        *(address for move in moves for address in (move.old, move.new)),
        *(address for shift in matches.shifts for address in shift.dropped),
        *matches.ambiguous,
        *matches.uncertain,
    }


class _Replacements:
    """Finds where each replacement can be stopped, and then writes one fix for each such block."""

    def __init__(
        self,
        plan: Plan,
        moving: set[str],
        hide: Callable[[str], str],
        configuration: "Configuration | None",
    ) -> None:
        self._plan, self._moving, self._hide = plan, moving, hide
        self._edits = CodeEdits(plan, hide, configuration)
        self._changes = {c.address: c for c in plan.changes if not c.is_deposed}
        # By block: each place to stop a replacement, with the address of the loss that it prevents.
        self._sites: dict[str, list[tuple[Site, str]]] = defaultdict(list)
        self._out_of_reach: dict[str, list[str]] = defaultdict(list)
        self._need_several_blocks: set[str] = set()

    def add(self, loss: Change, cause: Cause) -> None:
        causes = (cause, *cause.others)
        links = [link for each in causes for link in each.chain]
        if any(link.address in self._moving for link in links):
            return
        stops = [self._stop(each) for each in causes]
        sites = [stop[0] for stop in stops if stop]
        if len(sites) < len(stops):
            call = self._edits.downloaded_call(loss.address)
            if call and loss.reason != "requested":
                self._out_of_reach[call].append(loss.address)
            return
        # These values stay as they are, because the change behind them is stopped.
        settled = {(x.address, x.path[0]) for stop in stops if stop for x in stop[1] if x.path}
        for site in sites:
            paths = [p for p in site.paths if (site.change.address, p[0]) not in settled]
            site = replace(site, paths=tuple(paths) or site.paths)
            self._sites[site.block].append((site, loss.address))
        if len({site.block for site in sites}) > 1:
            self._need_several_blocks.add(loss.address)

    def _stop(self, cause: Cause) -> tuple[Site, Sequence[Link]] | None:
        """The place nearest to the origin that a fix can reach, and the links that lead to it."""
        changes = [self._changes.get(link.address) for link in cause.chain]
        reasons = [change.reason if change else None for change in changes]
        if "requested" in reasons:
            return None
        # What a trigger watches is meant to change, so a fix leaves that alone.
        is_triggered = "triggered" in reasons and "tainted" not in reasons
        last = reasons.index("triggered") if is_triggered else len(changes) - 1
        for position in range(last, -1, -1):
            change, link = changes[position], cause.chain[position]
            if change and (site := self._edits.site(change, link, cause)):
                return site, cause.chain[:position]
        return None

    def fixes(self) -> Iterator[Fix]:
        for found in self._sites.values():
            by_reason: dict[str | None, list[tuple[Site, str]]] = defaultdict(list)
            for site, loss in found:
                by_reason[None if site.paths else site.change.reason].append((site, loss))
            for reason, group in by_reason.items():
                sites = list({(s.change.address, s.paths): s for s, _ in group}.values())
                keeps = tuple(dict.fromkeys(loss for _, loss in group))
                if reason == "tainted":
                    yield releases.untainting([site.change for site in sites], keeps)
                elif reason == "triggered":
                    yield self._edits.without_trigger(sites[0].block, keeps)
                else:
                    yield from self._for_values(sites, keeps)
        for call, addresses in self._out_of_reach.items():
            yield self._edits.in_module_call(call, addresses)

    def _for_values(self, sites: Sequence[Site], keeps: Sequence[str]) -> list[Fix]:
        ignoring = self._edits.ignoring(sites, keeps)
        changes = [site.change for site in sites]
        if ignoring and (delivering := delivery(self._plan, changes, ignoring, self._hide)):
            return [delivering]
        if ignoring and self._need_several_blocks.intersection(keeps):
            return [ignoring]
        fixes = [ignoring, self._edits.pinning(sites, keeps)]
        if all(site.changed_by == "outside" for site in sites):
            fixes.reverse()
        return [fix for fix in fixes if fix]
