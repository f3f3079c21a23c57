from pathlib import Path

import pytest

from lab.core.errors import Location
from lab.terraform.modules import Download, ModuleCall, split_tag, without_credentials

GIT = "git::https://github.com/team/db.git"


def call(source, constraint=None):
    return ModuleCall("db", source, constraint, Location(Path("main.tf")))


@pytest.mark.parametrize(
    ("written", "installed", "fits"),
    [
        (("team/db/aws", "~> 1.0"), ("registry.terraform.io/team/db/aws", "1.4.0"), True),
        (("team/db/aws", None), ("registry.opentofu.org/team/db/aws", "1.4.0"), True),
        (("team/db/aws", "2.0.0"), ("registry.terraform.io/team/db/aws", "1.4.0"), False),
        (("team/db/aws//a", None), ("registry.terraform.io/team/db/aws//b", "1.4.0"), False),
        (("own.example/team/db/aws", None), ("registry.terraform.io/team/db/aws", "1.4.0"), False),
        (("github.com/team/db?ref=v1", None), (f"{GIT}?ref=v1", None), True),
        (("github.com/team/db//a?ref=v1", None), (f"{GIT}//a?ref=v1", None), True),
        (("git@own.example:db.git", None), ("git::ssh://git@own.example/db.git", None), True),
        (("/srv/db", None), ("file:///srv/db", None), True),
        ((f"{GIT}?ref=v2", None), (f"{GIT}?ref=v1", None), False),
        (("https://own.example/db.zip?v=2", None), ("https://own.example/db.zip?v=1", None), False),
        ((None, None), (GIT, None), False),
    ],
)
def test_an_installed_module_is_used_only_if_the_call_allows_it(written, installed, fits):
    assert call(*written).accepts(Download("db", *installed, Path(), Path(), Path())) is fits


def test_only_a_release_or_a_commit_is_downloaded_once():
    fixed = [call("a/b/c", "= 1.2.0"), call(f"{GIT}?ref=v1.2.0"), call(f"{GIT}?ref={'a' * 40}")]
    moving = [call("a/b/c", "~> 1.2.0"), call("a/b/c"), call(f"{GIT}?ref=main"), call(GIT)]

    assert [each.is_fixed for each in fixed + moving] == [True] * 3 + [False] * 4


def test_another_ref_keeps_the_rest_of_the_source():
    assert call(f"{GIT}//a?ref=v1&depth=1").at("db/v2").source == f"{GIT}//a?depth=1&ref=db/v2"


def test_a_tag_may_have_a_prefix():
    tags = ["10.2.0", "v10.2.0", "db/v1.0.0", "1.2.3.4", "main"]

    assert list(map(split_tag, tags)) == [
        ("", "10.2.0"),
        ("v", "10.2.0"),
        ("db/v", "1.0.0"),
        None,
        None,
    ]


def test_messages_leave_out_the_credentials_in_a_source():
    text = "git::https://me:hunter2@own.example/db?sshkey=a2V5&ref=v1"

    assert without_credentials(text) == "git::https://own.example/db?sshkey=(hidden)&ref=v1"
