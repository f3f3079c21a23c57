from lab.cli import options
from lab.cli.command import command
from lab.core.errors import ToolError


def doctor(json: options.Json = None) -> None:
    """Check this machine, and name the fix for each thing that is missing."""
    with command("doctor", json) as running:
        from lab.report.console import MARKS, text
        from lab.toolchain.doctor import examine
        from lab.toolchain.programs import Toolchain

        checks = list(examine(Toolchain(running.stop, lambda _: None)))
        running.result["checks"] = checks
        marks = {"ok": MARKS["passed"], "later": MARKS["skipped"], "missing": MARKS["failed"]}
        for check in checks:
            words = f"{check.found}. {check.fix}" if check.fix else check.found
            line = text(marks[check.status], (f" {check.subject:<17}", "bold"), words)
            running.console.print(line, soft_wrap=True)
        if missing := [check.subject for check in checks if check.status == "missing"]:
            raise ToolError(f"the lab cannot run without: {', '.join(missing)}")
