"""The plan to forecast: the user's own, or one made without touching anything."""

import json
import os
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lab.drivers import process
from lab.drivers.terraform import Terraform, Variables, first_error
from lab.forecast import state_copy
from lab.forecast.real_state import ASK_FOR_A_PLAN, Project
from lab.forecast.site import Site
from lab.model.errors import InputError, Place, ToolError, Unavailable, shown
from lab.model.pins import AWS, DOCKER, PROVIDERS, TOOLS, VERSION, Pin, parse_tool
from lab.model.plan import Change, Plan, parse_plan
from lab.model.state import parse_state
from lab.workspace import interference, providers
from lab.workspace.configuration import Configuration
from lab.workspace.screen import reaches_outside
from lab.workspace.settings import Settings

_HARMLESS_PROVIDERS = PROVIDERS.keys() - {AWS}
_PLAN_AGAIN = "Make a new plan."


@dataclass(frozen=True)
class Planner:
    project: Project
    site: Site
    tool: str | None

    def plan(self, settings: Settings) -> tuple[Plan, list[str]]:
        """Plan against a copy of the state. Returns warnings too."""
        configuration = Configuration.load(self.project.root)
        self._require_harmless(configuration)
        self.project.require_initialised()
        settings.check(configuration)
        if not (state := self.project.state()):
            raise InputError(
                f"the folder {self.project.root.name} has no state. Nothing has been applied."
            )
        self.site.secrets.learn(settings.sensitive_values(configuration, {}))
        versions = state_copy.locked_docker_versions(self.project.root / providers.LOCK_FILE)
        stopped: set[str] = set()
        copy, out = (self.site.folder.private / name for name in ("copy.tfstate", "plan"))
        if state_copy.refresh_deletes_stopped(versions):
            safe = state_copy.without_must_run(state, self.project.state_file() or Path())
            stopped = self._stopped(state)
        else:
            safe = state
        copy.write_text(json.dumps(safe))
        terraform = self._terraform(state.get("terraform_version", ""), exactly=False)
        variables = Variables([f.absolute() for f in settings.variable_files], settings.assignments)
        finished, log = terraform.plan(out, variables, state=copy), self.site.log("plan")
        if finished.code != 0:
            log.write("terraform plan", finished.stderr)
            uses_docker = DOCKER in providers.needed(configuration)
            interference.rule_out(self.site.folder, self.site.engine if uses_docker else None)
            raise InputError(
                f"terraform plan failed: {self.site.secrets.hide(first_error(finished))[:600]}\n"
                f"  Terraform's output: {shown(log.file)}"
            )
        plan = terraform.show(out)
        warnings = [
            f"{address} is stopped. Before docker provider 4, your own `terraform plan` will "
            "delete it, before any apply. Start it first, or save its files now."
            for address in sorted(stopped)
        ]
        return replace(
            plan, changes=tuple(_doomed(c) if c.address in stopped else c for c in plan.changes)
        ), warnings

    def read(self, file: Path) -> Plan:
        """A saved plan, or the JSON of one."""
        if not file.is_file():
            raise InputError(f"there is no file {shown(file)}. Check --plan.")
        state = self.project.state()
        try:
            document = (
                self._saved(file, state)
                if zipfile.is_zipfile(file)
                else json.loads(file.read_bytes())
            )
            if "planned_values" not in document:
                raise KeyError("planned_values")
            plan = parse_plan(document)
        except (ValueError, KeyError, TypeError, AttributeError, zipfile.BadZipFile):
            raise InputError(
                "this is damaged, or is no plan. Give it what `terraform plan -out=FILE` or "
                "`terraform show -json FILE` writes.",
                Place(file),
            ) from None
        if document.get("errored") or ("errored" not in document and _has_gaps(document, plan)):
            raise InputError(f"this plan failed, or is incomplete. {_PLAN_AGAIN}", Place(file))
        ids = {
            i.address: i.attributes.get("id")
            for i in parse_state(json.dumps(state or {})).instances
        }
        for change in plan.changes:
            if change.before and ids.get(
                change.address, change.before.get("id")
            ) != change.before.get("id"):
                raise InputError(
                    f"this plan is stale: {change.address} has been replaced since. {_PLAN_AGAIN}",
                    Place(file),
                )
        return plan

    def _saved(self, file: Path, state: Mapping[str, Any] | None) -> Any:
        self.project.require_initialised()
        with zipfile.ZipFile(file) as contents:
            planned_from = json.loads(contents.read("tfstate"))
        if state and any(state.get(key) != planned_from[key] for key in ("serial", "lineage")):
            raise InputError(
                f"this plan is stale: the state has changed since. {_PLAN_AGAIN}", Place(file)
            )
        terraform = self._terraform(planned_from["terraform_version"], exactly=True)
        try:
            return terraform.show_json(file.absolute())
        except ToolError as error:
            raise InputError(
                f"{error} Or pass what `terraform show -json` prints.", Place(file)
            ) from None

    def _require_harmless(self, configuration: Configuration) -> None:
        backends = [
            b
            for t in configuration.blocks("terraform")
            for b in t.blocks
            if b.name in ("backend", "cloud")
        ]
        if self.project.state_file() is None or any(b.labels != ("local",) for b in backends):
            raise InputError(f"the lab plans by itself on local state only. {ASK_FOR_A_PLAN}")
        for use in providers.uses(configuration):
            host = use.block.attribute("host") if use.block.name == "provider" else None
            is_remote = bool(
                host
                and host.literal
                and not host.literal.startswith("unix://")
                and host.literal != self.site.engine.address
            )
            if (
                use.source not in (*_HARMLESS_PROVIDERS, providers.BUILT_IN)
                or reaches_outside(use)
                or is_remote
            ):
                raise InputError(
                    f"the lab does not plan {use.block.address} by itself. {ASK_FOR_A_PLAN}",
                    use.block.place,
                )

    def _stopped(self, state: Mapping[str, Any]) -> set[str]:
        return {
            instance.address
            for instance in parse_state(json.dumps(state)).instances
            if instance.type == "docker_container"
            and instance.attributes.get("must_run")
            and (details := self.site.engine.inspect("container", instance.attributes["id"]))
            and not details["State"]["Running"]
        }

    def _terraform(self, version: str, *, exactly: bool) -> Terraform:
        """The version that the user has, with the user's own providers and variables."""
        toolchain, name, program = self.site.toolchain, self.project.tool, None
        if self.tool:
            program = toolchain.tool(parse_tool(self.tool))
        elif VERSION.fullmatch(version):
            with suppress(InputError, Unavailable):
                program = toolchain.program(Pin(name, version))
        if not program and exactly:
            raise InputError(
                f"only {name} {version} can read this plan. Name yours with --tool PATH."
            )
        program = program or toolchain.program(Pin(name, TOOLS[name]))
        passed = ("TF_VAR_", "TF_DATA_DIR", "TF_WORKSPACE", "TF_ENCRYPTION")
        environment = {
            k: v for k, v in os.environ.items() if k.startswith(passed) or not k.startswith("TF_")
        }
        environment |= {
            "CHECKPOINT_DISABLE": "1",
            "TMPDIR": str(self.site.folder.scratch),
            process.RUN_MARK: self.site.folder.id,
        }
        if not exactly:
            # A dev_overrides block could swap in a provider that the lock file does not name.
            (settings := self.site.folder.private / "terraformrc").touch()
            environment["TF_CLI_CONFIG_FILE"] = str(settings)
        if not exactly and DOCKER in providers.needed(Configuration.load(self.project.root)):
            environment |= self.site.engine.environment
        return Terraform(program.path, self.project.root, environment, self.site.stop)


def _doomed(change: Change) -> Change:
    """The user's own refresh deletes this container, and the apply then makes a new one."""
    if change.action in ("replace", "delete"):
        return change
    return replace(change, action="replace", because=("must_run",), reason="attributes")


def _has_gaps(document: Mapping[str, Any], plan: Plan) -> bool:
    """Terraform 1.5 does not mark a failed plan. It leaves out the resource that failed."""
    modules, planned = (
        [document.get("prior_state", {}).get("values", {}).get("root_module", {})],
        {c.address for c in plan.changes},
    )
    for module in modules:
        modules += module.get("child_modules", [])
    return any(
        resource["mode"] == "managed" and resource["address"] not in planned
        for module in modules
        for resource in module.get("resources", [])
    )
