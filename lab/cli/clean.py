from pathlib import Path

from lab.cli import options
from lab.cli.command import command
from lab.core.errors import as_lab_error


def clean(json: options.Json = None) -> None:
    """Remove the runs started in this folder, with their containers and logs.

    Runs that are still in progress are left alone.
    """
    with command("clean", json) as running:
        from lab.workspace.cleanup import remove_run
        from lab.workspace.folder import RunFolder

        removed: list[str] = []
        in_progress: list[str] = []
        running.result |= {"removed": removed, "running": in_progress}
        for folder in RunFolder.all_in(Path.cwd()):
            running.stop.check()
            try:
                (removed if remove_run(folder) else in_progress).append(folder.id)
            except Exception as raised:
                error = as_lab_error(raised)
                running.report_error(f"could not remove {folder.id}: {error}", error.exit_code)
        lines = [
            *(f"Removed {run}" for run in removed),
            *(f"Skipped {run}: still running" for run in in_progress),
        ]
        if lines or not running.errors:
            running.console.print("\n".join(lines) or "Nothing to remove in .lab/runs.")
