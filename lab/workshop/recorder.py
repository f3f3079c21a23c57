"""Stands in for `terraform` in a learner's shell, and notes what each apply or destroy did.

The arguments are the folder for the notes, the real program, and that program's own arguments.
This starts on every call of terraform, so it imports only the standard library.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def main(folder: Path, program: str, words: list[str]) -> int:
    command, *options = words or [""]
    if command not in ("apply", "destroy") or {"-h", "-help", "--help"} & {*options}:
        os.execv(program, [program, *words])
    # Ctrl-C is for Terraform, which gets it from the terminal too.
    interrupts = []
    signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    note = folder / f"{time.time_ns()}.json"
    _save_plan(program, command, options, note.with_suffix(".tfplan"))
    if interrupts:
        return 128 + signal.SIGINT
    code = subprocess.call([program, *words])
    note.write_text(json.dumps({"command": command, "succeeded": code == 0}))
    return code if code >= 0 else 128 - code


def _save_plan(program: str, command: str, options: list[str], file: Path) -> None:
    """Save the plan that the command is about to make or use."""
    is_value = len(options) > 1 and options[-2].lstrip("-") in ("var-file", "state", "backup")
    if options and not is_value and _is_file(options[-1]):
        file.write_bytes(Path(options[-1]).read_bytes())
        return
    kept = [option for option in options if not option.lstrip("-").startswith("auto-approve")]
    mode = ["-destroy"] if command == "destroy" else []
    subprocess.run(
        [program, "plan", *mode, *kept, "-input=false", f"-out={file}"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )


def _is_file(word: str) -> bool:
    return not word.startswith("-") and "=" not in word and Path(word).is_file()


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:]))
