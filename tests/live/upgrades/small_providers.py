"""Reported regressions of the providers that need no server, or only Docker."""

import shutil

from lab.terraform.pins import Pin
from tests.live.upgrades.by_hand import ByHand
from tests.live.upgrades.regression import Regression

RANDOM = "https://github.com/hashicorp/terraform-provider-random/issues"
TLS = "https://github.com/hashicorp/terraform-provider-tls/issues"
PASSWORD = "abcdEFGH1234wxyz"


def _import_password(user):
    user.import_("random_password.database", PASSWORD)


def _import_integer_with_empty_seed(user):
    """The report shows a state whose seed is "", but not how that came about. This is one way."""
    user.import_("random_integer.port", "20443,20000,29999,")
    user.apply()


def _create_with_terraform_0_11(user):
    """That version left empty strings out of the state, and later ones read them as null.

    The report shows a state whose separator is null, but not how that came about.
    """
    old = ByHand(user.scratch / "0.11", user.scratch, tool=Pin("terraform", "0.11.14"))
    shutil.copy(user.root / "main.tf", old.root)
    old.init_without_mirror("random@1.3.1")
    old.apply()
    shutil.copy(old.root / "terraform.tfstate", user.root)
    user.terraform(
        "state", "replace-provider", "-auto-approve", "--", "-/random", "hashicorp/random"
    )
    user.apply()


def certificate(more=""):
    return f"""
        resource "tls_private_key" "gateway" {{
          algorithm   = "ECDSA"
          ecdsa_curve = "P256"
        }}

        resource "tls_self_signed_cert" "gateway" {{
          private_key_pem       = tls_private_key.gateway.private_key_pem
          validity_period_hours = 8760
          allowed_uses          = ["server_auth"]
          {more}

          subject {{
            common_name = "gateway.test"
          }}
        }}
    """


IMPORTED_PASSWORD = Regression(
    report=f"{RANDOM}/302",
    provider="random",
    configuration="""
        resource "random_password" "database" {
          length = 16

          lifecycle {
            ignore_changes = [
              length, lower, upper, special, number, min_lower, min_upper, min_special, min_numeric
            ]
          }
        }
    """,
    history=_import_password,
    good="3.1.0",
    bad="3.4.2",
    named="3.4.0",
    nearest="3.4.1",
    symptom=("random_password.database", "replace", "lower"),
)

WITH_A_HISTORY = {
    "pet-from-terraform-0.11": Regression(
        report=f"{RANDOM}/324",
        provider="random",
        configuration="""
            resource "random_pet" "login" {
              separator = ""
            }
        """,
        history=_create_with_terraform_0_11,
        good="3.1.0",
        bad="3.9.0",
        named="3.4.0",
        nearest="3.4.1",
        symptom=("random_pet.login", "replace", "separator"),
    ),
    "imported-integer": Regression(
        report=f"{RANDOM}/324",
        provider="random",
        configuration="""
            resource "random_integer" "port" {
              min = 20000
              max = 29999
            }
        """,
        history=_import_integer_with_empty_seed,
        good="3.0.0",
        bad="3.4.3",
        named="3.4.0",
        nearest="3.4.1",
        symptom=("random_integer.port", "replace", "seed"),
    ),
}

IN_ANY_STATE = {
    "password-with-min-upper": Regression(
        report=f"{RANDOM}/302",
        provider="random",
        configuration="""
            resource "random_password" "admin" {
              length    = 24
              min_upper = 3
            }
        """,
        good="2.2.1",
        bad="3.4.1",
        named="3.4.0",
        nearest="3.4.1",
        symptom=("random_password.admin", "replace", "min_upper"),
    ),
    "null-keeper": Regression(
        report=f"{RANDOM}/303",
        provider="random",
        configuration="""
            resource "random_id" "bucket" {
              byte_length = 4
              keepers     = { region = null }
            }
        """,
        good="3.0.0",
        bad="3.4.1",
        named="3.4.0",
        nearest="3.4.1",
        symptom=("random_id.bucket", "replace", "keepers"),
    ),
    "empty-override-special": Regression(
        report=f"{RANDOM}/318",
        provider="random",
        configuration="""
            resource "random_string" "suffix" {
              length  = 6
              special = false
            }
        """,
        good="3.4.2",
        bad="3.9.0",
        named="3.4.3",
        nearest="3.4.3",
        symptom=("random_string.suffix", "update", "override_special"),
    ),
    "max-path-length": Regression(
        report=f"{TLS}/735",
        provider="tls",
        configuration=certificate(),
        good="4.0.4",
        bad="4.2.0",
        named="4.2.0",
        nearest="4.2.0",
        symptom=("tls_self_signed_cert.gateway", "replace", "max_path_length"),
    ),
    "read-only-key-algorithm": Regression(
        report="https://github.com/XenitAB/terraform-modules/pull/759",
        provider="tls",
        configuration=certificate('key_algorithm = "ECDSA"'),
        good="3.0.0",
        bad="4.3.0",
        named="4.0.0",
        nearest="4.0.4",
        symptom=(
            "tls_self_signed_cert.gateway",
            "error",
            "Invalid Configuration for Read-Only Attribute",
        ),
    ),
    # The report names no good version. The old plan is not empty either: it replaces the resource.
    "rotation-known-after-apply": Regression(
        report="https://github.com/hashicorp/terraform-provider-time/issues/146",
        provider="time",
        configuration="""
            resource "time_rotating" "token" {
              rotation_rfc3339 = timeadd(timestamp(), "720h")
            }
        """,
        good="0.5.0",
        bad="0.14.0",
        named="0.9.1",
        nearest="0.9.1",
        symptom=(None, "error", "Provider produced invalid plan"),
    ),
}

IMAGE_BY_TAG = Regression(
    report="https://github.com/hashicorp/terraform-provider-docker/issues/242",
    provider="docker",
    # Ignoring log_opts and network_mode keeps the engine's own defaults out of the result.
    configuration="""
        terraform {
          required_providers {
            docker = { source = "kreuzwerker/docker" }
          }
        }

        variable "container" {}
        variable "image" {}

        resource "docker_container" "web" {
          name  = var.container
          image = var.image

          lifecycle {
            ignore_changes = [log_opts, network_mode]
          }
        }
    """,
    good="2.5.0",
    bad="3.0.2",
    named="2.7.0",
    nearest="2.23.1",
    symptom=("docker_container.web", "replace", "image"),
)

# The upgrade needs an edit, because 3.1.0 requires key_algorithm and 4.0.0 refuses it.
CERTIFICATE_SUBJECT = Regression(
    report=f"{TLS}/284",
    provider="tls",
    configuration=certificate('key_algorithm = "ECDSA"'),
    good="3.1.0",
    bad="4.0.4",
    named="4.0.0",
    nearest="4.0.4",
    symptom=("tls_self_signed_cert.gateway", "replace", "subject"),
)

# No plan shows this one: the new version fails only when it creates a password.
LONG_PASSWORD = Regression(
    report=f"{RANDOM}/396",
    provider="random",
    configuration="""
        resource "random_password" "signing" {
          length = 96
        }
    """,
    good="3.4.3",
    bad="3.5.0",
    named="3.5.0",
    nearest="3.5.0",
    symptom=("random_password.signing", "error", "Hash Generation Error"),
)
