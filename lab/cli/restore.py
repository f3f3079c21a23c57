import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from lab.cli import options
from lab.cli.command import command
from lab.core.errors import FINDING, OK, CheckFailed, InputError, Stopped

if TYPE_CHECKING:
    from lab.rescue.manifest import RecordedAnsible
    from lab.results.documents import RestoreDocument


def _repeated(*names: str, metavar: str, help: str) -> object:
    return Option(*names, metavar=metavar, help=f"{help} Can be repeated.")


def restore(
    folder: Annotated[
        str, Argument(metavar="FOLDER", help="The folder that `lab forecast --save` has filled.")
    ],
    dry_run: Annotated[
        bool, Option("--dry-run", help="Show what would be done, and change nothing.")
    ] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask before starting.")] = False,
    only: Annotated[
        list[str] | None,
        _repeated(metavar="NAME", help="Restore only this container, volume, machine or archive."),
    ] = None,
    into: Annotated[
        list[str] | None,
        _repeated(metavar="[OLD=]NEW", help="Restore what was saved from OLD into NEW."),
    ] = None,
    path: Annotated[
        list[str] | None,
        _repeated("--path", metavar="PATH", help="Restore only this path, folder or glob."),
    ] = None,
    exclude: Annotated[
        list[str] | None, _repeated(metavar="PATH", help="Leave this path, folder or glob out.")
    ] = None,
    overwrite: Annotated[
        bool,
        Option(
            "--overwrite",
            help="Also replace what was meant to change, or has changed since an earlier restore.",
        ),
    ] = False,
    no_playbook: Annotated[bool, Option("--no-playbook", help="Run no playbook.")] = False,
    no_restart: Annotated[
        bool, Option("--no-restart", help="Restart only what a database needs to have stopped.")
    ] = False,
    diff: options.Diff = False,
    everything: Annotated[bool, Option("--all", help="Do not shorten the lists of paths.")] = False,
    wait: Annotated[
        float, Option(metavar="SECONDS", min=0, help="Wait this long for each host to be ready.")
    ] = 300,
    state: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="Find the new hosts in this state, from `terraform state pull`. By default, "
            "the local state.",
        ),
    ] = None,
    live: Annotated[
        bool, Option("--live", help="Read the state from your backend, with your credentials.")
    ] = False,
    playbook: Annotated[
        str | None, Option(metavar="FILE", help="Run this playbook, and not the recorded one.")
    ] = None,
    inventory: Annotated[
        list[str] | None,
        _repeated(
            "--inventory",
            "-i",
            metavar="FILE",
            help="Use this inventory, and not the recorded one.",
        ),
    ] = None,
    extra_vars: Annotated[
        list[str] | None,
        _repeated(
            "--extra-vars",
            "-e",
            metavar="VARS",
            help="Extra variables for Ansible. A save records only those in files.",
        ),
    ] = None,
    vault_id: options.VaultIds = None,
    vault_password_file: Annotated[
        list[str] | None, Option(metavar="FILE", help="Read the Vault password from this file.")
    ] = None,
    json: options.Json = None,
) -> None:
    """Configure the hosts that an apply has replaced, and put the saved files back."""
    inputs = (state, playbook, *(inventory or ()))
    with command("restore", json, None, inputs, private_reports=diff) as running:
        from lab.cli.vault import split_vault_ids
        from lab.report import restore as report
        from lab.rescue.manifest import read_manifest
        from lab.restore import restoring
        from lab.restore.context import RestoreOptions

        manifest = read_manifest(Path(folder))
        variables = [_from_here(text) for text in extra_vars or ()]
        vault_ids = [*(vault_id or ()), *(f"default@{file}" for file in vault_password_file or ())]
        recorded = manifest.ansible
        if recorded and (manifest.machines or not no_playbook):
            variables += _ask_for_variables(recorded, variables)
            vault_ids = vault_ids or [*recorded.vault_ids, *_vault_prompts(recorded)]
        vault_files, vault_passwords = split_vault_ids(vault_ids)
        asked = RestoreOptions(
            only=only or (),
            into=into or (),
            paths=path or (),
            excluded=exclude or (),
            is_dry_run=dry_run,
            overwrites=overwrite,
            runs_playbook=not no_playbook,
            restarts=not no_restart,
            with_diffs=diff,
            state_file=Path(state) if state else None,
            is_live=live,
            playbook=Path(playbook) if playbook else None,
            inventories=[Path(name) for name in inventory or ()],
            extra_variables=variables,
            vault_ids=list(map(_from_here, vault_files)),
            vault_passwords=vault_passwords,
            wait_seconds=wait,
        )

        with ExitStack() as display:
            listeners = [display.enter_context(running.progress())]

            def confirm(intended: "RestoreDocument") -> None:
                if not any(host.target and not host.problem for host in intended.hosts):
                    return
                # The progress display would draw over the question.
                display.close()
                running.print_lines(report.intention(intended, everything))
                if not yes and _can_ask() and not _agrees():
                    raise CheckFailed("Nothing was changed.")
                listeners.append(display.enter_context(running.progress()))

            document = restoring.restore(
                Path(folder), asked, running.stop, lambda event: listeners[-1](event), confirm
            )
        running.set_result(document)
        running.exit_code = OK if document.is_complete else FINDING
        if dry_run:
            running.print_lines(report.intention(document, everything))
            running.print_lines([report.dry_run_verdict(document)])
        else:
            running.print_lines(report.result(document, everything))


def _from_here(text: str) -> str:
    """Make the file in @FILE or LABEL@FILE absolute. Ansible runs in the folder of the save."""
    label, at, name = text.partition("@") if "@" in text else ("", "", text)
    is_file = "=" not in label and not label.startswith("{") and os.path.isfile(name)  # noqa: PTH113
    return f"{label}{at}{Path(name).absolute()}" if is_file else text


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _agrees() -> bool:
    print("Go on? [y/N] ", end="", file=sys.stderr, flush=True)
    return _answer(sys.stdin.readline).strip().lower() in ("y", "yes")


def _answer(read: Callable[[], str]) -> str:
    # The lab's own handler only records the signal, and would not end the question.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return read()
    except (KeyboardInterrupt, EOFError):
        raise Stopped(signal.SIGINT) from None
    finally:
        signal.signal(signal.SIGINT, handler)


def _ask_for_variables(recorded: "RecordedAnsible", given: Sequence[str]) -> list[str]:
    import getpass
    import json
    import re
    from functools import partial

    if any(text.startswith("@") for text in given):
        return []
    missing = [
        name
        for name in recorded.literal_variables
        if not re.search(rf"""(?<!\w){re.escape(name)}["']?\s*[=:]""", " ".join(given))
    ]
    if missing and not _can_ask():
        raise InputError(
            "the forecast had extra variables, whose values a save does not record. "
            f"Add: {' '.join(f'-e {name}=VALUE' for name in missing)}"
        )
    values = {name: _answer(partial(getpass.getpass, f"Value of {name}: ")) for name in missing}
    return [json.dumps(values)] if values else []


def _vault_prompts(recorded: "RecordedAnsible") -> list[str]:
    if recorded.vault_prompts and not _can_ask():
        raise InputError(
            "the Vault password was typed for the forecast, and a save does not record it. "
            "Add --vault-password-file or --vault-id."
        )
    return [f"{label}@prompt" for label in recorded.vault_prompts]
