"""The lab's fixes for pull requests on an AWS project, judged by plain Terraform against moto.

The project is applied once. Each pull request only plans, with its own copy of the state.
"""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from lab.core.stop import Stop
from lab.drivers.moto import Moto
from tests.refactors.aws.pull_requests import PULL_REQUESTS, Checkout
from tests.refactors.oracle import Fate, User, judge, right_fates

pytestmark = pytest.mark.thorough

PROVIDERS = ("aws@4.7.0", "random@3.9.0")
PROVIDER = """
provider "aws" {
  region                      = "us-east-1"
  access_key                  = "lab"
  secret_key                  = "lab"
  max_retries                 = 5
  s3_use_path_style           = true
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  endpoints {
    cloudwatchlogs = "MOTO"
    dynamodb       = "MOTO"
    ec2            = "MOTO"
    iam            = "MOTO"
    s3             = "MOTO"
    sqs            = "MOTO"
    sts            = "MOTO"
  }
}
"""


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    shutil.copytree(Path(__file__).with_name("shop"), folder / "root")
    with closing(Moto(folder, {"PATH": os.environ["PATH"]}, Stop())) as moto:
        user = User(folder / "root", folder / "scratch", moto.environment)
        user.write(PROVIDER.replace("MOTO", moto.endpoint), "provider.tf")
        user.init(*PROVIDERS)
        user.apply("-parallelism=30")
        objects = user.objects()
        assert user.fates(objects) == {
            address: Fate(address, False) for address in objects.values()
        }
        yield user


def check_out(name, base, folder):
    shutil.copytree(base.root, folder / "root", ignore=shutil.ignore_patterns(".terraform"))
    user = User(folder / "root", folder / "scratch", base.environment)
    answer = PULL_REQUESTS[name](Checkout(user.root, list(base.objects().values())))
    user.init(*PROVIDERS)
    return user, answer


@pytest.mark.parametrize("name", PULL_REQUESTS)
def test_terraform_agrees_with_the_answer(name, base, tmp_path):
    user, answer = check_out(name, base, tmp_path)
    user.rearrange(answer.belongs)
    assert user.fates(base.objects()) == right_fates(answer)


@pytest.mark.parametrize("name", PULL_REQUESTS)
def test_the_fixes_keep_all_that_can_be_kept(name, base, tmp_path):
    user, answer = check_out(name, base, tmp_path)
    forecast = user.forecast("--live", "--offline")
    user.follow(forecast)
    verdict = judge(answer, forecast, user.fates(base.objects()))
    assert not verdict.faults, "\n".join(verdict.faults)
    assert verdict.proven == verdict.fixes > 0
    for fix in forecast["fixes"]:
        if fix["kind"] == "ignore-changes" and fix["proven"]:
            assert not destroyed_in_spite_of(fix, answer, user, base.objects())


def destroyed_in_spite_of(fix, answer, user, objects):
    """Add the fix's lifecycle block where the change starts, and plan."""
    type_, name = answer.origins[fix["keeps"][0]].split(".")
    user.write(f'resource "{type_}" "{name}" {{\n{fix["text"]}}}\n', "override.tf")
    fates = user.fates(objects)
    return [address for address in fix["keeps"] if fates[address].is_destroyed]
