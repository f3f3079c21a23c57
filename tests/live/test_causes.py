"""The causes in one plan that Terraform made, read with and without the configuration's files."""

import json
import re
from types import SimpleNamespace

import pytest

from lab.core.secrets import Secrets
from lab.risk.causes.tracing import causes_of
from lab.risk.fixes.model import Matches, Move
from lab.terraform.configuration import Configuration
from lab.terraform.plan import parse_plan
from tests.live.upgrades.by_hand import ByHand

pytestmark = pytest.mark.slow

# <old|new> marks what the pull request changes.
EDIT = re.compile(r"<([^<|\n]*)\|([^>\n]*)>")
ROOT = """
variable "size" { default = <10|20> }
variable "token" {
  default   = "<first-secret|second-secret>"
  sensitive = true
}
locals {
  names  = { bucket = "logs-${random_id.suffix.hex}", other = random_id.other.hex }
  hashed = md5(random_id.other.hex)
}
resource "random_id" "suffix" {
  byte_length = 4
  keepers     = { version = <1|2>, team = "a" }
}
resource "random_id" "other" { byte_length = <4|5> }
resource "random_pet" "direct" { prefix = "logs-${random_id.suffix.hex}" }
resource "random_pet" "by_local" { prefix = local.names.bucket }
resource "random_pet" "by_hash" { prefix = local.hashed }
resource "random_pet" "two_causes" {
  keepers = { a = random_id.suffix.hex, b = random_id.other.hex, c = "<x|y>" }
}
resource "random_pet" "by_each" {
  for_each = { a = random_id.suffix.hex, b = random_id.other.hex }
  prefix   = each.value
}
module "app" {
  source   = "./app"
  for_each = toset(["a b"])
  seed     = random_id.suffix.hex
}
resource "random_pet" "by_module" { prefix = module.app["a b"].name }
resource "terraform_data" "updated" { input = "<v1|v2>" }
resource "random_pet" "by_update" { prefix = terraform_data.updated.output }
resource "random_pet" "triggered" {
  keepers = { unrelated = random_id.other.hex == "" ? "a" : "a" }
  lifecycle {
    ignore_changes       = [keepers]
    replace_triggered_by = [terraform_data.updated]
  }
}
resource "random_pet" "only_triggered" {
  lifecycle { replace_triggered_by = [terraform_data.updated.input] }
}
resource "random_id" "<old|new>" { byte_length = 4 }
resource "random_pet" "by_rename" { prefix = random_id.<old|new>.hex }
resource "random_pet" "by_variable" { keepers = { size = var.size, fixed = "a" } }
resource "random_pet" "beside_variable" { prefix = "<a|b>-${var.size > 5 ? "big" : "small"}" }
resource "random_pet" "by_secret" { prefix = nonsensitive(base64encode(var.token)) }
resource "terraform_data" "holds_secret" { input = var.token }
resource "random_pet" "after_secret" { prefix = base64encode(terraform_data.holds_secret.output) }
data "local_file" "release" { filename = "release.txt" }
resource "random_pet" "by_lookup" { prefix = data.local_file.release.content }
data "local_file" "late" {
  filename   = "fixed.txt"
  depends_on = [terraform_data.updated]
}
resource "random_pet" "by_late_read" { prefix = data.local_file.late.content }
resource "local_file" "lost" {
  filename = "lost.txt"
  content  = "text"
}
resource "random_pet" "by_drift" { prefix = local_file.lost.id }
resource "random_pet" "tainted" {}
resource "random_pet" "after_taint" { prefix = random_pet.tainted.id }
resource "random_pet" "requested" {}
resource "random_id" "each" {
  count       = 2
  byte_length = count.index == 1 ? <4|6> : 4
}
resource "random_pet" "counted" {
  count  = 2
  prefix = random_id.each[count.index].hex
}
resource "terraform_data" "fewer" { count = <2|1> }
resource "terraform_data" "keyed" { for_each = toset([<"a", "b"|"a">]) }
resource "terraform_data" "repeated" { <count = 1|for_each = toset(["a"])> }
<resource "terraform_data" "gone" {}|>
resource "tls_private_key" "key" { algorithm = "ED25519" }
resource "tls_cert_request" "nested" {
  private_key_pem = tls_private_key.key.private_key_pem
  subject {
    common_name  = "<a|b>.example"
    organization = "Example"
  }
}
resource "tls_cert_request" "dynamic" {
  private_key_pem = tls_private_key.key.private_key_pem
  dynamic "subject" {
    for_each = [1]
    content { common_name = sha1(random_id.suffix.hex) }
  }
}
"""
MODULE = """
variable "seed" {}
resource "random_pet" "name" { prefix = var.seed }
output "name" { value = random_pet.name.id }
"""


@pytest.fixture(scope="module")
def causes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("causes")
    user = ByHand(folder / "infra", folder / "scratch")
    user.write(MODULE, "app/main.tf")
    user.write("fixed", "fixed.txt")
    user.write("release-1", "release.txt")
    user.write(EDIT.sub(r"\1", ROOT))
    user.init("random@3.9.0", "local@2.9.0", "tls@4.3.0")
    user.apply()
    user.write(EDIT.sub(r"\2", ROOT))
    user.write("release-2", "release.txt")
    (user.root / "lost.txt").unlink()
    user.terraform("taint", "random_pet.tainted")
    user.terraform("plan", "-out=plan", "-replace=random_pet.requested")
    plan = parse_plan(json.loads(user.terraform("show", "-json", "plan").stdout))
    secrets = Secrets()
    secrets.add(plan.secrets)
    given = plan, Matches([Move("random_id.old", "random_id.new")]), secrets.hide
    return SimpleNamespace(
        from_plan=causes_of(*given), from_code=causes_of(*given, Configuration.load(user.root))
    )


@pytest.mark.parametrize(
    ("address", "kind", "origin", "changed_by", "ending"),
    [
        ("random_pet.direct", "attribute", "random_id.suffix", "code", 'from "1" to "2".'),
        ("random_pet.by_local", "attribute", "random_id.suffix", "code", 'from "1" to "2".'),
        ("random_pet.by_module", "attribute", "random_id.suffix", "code", 'from "1" to "2".'),
        ('random_pet.by_each["b"]', "attribute", "random_id.other", "code", "from 4 to 5."),
        ("random_pet.counted[1]", "attribute", "random_id.each[1]", "code", "from 4 to 6."),
        ("random_pet.by_update", "attribute", "terraform_data.updated", "code", 'to "v2".'),
        ("random_pet.by_late_read", "attribute", "terraform_data.updated", "code", 'to "v2".'),
        ("random_pet.by_rename", "attribute", "random_id.old", "code", "to random_id.new."),
        ("random_pet.by_variable", "attribute", None, "code", "which comes from var.size."),
        ("random_pet.beside_variable", "attribute", None, "code", "refers to var.size)."),
        ("random_pet.by_lookup", "attribute", "data.local_file.release", "data-source", "content."),
        ("random_pet.by_drift", "attribute", "local_file.lost", "outside", "outside Terraform."),
        ("random_pet.after_taint", "attribute", "random_pet.tainted", None, "it is tainted."),
        ("random_pet.tainted", "tainted", None, None, "it is tainted."),
        ("random_pet.requested", "requested", None, None, "-replace names it."),
        ("random_pet.only_triggered", "trigger", "terraform_data.updated", "code", 'to "v2".'),
        ("random_id.old", "renamed", None, "code", "it is renamed to random_id.new."),
        ("terraform_data.gone", "removed", None, "code", "its block is no longer in the code."),
        ("terraform_data.fewer[1]", "removed", None, "code", "no longer reaches the index 1."),
        ('terraform_data.keyed["b"]', "removed", None, "code", 'no longer has the key "b".'),
        ("terraform_data.repeated[0]", "removed", None, "code", "instance with its values."),
    ],
)
def test_the_plan_alone_shows_the_origin(causes, address, kind, origin, changed_by, ending):
    cause = causes.from_plan[address]

    assert (cause.kind, cause.origin, cause.changed_by) == (kind, origin or address, changed_by)
    assert cause.explanation.endswith(ending)
    assert cause == causes.from_code[address]


@pytest.mark.parametrize(
    ("address", "origin"),
    [
        ("random_pet.by_hash", "random_id.other"),
        ("tls_cert_request.dynamic", "random_id.suffix"),
        ("random_pet.triggered", "terraform_data.updated"),
    ],
)
def test_some_origins_show_only_in_the_code(causes, address, origin):
    without, with_code = causes.from_plan[address], causes.from_code[address]

    assert (without.origin, without.needs_code) == (address, True)
    assert "the plan does not show" in without.explanation
    assert (with_code.origin, with_code.needs_code) == (origin, False)


def test_a_change_in_a_block_is_named_by_its_whole_path(causes):
    assert causes.from_plan["tls_cert_request.nested"].explanation == (
        "tls_cert_request.nested is replaced because subject.common_name changes "
        'from "a.example" to "b.example".'
    )


def test_each_of_several_causes_has_its_own_origin(causes):
    cause = causes.from_plan["random_pet.two_causes"]

    assert [(each.chain[0].attribute, each.origin) for each in (cause, *cause.others)] == [
        ("keepers.a", "random_id.suffix"),
        ("keepers.b", "random_id.other"),
        ("keepers.c", "random_pet.two_causes"),
    ]


@pytest.mark.parametrize("address", ["random_pet.by_secret", "random_pet.after_secret"])
def test_a_value_made_from_a_secret_is_masked_although_it_is_not_marked(causes, address):
    for cause in (causes.from_plan[address], causes.from_code[address]):
        shown = {value for link in cause.chain for value in (link.old, link.new)}

        assert shown - {"(known after apply)"} == {"(sensitive)"}


def test_a_change_of_repetition_is_named_without_a_match(causes):
    assert "from count to for_each" in causes.from_plan["terraform_data.repeated[0]"].explanation
