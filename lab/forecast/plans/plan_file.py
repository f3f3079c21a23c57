"""Reads the file that --plan names: a saved plan, or its JSON."""

import io
import json
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, Location, ToolError
from lab.forecast.context import ForecastContext
from lab.forecast.plans import plan_format, plan_json, staleness
from lab.forecast.plans.plan_sources import STANDARD_INPUT
from lab.terraform.plan import Plan, parse_plan

MAX_MEGABYTES = 500
MAX_DEPTH = 200
# What reading raises if a file does not have the form of a plan.
UNREADABLE_PLAN = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    zipfile.BadZipFile,
    zlib.error,
)

# The number of the field that lists the -target addresses, in Terraform's planfile.proto.
_TARGETS_FIELD = 5


@dataclass(frozen=True)
class PlanToForecast:
    plan: Plan
    warnings: Sequence[str] = ()
    # True if the plan omits resources, and the lab cannot tell whether the cause is -target or an
    # error during planning.
    may_have_failed: bool = False
    # The ids of the stopped containers that the user's own refresh deletes, whatever the code says.
    deleted_by_refresh: frozenset[str] = frozenset()


@dataclass(frozen=True)
class PlanReader:
    context: ForecastContext
    file: Path

    def read(self) -> PlanToForecast:
        try:
            data = self._read_bytes()
            if data.startswith(b"PK"):
                return self._from_saved_plan(data)
            text = plan_json.as_text(data)
            del data
            document = plan_json.parse(text)
            if "encrypted_data" in document:
                document = self._show(text.encode(), "", exactly=False)
            del text
            return self._from_json(document)
        except RecursionError:
            raise self._too_deep() from None
        except MemoryError:
            raise self._error(
                "this plan does not fit in memory. "
                "Free some memory, or use -target to make a smaller plan."
            ) from None
        except json.JSONDecodeError as error:
            raise self._error(plan_format.why_not_json(error)) from None
        except UNREADABLE_PLAN:
            raise self._error(plan_format.DAMAGED) from None

    def _read_bytes(self) -> bytes:
        """Read the file, up to the size limit. Call this only once: the file may be a pipe."""
        limit = MAX_MEGABYTES * 1_000_000
        is_piped = self.file is STANDARD_INPUT
        if is_piped and sys.stdin.isatty():
            raise InputError(
                "nothing is piped to the lab. Run `terraform show -json FILE | lab forecast -`."
            )
        try:
            if not is_piped and self.file.stat().st_size > limit:
                raise self._too_large()
            with nullcontext(sys.stdin.buffer) if is_piped else self.file.open("rb") as stream:
                data = bytearray()
                while len(data) <= limit and (chunk := stream.read(1 << 20)):
                    data += chunk
        except FileNotFoundError:
            raise self._error(
                "there is no such file. Check the path, and that the plan was made."
            ) from None
        except OSError as error:
            raise self._error(
                f"this file cannot be read: {error.strerror}. Check the path."
            ) from None
        if len(data) > limit:
            raise self._too_large()
        return bytes(data)

    def _from_saved_plan(self, data: bytes) -> PlanToForecast:
        # A zip archive ends with its table of contents.
        if not zipfile.is_zipfile(io.BytesIO(data)):
            raise self._error(plan_format.CUT_OFF)
        with zipfile.ZipFile(io.BytesIO(data)) as contents:
            if any(m.file_size > MAX_MEGABYTES * 1_000_000 for m in contents.infolist()):
                raise self._too_large()
            planned_from = json.loads(contents.read("tfstate"))
            is_targeted = _TARGETS_FIELD in _field_numbers(contents.read("tfplan"))
        warnings = staleness.check_saved(self.context.project, planned_from, Location(self.file))
        document = self._show(data, planned_from["terraform_version"], exactly=True)
        plan = self._parse(document)
        # Terraform 1.5 does not mark a plan as failed. It only omits the resource that failed.
        if _may_hide_failure(document) and plan.left_out and not is_targeted:
            raise self._error(plan_format.PLAN_FAILED)
        return PlanToForecast(plan, warnings)

    def _from_json(self, document: Mapping[str, Any]) -> PlanToForecast:
        plan = self._parse(document)
        warnings = staleness.check_json(self.context.project, plan, Location(self.file))
        if may_have_failed := _may_hide_failure(document) and bool(plan.left_out):
            warnings.append(
                "This plan omits some resources. In Terraform 1.4 and 1.5, a plan's JSON does not "
                "say whether the cause is -target or an error. Pass the saved plan instead."
            )
        return PlanToForecast(plan, warnings, may_have_failed)

    def _show(self, data: bytes, version: str, *, exactly: bool) -> Any:
        from lab.forecast.plans.user_terraform import UserTerraform

        (copy := self.context.folder.private / "given.plan").write_bytes(data)
        tool = UserTerraform(self.context)
        terraform = tool.at_version(version, exactly=exactly, extra_environment={})
        try:
            return terraform.show_json(copy)
        except ToolError as error:
            self.context.stop.check()
            # Check this only now, because `init` makes no folder if it has nothing to install.
            self.context.project.require_initialised()
            raise self._error(f"{error} {plan_format.PASS_JSON}") from None

    def _parse(self, document: Mapping[str, Any]) -> Plan:
        if plan_json.is_deeper_than(MAX_DEPTH, document):
            raise self._too_deep()
        try:
            plan_format.check_is_plan(document)
            return parse_plan(document)
        except InputError as error:
            raise self._error(str(error)) from None

    def _error(self, message: str) -> InputError:
        return InputError(message, Location(self.file))

    def _too_large(self) -> InputError:
        return self._error(
            f"this file is over the limit of {MAX_MEGABYTES} MB for a plan. "
            "Use -target to make a smaller plan."
        )

    def _too_deep(self) -> InputError:
        return self._error(
            f"this file is nested deeper than the limit of {MAX_DEPTH} levels. "
            "Check that it is a plan."
        )


def _may_hide_failure(document: Mapping[str, Any]) -> bool:
    """Terraform saves a failed plan from 1.4 on, and marks it as failed from 1.6 on."""
    is_older = re.match(r"0\.|1\.[0-3]\.", str(document.get("terraform_version")))
    return "errored" not in document and not is_older


def _field_numbers(message: bytes) -> Iterator[int]:
    """The numbers of a protobuf message's top-level fields.

    Only varint and length-delimited fields are handled, because a plan has no others.
    """
    stream = io.BytesIO(message)

    def read_varint() -> int:
        value, shift = 0, 0
        while (byte := stream.read(1)[0]) & 0x80:
            value, shift = value | (byte & 0x7F) << shift, shift + 7
        return value | byte << shift

    while stream.tell() < len(message):
        number, wire_type = divmod(read_varint(), 8)
        yield number
        value = read_varint()
        if wire_type == 2:
            stream.seek(value, io.SEEK_CUR)
