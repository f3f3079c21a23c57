from lab.cli import COMMANDS


def test_the_help_shows_each_commands_whole_summary_under_a_heading(project):
    printed = " ".join(project.lab("--help").out.split())

    for heading, commands in COMMANDS.items():
        summaries = (f"{name} {f.__doc__.splitlines()[0]}" for name, f in commands.items())
        assert f"{heading}: {' '.join(summaries)}" in printed
