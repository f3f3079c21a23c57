"""The search for the fixes that work, against a stand-in that plans by the fixes' notes."""

from dataclasses import replace

import pytest

from lab.planner.fixes.proof import NotComparable, Prover
from lab.planner.fixes.state_edits import Rejected
from lab.risk.fixes.model import Fix, Move
from lab.terraform.plan import Change, Plan


def original(count):
    doomed = [Change(f"a.r{n}", "a", "replace", before={"id": n}) for n in range(count)]
    return Plan((*doomed, Change("a.safe", "a", "none", before={"id": "safe"})))


def fix(number, effect="works", kind="ignore-changes"):
    return Fix(kind, f"{kind} {number}", effect, [f"a.r{number}"])


def prove(count, fixes, **options):
    plan, calls = original(count), []

    def plan_with(applied):
        calls.append(applied)
        effects = {each.note for each in applied}
        if "invalid" in effects:
            raise Rejected("Terraform reports an error")
        kept = {a for each in applied if each.note != "useless" for a in each.keeps}
        changes = [replace(c, action="none") if c.address in kept else c for c in plan.changes]
        if "harmful" in effects:
            changes[-1] = replace(changes[-1], action="delete")
        if "other object" in effects:
            changes[0] = replace(changes[0], before={"id": "other"})
        return Plan(tuple(changes))

    return *Prover(plan, plan_with, **options).prove(fixes), calls


def test_fixes_that_work_take_one_plan():
    records, proof, calls = prove(4, [fix(0), fix(1), fix(2)])

    assert [record.proven for record in records] == [True] * 3
    assert (proof.still_destroyed, len(calls)) == (("a.r3",), 1)


@pytest.mark.parametrize("effect", ["invalid", "useless", "harmful", "other object"])
def test_one_bad_fix_is_withdrawn_and_the_others_are_proven_without_it(effect):
    good = [fix(n) for n in range(1, 9)]

    records, proof, calls = prove(9, [fix(0, effect), *good])

    assert [(r.text, r.proven) for r in records] == [(each.text, True) for each in good]
    assert ([w.keeps for w in proof.withdrawn], proof.still_destroyed) == ([("a.r0",)], ("a.r0",))
    assert any({each.text for each in call} == {each.text for each in good} for call in calls)


def test_a_fix_that_the_lab_cannot_apply_is_offered_as_not_proven():
    fixes = [fix(0, "manual"), fix(1)]

    records, proof, _ = prove(2, fixes, why_not_applied=lambda f: "nobody can" * (f is fixes[0]))

    found = {record.keeps: (record.proven, record.not_proven_because) for record in records}
    assert found == {("a.r0",): (False, "nobody can"), ("a.r1",): (True, None)}
    assert proof.still_destroyed == ("a.r0",)


def test_alternatives_are_never_in_one_plan():
    records, _, calls = prove(2, [fix(0), fix(0, kind="pinned-value"), fix(1)])

    assert [(r.proven, r.is_alternative) for r in records] == [
        *((True, False), (True, True), (True, False))
    ]
    assert [sum(each.keeps == ["a.r0"] for each in call) for call in calls] == [1, 1]


def test_an_alternative_takes_the_place_of_a_fix_that_fails():
    records, proof, _ = prove(2, [fix(0, "invalid"), fix(0, kind="pinned-value"), fix(1)])

    assert [(r.kind, r.proven, r.is_alternative) for r in records] == [
        *(("pinned-value", True, False), ("ignore-changes", True, False))
    ]
    assert proof.still_destroyed == ()


def test_many_bad_fixes_end_the_search_and_nothing_untried_is_proven():
    records, _, calls = prove(200, [fix(n, "invalid") for n in range(200)])

    assert len(calls) < 20
    assert records
    assert all(record.not_proven_because and not record.proven for record in records)


def test_moves_that_become_certain_are_taken_too():
    def moves_in(plan):
        later = replace(fix(1, kind="moved"), moves=[Move("a.r1", "a.new")])
        return [later] if plan.changes[1].destroys else []

    records, proof, _ = prove(2, [fix(0, kind="moved")], moves_in=moves_in)

    assert [(r.to, r.proven) for r in records] == [(None, True), ("a.new", True)]
    assert proof.still_destroyed == ()


def test_a_fix_is_not_blamed_if_the_copy_fails_without_it():
    def plan_with(fixes):
        raise Rejected("Terraform reports an error")

    with pytest.raises(NotComparable):
        Prover(original(1), plan_with).prove([fix(0)])
