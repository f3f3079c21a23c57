"""The generator's answers are right by Terraform, and the oracle notices each kind of fault."""

import pytest

from tests.refactors.answer import Answer, answer_for
from tests.refactors.generator import generate
from tests.refactors.oracle import Fate, judge, right_fates
from tests.refactors.runner import pull_request

NO_FIXES = {"fixes": [], "hosts": []}


@pytest.mark.thorough
def test_with_each_object_where_it_belongs_terraform_destroys_only_what_the_answer_says(tmp_path):
    cases = [generate(0, number) for number in range(1, 41)]
    user = pull_request(cases, tmp_path)
    objects, answers = user.objects(), [answer_for(case) for case in cases]
    belongs = {old: new for answer in answers for old, new in answer.belongs.items()}
    assert set(objects.values()) == belongs.keys()

    user.rearrange(belongs)

    assert user.fates(objects) == {
        old: fate for answer in answers for old, fate in right_fates(answer).items()
    }


@pytest.mark.quick
def test_a_seed_and_a_number_fix_a_case_and_twins_are_few():
    cases = [generate(1, number) for number in range(1, 301)]
    assert cases[7] == generate(1, 8) != generate(2, 8)
    assert 0 < sum(bool(answer_for(case).twins) for case in cases) < 20


@pytest.mark.quick
@pytest.mark.parametrize(
    ("first", "second", "fault"),
    [
        (Fate("a[2]", True), Fate("a[0]", False), None),
        (Fate("a[0]", False), Fate("a[1]", True), "not kept"),
        (Fate("a[2]", True), Fate("a[0]", True), "not kept"),
        (Fate("a[2]", True), Fate("b", False), "wrong move"),
        (Fate("b", False), Fate("a[0]", False), "wrong move"),
    ],
)
def test_the_oracle_follows_each_object_of_a_shift(first, second, fault):
    answer = Answer({"a[0]": None, "a[1]": "a[0]"})
    faults = judge(answer, NO_FIXES, {"a[0]": first, "a[1]": second}).faults
    assert [text.split(":")[0] for text in faults] == ([fault] if fault else [])


@pytest.mark.quick
def test_the_oracle_counts_a_lucky_guess_a_false_proof_and_a_wrong_cause():
    answer = Answer({"a": "b"}, twins=frozenset("a"), causes={"a": {"renamed"}})
    forecast = {
        "fixes": [{"kind": "moved", "keeps": ["a"], "proven": True}],
        "hosts": [{"address": "a", "action": "delete", "cause": {"kind": "tainted"}}],
    }
    faults = judge(answer, forecast, {"a": Fate("b", True)}).faults
    assert [text.split(":")[0] for text in faults] == ["wrong move", "false proof", "wrong cause"]


@pytest.mark.quick
@pytest.mark.parametrize(("key", "is_wrong"), [("web", False), ("db", True)])
def test_the_oracle_checks_the_keys_of_a_conversion_to_for_each(key, is_wrong):
    old = "module.m[1].a.b"
    answer = Answer({old: old}, items={old: ("web",)})
    text = f'moved {{\n  from = module.m[1]\n  to   = module.m["{key}"]\n}}\n'
    forecast = {"fixes": [{"kind": "for-each", "keeps": [old], "text": text}], "hosts": []}
    assert bool(judge(answer, forecast, {old: Fate(old, False)}).wrong_moves) is is_wrong
