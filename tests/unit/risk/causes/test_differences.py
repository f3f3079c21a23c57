import pytest

from lab.risk.causes.differences import differences
from lab.terraform.plan import Change


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"env": ["TOKEN=first-secret"]}, {"env": ["TOKEN=second-secret"]}),
        ({"user_data": None}, {"user_data": "echo secret"}),
        ({"metadata": {"startup-script": "secret"}}, {"metadata": {"startup-script": "secret 2"}}),
        ({"upload": []}, {"upload": [{"file": "/etc/key", "content": "secret"}]}),
    ],
)
def test_files_scripts_and_environments_are_not_shown(before, after):
    (found,) = differences(Change("a.a", "a", "replace", before=before, after=after))

    assert "secret" not in str(found.shown(str))
