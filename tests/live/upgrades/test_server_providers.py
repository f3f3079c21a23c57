"""The lab's verdict on reported regressions of providers that need a server.

The servers are a Kubernetes control plane, Vault and moto, all on loopback.
"""

import os
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from lab.core.stop import Stop
from lab.drivers.moto import Moto
from tests.live.stores import servers
from tests.live.upgrades.regression import Regression, check_bisect, check_by_hand, check_upgrade
from tests.live.upgrades.vault import vault

pytestmark = pytest.mark.thorough

DATA = Path(__file__).with_name("server_reports")
AWS_REQUESTS = "requests.jsonl"
ISSUES = "https://github.com/hashicorp/terraform-provider-{}/issues/{}"


def regression(provider, report, file, **details):
    url = ISSUES.format(provider, report) if isinstance(report, int) else report
    return Regression(url, provider, (DATA / file).read_text(), needs_live=True, **details)


def last_applied_with_helm_2_8(user):
    user.init("helm@2.8.0")
    user.apply()


def applied_twice(user):
    """The second apply stores the tags of the attached volume in the instance's `volume_tags`."""
    user.apply()
    user.apply()


CASES = {
    # The label is one that the API server adds.
    "kubernetes-namespace-label": regression(
        "kubernetes",
        1293,
        "namespace-label.tf",
        good="2.0.3",
        bad="2.3.0",
        named="2.3.0",
        nearest="2.3.0",
        symptom=("kubernetes_namespace.shop", "update", "metadata"),
    ),
    "kubernetes-template-namespace": regression(
        "kubernetes",
        2385,
        "template-namespace.tf",
        good="2.23.0",
        bad="2.25.1",
        named="2.25.0",
        nearest="2.25.0",
        symptom=("kubernetes_cron_job_v1.dump", "replace", "spec"),
    ),
    # The error is in the report's comments. 3.0.1 mends it.
    "helm-values": regression(
        "helm",
        1637,
        "release.tf",
        good="2.16.1",
        bad="3.0.0",
        named="3.0.0",
        nearest="3.0.0",
        symptom=("helm_release.shop", "error", "Failed to unmarshal prior state"),
    ),
    # The report is of 3.1.1, and names no first bad version. The changelog gives 3.0.0 for the code
    # that upgrades a state. Up to 2.8.0, a release's state has the version that this code omits.
    "helm-old-state": regression(
        "helm",
        1870,
        "release.tf",
        good="2.17.0",
        bad="3.1.1",
        named="3.0.0",
        nearest="3.0.0",
        symptom=("helm_release.shop", "error", "Unable to Upgrade Resource State"),
        history=last_applied_with_helm_2_8,
    ),
    # The report says only "from 3 to 4", and conda-forge has nothing between 3.0.1 and 5.8.0.
    "vault-signed-intermediate": regression(
        "vault",
        2342,
        "signed-intermediate.tf",
        good="3.0.1",
        bad="5.9.0",
        named="4.0.0",
        nearest="5.8.0",
        symptom=(
            "vault_pki_secret_backend_intermediate_set_signed.issuing",
            "replace",
            "imported_issuers",
        ),
    ),
    # The report gives 3.23.0 as the last good version.
    "aws-volume-tags": regression(
        "aws",
        "https://github.com/terraform-aws-modules/terraform-aws-ec2-instance/issues/216",
        "volume-tags.tf",
        good="3.23.0",
        bad="3.24.1",
        named="3.24.0",
        nearest="3.24.0",
        symptom=("aws_instance.db", "update", "volume_tags"),
        history=applied_twice,
    ),
    "aws-bucket-arguments": regression(
        "aws",
        23106,
        "bucket-arguments.tf",
        good="3.74.1",
        bad="4.1.0",
        named="4.0.0",
        nearest="4.0.0",
        symptom=("aws_s3_bucket.invoices", "error", "Value for unconfigurable attribute"),
    ),
}

# The report skips 1.13.0, which crashes on the same volume. So that one is the first bad version.
EMPTY_DIR = regression(
    "kubernetes",
    984,
    "empty-dir.tf",
    good="1.12.0",
    bad="1.13.1",
    named="1.13.1",
    nearest="1.13.0",
    symptom=("kubernetes_deployment.worker", "replace", "spec"),
)

# Unlike its successor, s3_force_path_style works with both version 3 and version 4.
AWS_PROVIDER = """
provider "aws" {
  region                      = "us-east-1"
  access_key                  = "lab"
  secret_key                  = "lab"
  max_retries                 = 5
  s3_force_path_style         = true
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  endpoints {
    ec2 = "MOTO"
    iam = "MOTO"
    s3  = "MOTO"
    sts = "MOTO"
  }
}
"""


@pytest.fixture(autouse=True)
def no_real_server(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("AWS_", "HELM_", "KUBE", "VAULT_")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with servers.kubernetes(tmp_path_factory.mktemp("kubernetes")) as running:
        yield running


@pytest.fixture
def kubernetes_user(user, cluster):
    user.write(f'provider "kubernetes" {{ config_path = "{cluster.config}" }}\n', "provider.tf")
    yield user
    user.destroy()


@pytest.fixture
def helm_user(user, cluster):
    # Versions 2 and 3 have no way in common to name a cluster in the provider's block.
    user.environment["KUBE_CONFIG_PATH"] = str(cluster.config)
    shutil.copytree(DATA / "chart", user.root / "chart")
    yield user
    user.destroy()


@pytest.fixture
def vault_user(user, tmp_path):
    with vault(tmp_path) as variables:
        user.environment |= variables
        yield user


@pytest.fixture
def aws_user(user, tmp_path):
    log = str(tmp_path / AWS_REQUESTS)
    recording = {"MOTO_ENABLE_RECORDING": "1", "MOTO_RECORDER_FILEPATH": log}
    with closing(Moto(tmp_path, {"PATH": os.environ["PATH"], **recording}, Stop())) as moto:
        # moto is the proxy for everything but the lab's own downloads.
        direct = dict.fromkeys(("NO_PROXY", "no_proxy"), "conda.anaconda.org")
        user.environment |= moto.environment | direct
        user.write(AWS_PROVIDER.replace("MOTO", moto.endpoint), "provider.tf")
        yield user


@pytest.mark.parametrize("name", CASES)
def test_the_lab_agrees_with_plain_terraform(name, project, request):
    case = CASES[name]
    user = request.getfixturevalue(f"{case.provider}_user")
    case.set_up(user)
    assert not user.plan()
    added = check_by_hand(case, user)
    check_upgrade(case, user, project, added)
    check_bisect(case, user, project, "--skip", "copy")


def test_bisect_names_a_crash_that_comes_before_the_reported_version(kubernetes_user, project):
    case, user = EMPTY_DIR, kubernetes_user
    case.set_up(user)
    check_upgrade(case, user, project, check_by_hand(case, user))
    # Terraform words a crash in one of two ways, at random, so compare only the address.
    address = case.symptom[0]
    assert address in dict(user.added_by(case.at(case.nearest)).errors)
    printed = check_bisect(case, user, project, "--skip", "copy").out
    assert f"error: {address}" in printed
    assert "The provider crashed" in printed
    assert "1.13.0 is bad in another way than 1.13.1" in printed


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.provider == "aws"])
def test_aws_is_judged_without_live_and_without_a_request(name, aws_user, project, tmp_path):
    case = replace(CASES[name], needs_live=False)
    case.set_up(aws_user)
    # The lab cannot refresh without a request, so neither does the plan that it must equal.
    without_refresh = aws_user.copy()
    without_refresh.environment["TF_CLI_ARGS_plan"] = "-refresh=false"
    added = check_by_hand(case, without_refresh)
    requests = (tmp_path / AWS_REQUESTS).read_bytes()
    assert requests
    check_upgrade(case, aws_user, project, added, "--skip", "copy")
    assert (tmp_path / AWS_REQUESTS).read_bytes() == requests


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.history])
def test_a_state_without_the_history_does_not_show_it(name, request):
    case = CASES[name]
    user = request.getfixturevalue(f"{case.provider}_user")
    user.write(case.configuration)
    user.init(case.at(case.good))
    user.apply()
    added = user.added_by(case.at(case.bad))
    assert not added.errors
    assert case.symptom not in added.changes
