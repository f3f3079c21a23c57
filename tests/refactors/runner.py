"""Applies the old code of generated cases, several to a root module, and judges the lab's fixes."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tests.refactors.answer import answer_for
from tests.refactors.generator import Case, generate
from tests.refactors.oracle import FIX_FILE, Failed, User, Verdict, judge
from tests.refactors.writing import write

PROVIDERS = ("local@2.9.0", "null@3.3.0", "random@3.9.0", "time@0.14.0", "tls@4.3.0")
BATCH_SIZE = 15


@dataclass(frozen=True)
class Result:
    case: Case
    verdict: Verdict
    # It is kept only if one of its cases has a fault.
    folder: Path


def run(seed, numbers, folder, batch_size=BATCH_SIZE, jobs=1):
    cases = [generate(seed, number) for number in numbers]
    batches = [cases[start : start + batch_size] for start in range(0, len(cases), batch_size)]
    with ThreadPoolExecutor(jobs) as pool:
        for results in pool.map(lambda batch: _run_batch(batch, folder), batches):
            yield from results


def pull_request(cases, folder):
    """A root module with the state of the old code, and with the new code."""
    user = User(folder / "root", folder / "scratch")
    for case in cases:
        write(case.old, user.root)
    user.init(*PROVIDERS)
    user.apply()
    for case in cases:
        for thing in case.tainted:
            user.terraform("taint", case.old.addresses()[thing])
    for case in cases:
        write(case.new, user.root)
    user.init()
    return user


def _run_batch(cases, parent):
    folder = parent / f"cases {cases[0].number}-{cases[-1].number}"
    user = pull_request(cases, folder)
    objects, answers = user.objects(), [answer_for(case) for case in cases]
    assert set(objects.values()) == {old for answer in answers for old in answer.belongs}
    shutil.copy(user.state_file, folder / "before.tfstate")
    try:
        forecast = user.forecast()
        user.follow(forecast)
        fates = user.fates(objects)
        verdicts = [judge(answer, forecast, fates) for answer in answers]
    except Failed as failure:
        if len(cases) > 1:
            half = len(cases) // 2
            return _run_batch(cases[:half], parent) + _run_batch(cases[half:], parent)
        verdicts = [Verdict(failures=[str(failure)])]
    if any(verdict.faults for verdict in verdicts):
        _undo_fixes(user, folder)
    else:
        shutil.rmtree(folder)
    return [Result(case, verdict, folder) for case, verdict in zip(cases, verdicts, strict=True)]


def _undo_fixes(user, folder):
    """Leave the root module as the lab saw it, with that plan beside it."""
    shutil.move(folder / "before.tfstate", user.state_file)
    if (user.root / FIX_FILE).exists():
        shutil.move(user.root / FIX_FILE, folder)
    user.save_plan("plan")
