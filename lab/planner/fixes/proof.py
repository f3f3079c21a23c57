"""Decides, with as few plans as it can, which fixes keep their objects and harm no others."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from lab.core.errors import LabError
from lab.planner.fixes.objects import Comparison, compare, first_difference
from lab.planner.fixes.state_edits import Rejected
from lab.results.fixes import FixProof, FixRecord, WithdrawnFix
from lab.risk.fixes.alternatives import alternative_rounds, compatible
from lab.risk.fixes.model import Fix
from lab.terraform.address import without_keys
from lab.terraform.plan import Plan

# Finding one bad fix among many takes two plans for each halving.
_MOST_PLANS = 16
_MOST_ROUNDS_OF_MOVES = 4
_TOO_MANY_PLANS = "Terraform rejected other fixes, and the lab stopped before it had tried this one"
_WITH_MOVES = "Add each moved block to the root module."
_CONVERSION = "The proof gave each key the values of its index, so your conversion must do so too."


class NotComparable(LabError):
    """Even without a fix, the private copy does not plan as the original does."""


@dataclass(frozen=True)
class _Trial:
    fixes: Sequence[Fix]
    plan: Plan
    comparison: Comparison


@dataclass
class Prover:
    original: Plan
    # Plans a private copy with these fixes. Raises Rejected if there is no plan.
    plan_with: Callable[[Sequence[Fix]], Plan]
    # The moves that are certain in a plan.
    moves_in: Callable[[Plan], Sequence[Fix]] = lambda plan: ()
    # What an index shift drops. The original plan relabels these objects, and a fix deletes them.
    dropped: Collection[str] = ()
    why_not_applied: Callable[[Fix], str | None] = lambda fix: None
    # The fixes that stop the replacements at these addresses of a plan.
    remedies_in: Callable[[Plan, Collection[str]], Sequence[Fix]] = lambda plan, addresses: ()
    _plans: int = 0
    _is_comparable: bool = False
    # These have the identities of the fixes as keys.
    _withdrawn: dict[int, WithdrawnFix] = field(default_factory=dict)
    _untried: dict[int, str] = field(default_factory=dict)

    def require_comparable(self) -> None:
        if self._is_comparable:
            return
        try:
            address = first_difference(self.original, self.plan_with(()))
        except Rejected as error:
            raise NotComparable(f"the lab's own plan of the folder fails: {error}") from None
        if address:
            raise NotComparable(
                f"the lab's own plan of the folder differs from this plan, at {address}"
            )
        self._is_comparable = True

    def prove(self, fixes: Sequence[Fix]) -> tuple[tuple[FixRecord, ...], FixProof]:
        first, *later = self._rounds(fixes)
        trial = self._largest_harmless(first, None)
        trial, added = self._with_more_moves(trial)
        trials = [self._only_helpful(trial)]
        if for_edits := self._for_moved_and_edited(trial):
            added += for_edits
            later.append(for_edits)
        for alternatives in later:
            base = compatible(trials[0].fixes if trials[0] else (), alternatives)
            trial = self._largest_harmless(alternatives, None, base)
            trials.append(self._only_helpful(trial, {*map(id, base)}))
        return self._records([*fixes, *added], [trial for trial in trials if trial])

    def plan_ahead(self, fixes: Sequence[Fix]) -> None:
        """Make the first plan that `prove` would make, if `plan_with` remembers its plans."""
        if first := self._rounds(fixes)[0]:
            self.plan_with(first)

    def _rounds(self, fixes: Sequence[Fix]) -> list[list[Fix]]:
        self._untried = {id(fix): why for fix in fixes if (why := self.why_not_applied(fix))}
        tried = [fix for fix in fixes if id(fix) not in self._untried]
        rounds = alternative_rounds([fix for fix in tried if not fix.is_optional])
        return [*rounds, *alternative_rounds([fix for fix in tried if fix.is_optional])] or [[]]

    def _try(self, fixes: Sequence[Fix]) -> _Trial:
        plan = self.plan_with(fixes)
        comparison = compare(self.original, plan, fixes)
        mends_shift = any(fix.kind in ("state-mv", "for-each") for fix in fixes)
        dropped = self.dropped if mends_shift else ()
        for address in comparison.newly_destroyed:
            if not any(f"{address}.".startswith(f"{each}.") for each in dropped):
                raise Rejected(f"the plan with it destroys {address}, which is otherwise kept")
        return _Trial(fixes, plan, comparison)

    def _largest_harmless(
        self, fixes: Sequence[Fix], best: _Trial | None, base: Sequence[Fix] = ()
    ) -> _Trial | None:
        """Add as many of the fixes as possible to those of `best`, or else to `base`."""
        groups = [fixes] if fixes else []
        while groups:
            group = groups.pop()
            if self._plans >= _MOST_PLANS:
                self._untried.update(dict.fromkeys(map(id, group), _TOO_MANY_PLANS))
                continue
            try:
                self._plans += 1
                best = self._try([*(best.fixes if best else base), *group])
            except Rejected as error:
                # Do not blame a fix for what the copy does without it too.
                self.require_comparable()
                if group[1:]:
                    groups += _halves(group, str(error))
                else:
                    self._withdraw(group[0], str(error))
        return best

    def _with_more_moves(self, trial: _Trial | None) -> tuple[_Trial | None, list[Fix]]:
        """A name that was unknown, because it comes from a moved resource, is known now."""
        added: list[Fix] = []
        for _ in range(_MOST_ROUNDS_OF_MOVES):
            if not (trial and trial.comparison.destroyed):
                break
            earlier, tried = trial.comparison.earlier_address, {fix.text for fix in added}
            more = [
                replace(fix, keeps=[earlier.get(address, address) for address in fix.keeps])
                for fix in self.moves_in(trial.plan)
                if fix.kind == "moved" and fix.text not in tried
            ]
            refuted = {a for fix in self._withdrawn.values() for a in fix.keeps}
            if not (more := [fix for fix in more if refuted.isdisjoint(fix.keeps)]):
                break
            added += more
            trial = self._largest_harmless(more, trial)
        return trial, added

    def _for_moved_and_edited(self, trial: _Trial | None) -> list[Fix]:
        """ignore_changes for what is replaced at its new address, with the moves that it needs."""
        if not (trial and trial.comparison.destroyed):
            return []
        moves = {a: fix for fix in trial.fixes if fix.kind == "moved" for a in fix.keeps}
        earlier, lost = trial.comparison.earlier_address, moves.keys() - trial.comparison.kept
        found = []
        for fix in self.remedies_in(trial.plan, {new for new in earlier if earlier[new] in lost}):
            if fix.kind != "ignore-changes" or self.why_not_applied(fix):
                continue
            keeps = tuple(earlier[address] for address in fix.keeps)
            needed = {moves[a].text: moves[a] for a in keeps if id(moves[a]) in self._withdrawn}
            if needed:
                fix = replace(
                    fix,
                    text="\n".join([*needed, f"# In {fix.block}:\n{fix.text}"]),
                    note=f"{_WITH_MOVES} {fix.note.replace(' this ', ' the lifecycle block ', 1)}",
                    moves=tuple(move for each in needed.values() for move in each.moves),
                )
            found.append(replace(fix, keeps=keeps))
        return found

    def _only_helpful(self, trial: _Trial | None, base: Collection[int] = ()) -> _Trial | None:
        """The proof of the others must not rest on a fix that is not offered."""
        while trial:
            kept, own = trial.comparison.kept, [f for f in trial.fixes if id(f) not in base]
            if not (useless := [fix for fix in own if kept.isdisjoint(fix.keeps)]):
                break
            for fix in useless:
                self._withdraw(fix, f"the plan with it still destroys {_lost(fix, trial)}")
            rest = [fix for fix in own if id(fix) not in self._withdrawn]
            shared = [fix for fix in trial.fixes if id(fix) in base]
            trial = self._largest_harmless(rest, None, shared) if rest else None
        return trial

    def _withdraw(self, fix: Fix, reason: str) -> None:
        self._withdrawn[id(fix)] = WithdrawnFix(
            kind=fix.kind, keeps=tuple(fix.keeps), reason=reason
        )

    def _records(
        self, fixes: Sequence[Fix], trials: Sequence[_Trial]
    ) -> tuple[tuple[FixRecord, ...], FixProof]:
        trial_of = {id(fix): trial for trial in reversed(trials) for fix in trial.fixes}
        offered = [fix for fix in fixes if id(fix) not in self._withdrawn]
        offered.sort(key=lambda fix: (id(fix) not in trial_of, fix.kind != "moved"))
        first, *_ = alternative_rounds(offered) or [[]]
        preferred = {*map(id, first)}
        records = []
        for fix in offered:
            fields = self._verdict(fix, trial_of.get(id(fix)))
            records.append(FixRecord.of(fix, is_alternative=id(fix) not in preferred, **fields))
        proven = preferred & trial_of.keys()
        together = next((t for t in trials if {*map(id, t.fixes)} == proven), None)
        if proven and not together:
            # An alternative has taken the place of a fix that failed.
            try:
                together = self._try([fix for fix in first if id(fix) in proven])
            except Rejected as error:
                raise NotComparable(f"the fixes fail together: {error}") from None
        destroyed = tuple(change.address for change in self.original.changes if change.destroys)
        return tuple(records), FixProof(
            still_destroyed=together.comparison.destroyed if together else destroyed,
            withdrawn=tuple(self._withdrawn.values()),
        )

    def _verdict(self, fix: Fix, trial: _Trial | None) -> dict[str, object]:
        if not trial:
            return {"not_proven_because": self._untried.get(id(fix), _TOO_MANY_PLANS)}
        kept = trial.comparison.kept
        lost = [address for address in fix.keeps if address not in kept]
        notes = [
            fix.note,
            _CONVERSION if fix.kind == "for-each" else "",
            f"It does not keep {_some(lost)}." if lost else "",
        ]
        return {
            "proven": True,
            "keeps": tuple(address for address in fix.keeps if address in kept),
            "note": " ".join(filter(None, notes)),
        }


def _halves(fixes: Sequence[Fix], error: str) -> list[Sequence[Fix]]:
    """The fixes that the error names come first, and are therefore tried last."""

    def is_named(fix: Fix) -> bool:
        names = [*fix.keeps, *(a for move in fix.moves for a in (move.old, move.new))]
        return any(f" {name} " in words for a in names for name in (a, without_keys(a)))

    words = f" {' '.join(word.rstrip('.,:') for word in error.split())} "
    named, others = [f for f in fixes if is_named(f)], [f for f in fixes if not is_named(f)]
    middle = len(fixes) // 2
    return [named, others] if named and others else [fixes[middle:], fixes[:middle]]


def _lost(fix: Fix, trial: _Trial) -> str:
    earlier, keeps = trial.comparison.earlier_address, set(fix.keeps)
    changes = (c for c in trial.plan.changes if c.destroys and earlier.get(c.address) in keeps)
    names = sorted({name for change in changes for name in change.because})
    return _some(fix.keeps) + (f", because of {', '.join(names)}" if names else "")


def _some(addresses: Sequence[str]) -> str:
    return addresses[0] + (f" and {len(addresses) - 1:,} more" if addresses[1:] else "")
