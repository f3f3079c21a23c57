import os
import signal
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lab.cli.command import command
from lab.core.errors import InputError, suggestion


def shell(
    host: Annotated[str | None, Argument(help="A host's name. The first if left out.")] = None,
    words: Annotated[
        list[str] | None, Argument(metavar="[-- COMMAND...]", help="Run this, not a shell.")
    ] = None,
    run: Annotated[
        str | None, Option("--run", metavar="ID", help="Which kept run. The newest if left out.")
    ] = None,
    workspace: Annotated[
        bool, Option("--workspace", help="Enter the copy, where terraform and ansible work.")
    ] = False,
) -> None:
    """Open a shell in a host, or in the workspace, that `lab run --keep` left up."""
    with command("shell"):
        from lab.drivers import terraform
        from lab.drivers.docker.engine import Engine
        from lab.hosts.discovery import find_hosts
        from lab.hosts.host import select
        from lab.workspace import shells
        from lab.workspace.folder import RunFolder

        if host and sys.argv[-len(words or ()) - 2] == "--":
            words = [host, *(words or ())]
            host = None
        if host and workspace:
            raise InputError("name a host, or else pass --workspace.")
        kept = {
            folder.id: (folder, folder.root)
            for folder in RunFolder.all_in(Path.cwd())
            if folder.root and (folder.shell_settings.exists() if workspace else folder.uses_docker)
        }
        if not kept:
            what = "a workspace to enter" if workspace else "hosts"
            raise InputError(f"no run in this folder has {what}. Try: lab run upload --keep")
        if run and run not in kept:
            raise InputError(f'there is no kept run "{run}". {suggestion(run, kept)}')
        folder, root = kept[run or list(kept)[-1]]
        folder.scratch.mkdir(mode=0o700, exist_ok=True)
        if workspace:
            opened = shells.in_workspace(folder, words or ())
        else:
            engine = Engine()
            hosts = find_hosts(terraform.read_state(root), engine, folder.id, root, folder.scratch)
            chosen = select(hosts, [host] if host else None)[0]
            opened = shells.in_host(chosen, engine, words or ())
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.chdir(opened.folder)
        os.execvpe(opened.command[0], list(opened.command), opened.environment)
