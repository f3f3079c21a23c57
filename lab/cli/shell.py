import os
import signal
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lab.cli.command import command
from lab.core.errors import InputError, suggestion


def shell(
    host: Annotated[str | None, Argument(help="A host's name. By default, the first host.")] = None,
    command_line: Annotated[
        list[str] | None,
        Argument(metavar="[-- COMMAND...]", help="A command to run instead of a shell."),
    ] = None,
    run: Annotated[
        str | None,
        Option("--run", metavar="ID", help="The id of a kept run. By default, the newest."),
    ] = None,
    workspace: Annotated[
        bool,
        Option(
            "--workspace",
            help="Open the shell in the run's copy of the configuration, where you can run "
            "terraform and ansible.",
        ),
    ] = False,
) -> None:
    """After `lab run --keep`, open a shell in a host or in the copy of the configuration."""
    with command("shell"):
        from lab.drivers import terraform
        from lab.drivers.docker.engine import Engine
        from lab.hosts.discovery import find_hosts
        from lab.hosts.host import select
        from lab.workspace import shells
        from lab.workspace.folder import RunFolder

        if host and sys.argv[-len(command_line or ()) - 2] == "--":
            command_line = [host, *(command_line or ())]
            host = None
        if host and workspace:
            raise InputError("name a host or pass --workspace, but not both.")
        kept = {
            folder.id: (folder, folder.root)
            for folder in RunFolder.all_in(Path.cwd())
            if folder.root and (folder.shell_settings.exists() if workspace else folder.uses_docker)
        }
        if not kept:
            what = "a workspace to open a shell in" if workspace else "hosts"
            raise InputError(f"no run in this folder has {what}. Try: lab run upload --keep")
        if run and run not in kept:
            raise InputError(f'there is no kept run "{run}". {suggestion(run, kept)}')
        folder, root = kept[run or list(kept)[-1]]
        folder.scratch.mkdir(mode=0o700, exist_ok=True)
        if workspace:
            shell_command = shells.in_workspace(folder, command_line or ())
        else:
            engine = Engine()
            hosts = find_hosts(terraform.read_state(root), engine, folder.id, root, folder.scratch)
            chosen = select(hosts, [host] if host else None)[0]
            shell_command = shells.in_host(chosen, engine, command_line or ())
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.chdir(shell_command.folder)
        os.execvpe(shell_command.command[0], list(shell_command.command), shell_command.environment)
