"""What cannot be confined is left out with what depends on it, and nothing else is."""

import json

import pytest

from lab.isolation.left_out import without_unconfined, without_unconfined_in_both
from lab.isolation.permissions import Permissions
from lab.terraform import providers
from lab.terraform.configuration import Configuration
from lab.terraform.json_syntax import in_file_syntax

REQUIRED = """terraform {
  required_providers {
    cloudflare = {
      source = "cloudflare/cloudflare"
    }
    docker = { source = "kreuzwerker/docker" }
  }
}
"""
RECORD = REQUIRED + 'provider "cloudflare" {}\nresource "cloudflare_record" "www" {}\n'
WWW = "cloudflare_record.www"
TWO_PARTS = """variable "a" {}
variable "b" { default = 1 }
resource "terraform_data" "a" { input = var.a }
resource "terraform_data" "b" { input = var.b }
output "a" { value = terraform_data.a.output }
output "b" { value = terraform_data.b.output }
"""


def load(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return Configuration.load(folder)


def remainder(folder, main, allow=(), **others):
    files = {"main.tf": RECORD + main, **{f"{n}/main.tf": text for n, text in others.items()}}
    return without_unconfined(load(folder, files), Permissions(names=allow))


def text_of(found):
    return "".join(text.decode() for text in found.configuration.files.values())


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_provider_goes_with_all_its_traces_and_the_lines_stay(tmp_path, newline):
    main = f"""locals {{
  name  = {WWW}.name
  other = 1
}}
resource "terraform_data" "user" {{ count = length(local.name) }}
output "name" {{ value = local.name }}
check "up" {{
  data "http" "site" {{ url = "x" }}
}}
moved {{
  from = cloudflare_record.old
  to   = {WWW}
}}
import {{
  to = {WWW}
  id = "1"
}}
removed {{
  from = cloudflare_zone.gone
}}
resource "docker_volume" "kept" {{ name = local.other }}
"""
    original = load(tmp_path, {"main.tf": (RECORD + main).replace("\n", newline)})

    found = without_unconfined(original, Permissions())

    assert found.left_out == {
        WWW: "the lab cannot confine its provider cloudflare/cloudflare",
        "cloudflare_record.old": "the lab cannot confine its provider cloudflare/cloudflare",
        "data.http.site": "the lab cannot confine its provider hashicorp/http",
        "terraform_data.user": f"it depends on {WWW}",
    }
    assert "cloudflare" not in text_of(found)
    assert set(providers.required(found.configuration)) == {"kreuzwerker/docker"}
    kept = "docker_volume.kept"
    assert found.configuration.find(kept)[0].location == original.find(kept)[0].location


@pytest.mark.parametrize("allow", ["providers", "cloudflare/cloudflare", WWW])
def test_what_is_allowed_stays(tmp_path, allow):
    found = remainder(tmp_path, "", allow=(allow,))

    assert (found.left_out, text_of(found)) == ({}, RECORD)


@pytest.mark.parametrize(
    "part",
    [
        f"depends_on = [\n{WWW},\nterraform_data.other]",
        f"lifecycle {{\nreplace_triggered_by = [{WWW}.id, terraform_data.other]\n}}",
        f'lifecycle {{\nprecondition {{\ncondition = {WWW}.proxied\nerror_message = "x"\n}}\n}}',
        f'provisioner "local-exec" {{\ncommand = {WWW}.name\n}}',
        f'connection {{\nhost = {WWW}.name\n}}\nprovisioner "remote-exec" {{}}',
    ],
)
def test_an_optional_part_goes_in_place_of_its_block(tmp_path, part):
    found = remainder(tmp_path, f'resource "terraform_data" "a" {{\n{part}\n}}\n')

    assert list(found.left_out) == [WWW]
    assert "cloudflare" not in text_of(found)
    assert ("terraform_data.other" in text_of(found)) == ("terraform_data.other" in part)
    assert [adaptation.address for adaptation in found.adaptations] == ["terraform_data.a"]


@pytest.mark.parametrize(
    ("repeat", "reference", "stays"),
    [
        ("", "module.m.b", True),
        ("", "module.m.a", False),
        ("", "module.m", False),
        ("", 'module.m["a"].b', False),
        ("count = 1", "module.m[0].b", True),
        ("count = 1", "module.m[*].a", False),
        ("count = 1", "[for m in module.m : m.a]", False),
    ],
)
def test_a_module_loses_only_what_uses_the_input(tmp_path, repeat, reference, stays):
    main = f'module "m" {{\nsource = "./m"\n{repeat}\na = {WWW}.id\n}}\n'
    main += f'resource "terraform_data" "user" {{ input = {reference} }}\n'

    found = remainder(tmp_path, main, m=TWO_PARTS)

    user = set() if stays else {"terraform_data.user"}
    assert set(found.left_out) == {WWW, "module.m.terraform_data.a", *user}
    assert "var.a" not in text_of(found)


def test_a_module_goes_whole_if_its_count_is_left_out(tmp_path):
    main = f'module "m" {{\nsource = "./m"\ncount = {WWW}.ttl\na = 1\n}}\n'

    found = remainder(tmp_path, main, m=TWO_PARTS)

    assert set(found.left_out) == {WWW, "module.m.terraform_data.a", "module.m.terraform_data.b"}
    assert found.configuration.folders == {tmp_path}


def test_one_call_does_not_take_a_resource_from_the_others(tmp_path):
    values = {"w": f"{WWW}.id", "x": 1, "y": 2, "z": 3}
    main = "".join(f'module "{n}" {{\nsource = "./m"\na = {v}\n}}\n' for n, v in values.items())

    found = remainder(tmp_path, main, m=TWO_PARTS)

    assert set(found.left_out) == {WWW, "module.w.terraform_data.a", "module.w.terraform_data.b"}


def test_a_provider_block_passes_its_dependency_on_to_modules(tmp_path):
    main = f"""provider "aws" {{}}
provider "aws" {{
  alias  = "far"
  region = {WWW}.name
}}
provider "docker" {{ host = {WWW}.name }}
resource "docker_volume" "kept" {{}}
module "m" {{
  source    = "./m"
  providers = {{ aws.other = aws.far, cloudflare = cloudflare, aws = aws }}
}}
"""
    module = """terraform {
  required_providers {
    aws = { source = "hashicorp/aws", configuration_aliases = [aws.other] }
    cloudflare = { source = "cloudflare/cloudflare" }
  }
}
resource "aws_vpc" "near" {}
resource "aws_vpc" "distant" { provider = aws.other }
"""
    found = remainder(tmp_path, main, m=module)

    assert set(found.left_out) == {WWW, "module.m.aws_vpc.distant"}
    assert not any(word in text_of(found) for word in ("cloudflare", "far", "other"))


def test_functions_ephemeral_resources_and_actions(tmp_path):
    main = """resource "terraform_data" "a" { input = provider::cloudflare::f(1) }
ephemeral "vault_token" "t" {}
locals { token = ephemeral.vault_token.t.id }
action "local_command" "notify" {}
resource "terraform_data" "b" {
  input = provider::terraform::encode_expr(1)
  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.local_command.notify]
    }
  }
}
"""
    found = remainder(tmp_path, main)

    assert set(found.left_out) == {WWW, "terraform_data.a", "ephemeral.vault_token.t"}
    assert not any(word in text_of(found) for word in ("action", "token"))
    assert {a.address for a in found.adaptations} == {
        "action.local_command.notify",
        "terraform_data.b",
    }


def test_override_files_and_json(tmp_path):
    resources = {"a": {}, "b": {"depends_on": [WWW]}, "c": {"input": "${terraform_data.a.id}"}}
    files = {
        "main.tf": RECORD,
        "more.tf.json": json.dumps({"resource": {"terraform_data": resources}}, indent=1),
        "override.tf": f'resource "terraform_data" "a" {{ input = {WWW}.id }}\n',
    }

    found = without_unconfined(load(tmp_path, files), Permissions())

    file = tmp_path / "more.tf.json"
    written = json.loads(in_file_syntax(found.configuration.files[file], file))
    assert set(found.left_out) == {WWW, "terraform_data.a", "terraform_data.c"}
    assert written["resource"]["terraform_data"]["b"]["depends_on"] == []


def test_both_sides_lose_what_one_of_them_loses(tmp_path):
    old = RECORD + f'resource "terraform_data" "a" {{ input = {WWW}.id }}\n'
    new = 'resource "terraform_data" "b" {}\nmoved {\nfrom = terraform_data.a\n'
    new += "to = terraform_data.b\n}\n"
    sides = [load(tmp_path / n, {"main.tf": text}) for n, text in (("old", old), ("new", new))]

    for found in without_unconfined_in_both(*sides, Permissions()):
        assert not list(found.configuration.blocks("resource"))
