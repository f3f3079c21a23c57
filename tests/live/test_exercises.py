"""An exercise is judged by what the solution does, not by how it is written."""

import pytest

from lab import bundled
from tests.driver import leftovers
from tests.live.solutions import SOLUTIONS, moved
from tests.terminal import Terminal


@pytest.mark.parametrize(
    "name",
    [n if n == "keep-orders" else pytest.param(n, marks=pytest.mark.thorough) for n in SOLUTIONS],
)
def test_the_starting_files_and_a_wrong_solution_fail_and_two_different_right_ones_pass(
    project, name
):
    (wrong, failed_check), right, also_right = SOLUTIONS[name]

    def write(files):
        for file, text in files.items():
            project.write(f"exercise-{name}/{file}", text)

    learner = Terminal(project, "workshop", name, "--lang", "en")
    assert f"exercise-{name}/main.tf" in learner.read_to()
    assert "Hint 1 of 3" in learner.press("h")
    own = project.write(f"exercise-{name}/broken.tf", "\nresource {{")
    assert f"exercise-{name}/broken.tf:2: this is not valid HCL" in learner.press()
    own.unlink()

    # Left out of the one exercise that CI runs, to keep it short.
    if name != "keep-orders":
        assert "Not yet" in learner.press()
    write(wrong)
    verdict = learner.press()
    assert failed_check in verdict, verdict
    assert "Not yet" in verdict

    write(right)
    assert "Solved" in learner.press()
    assert learner.leave("")[0] == 0

    write(also_right)
    result = project.lab("workshop", name, "--lang", "en", "--allow-unconfined")
    assert (result.code, "Solved" in result.out) == (0, True), result.err
    assert [left for run_id in project.run_ids for left in leftovers(run_id)] == []


@pytest.mark.thorough
def test_a_refactor_is_rescued_only_by_the_right_moves(project):
    learner = Terminal(project, "workshop", "rescue-refactor", "--lang", "en")
    shown = learner.read_to()
    while "exercise-rescue-refactor/main.tf" not in shown:
        shown = learner.press("1" if " 1) " in shown else "")
    told = " ".join(learner.transcript.split())
    assert "changes from count to for_each, which makes it" in told
    assert "moved {" not in told
    main_tf = project.folder / "exercise-rescue-refactor/main.tf"
    refactored, swapped = main_tf.read_text(), moved("osaka", "tokyo")
    hiding = refactored.replace("[network_mode, log_opts]", "all")

    for wrong, failed_check in (
        (refactored, "create"),
        ((bundled.CONFIGURATIONS / "shops/main.tf").read_text(), 'shop["tokyo"]'),
        (refactored + swapped, "replace"),
        (hiding + swapped, "hostname"),
    ):
        main_tf.write_text(wrong)
        verdict = learner.press()
        assert (failed_check in verdict, "Not yet" in verdict) == (True, True), verdict

    main_tf.write_text(refactored + moved("tokyo", "osaka"))
    assert "Solved" in learner.press()
    assert learner.leave("")[0] == 0
    assert [left for run_id in project.run_ids for left in leftovers(run_id)] == []
