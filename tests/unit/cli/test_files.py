import pytest


@pytest.mark.parametrize(
    "command",
    [
        "run mine --json mine",
        "run mine --junit mine",
        "run upload --var-file mine --html mine",
        "fetch mine --json mine",
        "bisect mine --good docker@3.0.2 --bad docker@4.2.0 --json mine",
        "upgrade --from-lock mine --markdown mine",
        "upgrade --to tofu --accept mine --json mine",
        "upgrade --to tofu --json lab-accepted.yml",
        "forecast --var-file mine --json mine",
    ],
)
def test_an_output_option_never_overwrites_an_input(project, command):
    file = project.write(command.split()[-1], "the user's own")

    result = project.lab(*command.split())

    assert (result.code, file.read_text()) == (2, "the user's own")
    assert "would overwrite" in result.err
