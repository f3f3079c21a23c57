"""Mistakes in a forecast step that are found before anything starts."""

import pytest

from lab.core.errors import InputError
from tests.driver import prepared


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("{}", "files"),
        ("{files: {/etc/a: gone}}", "not-listed"),
        ("{files: {etc/a: lost}}", 'must begin with "/"'),
        ("{files: {/etc/a: lost}, playbook: missing.yml}", "there is no playbook"),
        ("{files: {/etc/a: lost}, playbook: local.yml}", "delegate_to"),
    ],
)
def test_a_wrong_forecast_step_is_refused(project, fields, message):
    project.write("local.yml", "- hosts: all\n  tasks: [{ping: {}, delegate_to: localhost}]")
    scenario = project.scenario(f"- apply:\n- forecast: {fields}")

    with pytest.raises(InputError, match=message):
        prepared(project.folder / scenario)
