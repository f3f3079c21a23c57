"""Restores a rescue folder. The command and the scenario step both start here."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from lab.core.errors import InputError, LabError, Stopped, ToolError, display_path
from lab.core.stop import Stop
from lab.forecast.context import ForecastContext
from lab.forecast.options import ForecastOptions
from lab.planner.project import UserProject
from lab.rescue.folder import Rescue
from lab.rescue.manifest import Archive
from lab.restore.choice import ChosenArchive, chosen_archives, matches
from lab.restore.context import RestoreContext, RestoreOptions
from lab.restore.host_restore import HostRestore
from lab.restore.journal import Journal
from lab.restore.playbook import Configuring, recorded_ansible
from lab.restore.records import record_of
from lab.restore.saved_host import SavedHost
from lab.restore.shared_volumes import share_decisions
from lab.restore.target import NoSuccessor, Target
from lab.results.documents import RestoreDocument
from lab.results.events import Listener
from lab.workspace import cleanup
from lab.workspace.folder import RunFolder


def restore(
    folder: Path,
    options: RestoreOptions,
    stop: Stop,
    listener: Listener,
    confirm: Callable[[RestoreDocument], None] = lambda intended: None,
) -> RestoreDocument:
    """`confirm` sees what will be done before anything is changed, and may raise an error.

    After a signal, this returns what was done so far. Check `stop` afterwards.
    """
    rescue, journal = Rescue.open(folder), Journal(folder)
    chosen = chosen_archives(rescue.manifest, options)
    inventory, playbook = recorded_ansible(rescue.manifest, options)
    home = options.home or (Path.cwd() if options.is_dry_run else folder)
    tools = ForecastContext(
        ForecastOptions(umask=0o022, home=home), UserProject(Path.cwd()), stop, listener
    )
    context = RestoreContext(rescue, options, tools, inventory)
    with ExitStack() as stack:
        hosts = [_checked_host(context, journal, one) for one in chosen]
        _check_patterns(options, hosts)
        if not options.is_dry_run:
            stack.enter_context(journal.locked())
            _clean_up_after_killed_runs(folder)
        journal.load()
        stack.enter_context(closing(tools))
        stack.enter_context(context.on_exit)

        for host, one in zip(hosts, chosen, strict=True):
            if not one.left_out and (host.saved.items or playbook):
                with host.noting_failure():
                    host.successor = _successor(context, journal, one)
                    host.progress = journal.progress(host.archive, host.target.identity)
                    host.adopt_progress_of_script()
                    host.target.wait()
        share_decisions(hosts, journal)
        configuring = Configuring(context, playbook) if playbook else None
        if configuring:
            _each(hosts, configuring.choose_hosts)
        _each(hosts, HostRestore.survey)

        def document(*, is_final: bool) -> RestoreDocument:
            records = tuple(record_of(host, is_final=is_final) for host in hosts)
            not_saved = _not_saved(rescue)
            has_failed = any(record.has_failed for record in records) or any(
                database.outcome == "not-back" for h in hosts for database in h.saved.databases
            )
            return RestoreDocument(
                is_dry_run=not is_final,
                is_complete=not (has_failed or not_saved),
                playbook=display_path(playbook.file) if playbook else None,
                hosts=records,
                not_saved=not_saved,
            )

        if not options.is_dry_run:
            confirm(document(is_final=False))
            with suppress(Stopped):
                _carry_out(hosts, configuring)
        if options.with_diffs:
            with suppress(Stopped):
                _each(hosts, HostRestore.add_diffs)
        result = document(is_final=not options.is_dry_run)
        if not result.is_complete:
            # After a lost connection, the clean-up fails too. The next run does it.
            with suppress(ToolError):
                stack.close()
        return result


def _carry_out(hosts: Sequence[HostRestore], configuring: Configuring | None) -> None:
    """Each step is taken for all hosts, because a container may use several archives' files."""
    if configuring and configuring.run(hosts):
        _each(hosts, lambda host: host.target.wait())
        _each(hosts, HostRestore.survey)
    try:
        _each(hosts, HostRestore.write_sparse_files)
        _each(hosts, HostRestore.stop_programs)
        _each(hosts, HostRestore.write)
    finally:
        for host in hosts:
            if host.successor:
                host.start_programs()
    _each(hosts, HostRestore.verify)


def _each(hosts: Sequence[HostRestore], step: Callable[[HostRestore], None]) -> None:
    for host in hosts:
        host.context.tools.stop.check()
        if host.successor and not host.problem:
            with host.noting_failure():
                step(host)


def _checked_host(context: RestoreContext, journal: Journal, chosen: ChosenArchive) -> HostRestore:
    archive, rescue = chosen.archive, context.rescue
    if chosen.left_out:
        nothing = SavedHost(archive.model_copy(update={"databases": ()}), (), context.options)
        note = f"This archive is left out: {chosen.left_out}."
        return HostRestore(context, journal, archive, nothing, notes=[note])
    file = rescue.folder / archive.file
    with context.tools.meter("Checking", file.stat().st_size if file.exists() else None) as meter:
        rescue.check(archive, meter)
    saved = SavedHost(archive, rescue.paths(archive), context.options)
    return HostRestore(context, journal, archive, saved)


def _check_patterns(options: RestoreOptions, hosts: Sequence[HostRestore]) -> None:
    for option, patterns in (("--path", options.paths), ("--exclude", options.excluded)):
        for pattern in patterns:
            if not any(matches(pattern, path) for host in hosts for path in host.saved.items):
                raise InputError(
                    f"{option} {pattern} matches no saved path. --dry-run lists the paths. "
                    "Those of a volume start at the volume's own root."
                )


def _clean_up_after_killed_runs(folder: Path) -> None:
    """Their Ansible may still be running, and their containers keep a volume from being removed."""
    for run in RunFolder.all_in(folder):
        with suppress(LabError):
            cleanup.remove_run(run)


def _successor(context: RestoreContext, journal: Journal, chosen: ChosenArchive) -> Target:
    archive = chosen.archive
    target = _find(context, archive, chosen.into)
    is_asked_for = chosen.into or context.options.overwrites
    if not is_asked_for and journal.is_later_host(archive, target.identity):
        name = context.tools.secrets.hide(target.name)
        raise NoSuccessor(
            f"this rescue was already restored into an earlier {archive.kind}, so {name} may have "
            f"newer data. Use the rescue of the last apply, or add --into {archive.file}={name} "
            "to go back to this one."
        )
    return target


def _find(context: RestoreContext, archive: Archive, into: str | None) -> Target:
    if archive.kind == "machine":
        from lab.restore.machines import find_machine

        return find_machine(context, archive, into)
    from lab.restore.docker.successors import find_container, find_volume

    return (find_volume if archive.kind == "volume" else find_container)(context, archive, into)


def _not_saved(rescue: Rescue) -> tuple[str, ...]:
    manifest = rescue.manifest
    if manifest.is_complete:
        return ()
    unfinished = (
        f"The save ended before it had copied {one.address}." for one in manifest.unfinished
    )
    return (*manifest.failures, *unfinished) or ("The save did not finish.",)
