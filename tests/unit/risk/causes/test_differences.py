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


def _shown(make):
    before, after = ({"keepers": make(secret)} for secret in ("hunter1", "hunter2"))
    (found,) = differences(Change("a.a", "a", "replace", before=before, after=after))
    return str(found.shown(str))


@pytest.mark.parametrize(
    "make",
    [
        lambda secret: {"db_password": secret},
        lambda secret: {"apiKey": secret},
        lambda secret: {"DB_PASS": secret},
        lambda secret: {"url": f"postgres://app:{secret}@db/x"},
        lambda secret: {"url": f"https://example.com/?a=1&token={secret}"},
        lambda secret: {"db": f"Server=db;Password={secret}"},
        lambda secret: {"db": f'{{"client_secret":"{secret}"}}'},
        lambda secret: ["a", f"redis://:{secret}@cache"],
        lambda secret: [{"name": "DB_PASSWORD", "value": secret}],
        lambda secret: [{"user": "a", "password": secret}] if secret == "hunter1" else [],
    ],
)
def test_credentials_are_masked_although_terraform_does_not_mark_them(make):
    assert _shown(make) == "('(sensitive)', '(sensitive)')"


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("secret_id", "arn:aws:secretsmanager:eu-west-1:1:secret:{}"),
        ("url", "https://example.com:8443/{}"),
        ("image", "app:{}@sha256:ab"),
        ("bypass", "{}"),
    ],
)
def test_other_values_are_shown(key, text):
    assert "hunter2" in _shown(lambda value: {key: text.format(value)})
