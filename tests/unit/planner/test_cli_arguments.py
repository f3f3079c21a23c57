import pytest

from lab.core.errors import Refused
from lab.planner.cli_arguments import planning_options


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"TF_CLI_ARGS": "-no-color", "TF_CLI_ARGS_apply": "-auto-approve"}, []),
        ({"TF_CLI_ARGS_plan": "-var 'a=b c' -out x -destroy"}, ["-var=a=b c", "-destroy"]),
        (
            {"TF_CLI_ARGS_apply": "--target=a.b", "TF_CLI_ARGS": "-var=a=1"},
            ["--target=a.b", "-var=a=1"],
        ),
        ({"TF_CLI_ARGS_plan": "-state=other"}, None),
        ({"TF_CLI_ARGS_plan": "-var=a=1", "TF_CLI_ARGS_apply": "-var=a=2"}, None),
    ],
)
def test_options_in_tf_cli_args_are_used_or_refused(variables, expected):
    if expected is None:
        with pytest.raises(Refused):
            planning_options(variables)
    else:
        assert planning_options(variables) == expected
