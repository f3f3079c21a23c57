"""Reads the options for `terraform plan` that the user has set in TF_CLI_ARGS."""

import shlex
from collections.abc import Mapping

from lab.core.errors import InputError, Refused
from lab.planner.project import ASK_FOR_A_PLAN

# The options of plan and apply that decide what is planned. Each maps to whether it takes a value.
_PLANNING_OPTIONS = {
    **dict.fromkeys(("var", "var-file", "target", "replace", "exclude"), True),
    **dict.fromkeys(("target-file", "exclude-file"), True),
    **dict.fromkeys(("destroy", "refresh", "refresh-only"), False),
}
_IRRELEVANT_OPTIONS = {
    **dict.fromkeys(("parallelism", "lock-timeout", "out", "backup", "deprecation"), True),
    **dict.fromkeys(("lock", "input", "no-color", "auto-approve", "detailed-exitcode"), False),
    **dict.fromkeys(("compact-warnings", "concise", "json", "show-sensitive"), False),
    **dict.fromkeys(("consolidate-warnings", "consolidate-errors"), False),
}


def planning_options(environment: Mapping[str, str]) -> list[str]:
    """The planning options in TF_CLI_ARGS, TF_CLI_ARGS_plan and TF_CLI_ARGS_apply."""
    common, plan_options, apply_options = (
        _options_in(name, environment.get(name, ""))
        for name in ("TF_CLI_ARGS", "TF_CLI_ARGS_plan", "TF_CLI_ARGS_apply")
    )
    if plan_options and apply_options and sorted(plan_options) != sorted(apply_options):
        raise Refused(
            f"TF_CLI_ARGS_plan and TF_CLI_ARGS_apply ask for different plans. {ASK_FOR_A_PLAN}"
        )
    # Keep Terraform's order: TF_CLI_ARGS_plan or TF_CLI_ARGS_apply comes before TF_CLI_ARGS.
    return [*(plan_options or apply_options), *common]


def _options_in(variable: str, text: str) -> list[str]:
    try:
        words = iter(shlex.split(text))
    except ValueError as error:
        raise InputError(f"{variable} cannot be split into options: {error}.") from None
    options = []
    for word in words:
        name, equals, _ = word.lstrip("-").partition("=")
        takes_value = (_PLANNING_OPTIONS | _IRRELEVANT_OPTIONS).get(name)
        if takes_value is None or not word.startswith("-"):
            raise Refused(
                "the lab will not run `terraform plan`, because it does not know the option "
                f'"-{name}" in {variable}. {ASK_FOR_A_PLAN}'
            )
        option = f"{word}={next(words, '')}" if takes_value and not equals else word
        if name in _PLANNING_OPTIONS:
            options.append(option)
    return options
