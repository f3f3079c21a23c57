"""The main step of action.yml: runs the lab, and writes the job summary and the outputs.

It exits with 0 whatever the lab finds, so that the later steps can write the comment first.
"""

import glob
import hashlib
import os
import secrets
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

from lab.core.errors import FINDING, NO_RESULT, OK, InputError, ToolError, as_lab_error
from lab.forecast.plans.state_identity import state_identity
from lab.report.formats.markdown import code, failure
from lab.report.formats.text import printable


def main() -> None:
    folder = Path(mkdtemp(prefix="lifecycle-lab-", dir=os.environ["RUNNER_TEMP"]))
    files = {
        "markdown": folder / "summary.md",
        "json": folder / "result.json",
        "html": folder / "report.html",
    }
    # The runner obeys lines such as "::error::" in the log, and a plan can put any text there.
    token = secrets.token_hex()
    print(f"::stop-commands::{token}", flush=True)
    fails_on_findings = True
    try:
        fails_on_findings = is_true("fail-on-findings")
        is_true("comment")
        exit_code = run_lab(lab_arguments(), files)
    except Exception as raised:
        error = as_lab_error(raised)
        files["markdown"].write_text(failure("The check could not be made", str(error)), "utf-8")
        print(printable(str(error)))
        exit_code = error.exit_code
    print(f"\n::{token}::")

    # The comment stays if a later job ends before this step, so it has to name its commit.
    checked = f"Checked {code(given('name'))}" if given("name") else "Checked"
    summary = files["markdown"].read_text("utf-8") + f"\n{checked} at {os.environ['COMMIT']}.\n"
    files["markdown"].write_text(summary, "utf-8")
    append("GITHUB_STEP_SUMMARY", summary)
    fails = exit_code != OK and (exit_code != FINDING or fails_on_findings)
    if exit_code != OK:
        verdict = summary.partition("\n")[0].lstrip("#✗✓ ").replace("%", "%25")
        print(f"::{'error' if fails else 'warning'} title=lifecycle-lab::{verdict}")
    outputs = {
        "result": {OK: "passed", FINDING: "findings"}.get(exit_code, "error"),
        "exit-code": exit_code,
        "fails": str(fails).lower(),
        "comment-id": comment_id(),
        **{name: file for name, file in files.items() if file.exists()},
    }
    append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def lab_arguments() -> list[str]:
    command, directory = given("command"), given("directory")
    try:
        options = shlex.split(given("args"))
    except ValueError as error:
        raise InputError(f'the input "args" cannot be split into options: {error}.') from None
    names = {option.partition("=")[0] for option in options}
    if names & {"--markdown", "--json", "--html"}:
        raise InputError(
            "the Action writes the reports itself. Remove --markdown, --json and --html from "
            '"args", and use the outputs of the same names.'
        )
    options += [f"--{name}={given(name)}" for name in ("state", "skip") if given(name)]
    options += ["--live"] if is_true("live") else []
    # An absolute path is never taken for an option.
    root = [os.path.abspath(directory)] if directory else []
    if command == "forecast":
        if given("skip"):
            raise InputError('only upgrade has halves to skip. Remove the input "skip".')
        plans = plan_files()
        return [command, *root, *(f"--plan={p}" if root else p for p in plans), *options]
    if command != "upgrade":
        raise InputError(f'the input "command" must be forecast or upgrade, not "{command}".')
    if given("plan"):
        raise InputError('upgrade makes its own plans. Remove "plan", and set "directory".')
    if not names & {"--to", "--from-lock", "--from-ref"}:
        options.append(f"--from-ref={base_commit(Path(directory))}")
    return [command, *root, *options]


def plan_files() -> list[str]:
    files: list[str] = []
    for pattern in filter(None, map(str.strip, given("plan").splitlines())):
        # Terragrunt puts the plans of a stack in a hidden folder.
        found = sorted(glob.glob(pattern, recursive=True, include_hidden=True))  # noqa: PTH207
        # The lab reports a pattern that matches nothing, and still forecasts the other plans.
        files += map(os.path.abspath, found if found and not Path(pattern).is_file() else [pattern])
    return files


def base_commit(root: Path) -> str:
    """The base's short id. A shallow clone does not have that commit, so this fetches it."""

    def git(*arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(["git", "-C", root, *arguments], capture_output=True, check=False)

    base = given("base")
    if not root.is_dir():
        raise InputError(f'there is no folder {root}. Check the input "directory".')
    # GitHub gives zeros for the push that creates a branch.
    if not base.strip("0") or base.startswith("-"):
        raise InputError('there is no base commit to compare with. Set the input "base".')
    if git("cat-file", "-e", f"{base}^{{commit}}").returncode:
        is_shallow = git("rev-parse", "--is-shallow-repository").stdout.strip() == b"true"
        depth = ["--depth=1"] if is_shallow else []
        if git("fetch", "--no-tags", *depth, "origin", base).returncode:
            raise ToolError(
                f"the base commit {base} could not be fetched. "
                "Give actions/checkout the input `fetch-depth: 0`."
            )
        base = "FETCH_HEAD"
    return git("rev-parse", "--short=12", f"{base}^{{commit}}").stdout.decode().strip()


def run_lab(arguments: list[str], files: dict[str, Path]) -> int:
    outputs = [f"--{name}={file}" for name, file in files.items()]
    command, *rest = arguments
    # -I keeps Python from importing the pull request's own files.
    lab = [sys.executable, "-I", "-X", "utf8", "-m", "lab", command, *outputs, *rest]
    with subprocess.Popen(lab, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT) as process:
        # When a job is cancelled, only this process gets the signal. The lab needs it to clean up.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda received, _: process.send_signal(received))
    if not files["markdown"].is_file():
        raise InputError(
            'the lab wrote no summary. Read the job\'s log, and check the options in "args".'
        )
    return process.returncode if process.returncode >= 0 else NO_RESULT


def comment_id() -> str:
    """Each use of the Action keeps its own comment, so that a pass never overwrites a finding."""
    job = [os.environ.get(name, "") for name in ("GITHUB_WORKFLOW", "GITHUB_JOB", "MATRIX")]
    what = [given(name) for name in ("command", "plan", "directory", "args", "name")]
    what += [f"{n}={given(n)}" for n in ("state", "live", "skip") if given(n) not in ("", "false")]
    # A reusable workflow has the same job and inputs for every environment. Only the state differs.
    states = [] if given("name") else states_checked()
    return "lifecycle-lab-" + hashlib.sha256(repr([job, what, states]).encode()).hexdigest()[:16]


def states_checked() -> list[str]:
    directory, plans = given("directory"), map(Path, plan_files())
    found = {state_identity(Path(directory or plan.parent), plan) for plan in plans}
    return sorted(found) or [state_identity(Path(directory), None)]


def given(name: str) -> str:
    return os.environ[f"INPUT_{name.upper().replace('-', '_')}"].strip()


def is_true(name: str) -> bool:
    if (value := given(name).lower()) not in ("true", "false"):
        raise InputError(f'the input "{name}" must be true or false, not "{given(name)}".')
    return value == "true"


def append(variable: str, text: str) -> None:
    with Path(os.environ[variable]).open("a", encoding="utf-8") as file:
        file.write(text)


if __name__ == "__main__":
    main()
