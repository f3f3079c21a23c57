import pytest

from lab.core.errors import InputError
from lab.terraform.configuration import Configuration
from lab.versions.changed_code import changed_blocks
from lab.versions.halves import Side
from lab.versions.tool_versions import check_required_version
from lab.workspace.settings import Settings

FILES = {
    "main.tf": """
terraform { required_version = "~> 1.5.0" }
locals {
  zone  = "zone"
  other = "other"
}
module "dns" {
  source = "./dns"
  zone   = local.zone
}
""",
    "dns/main.tf": """
terraform { required_version = ">= 1.0" }
variable "zone" {}
variable "ttl" { default = 60 }
resource "cloudflare_record" "www" {
  zone_id = var.zone
  ttl     = var.ttl
}
""",
}
RECORD = "module.dns.cloudflare_record.www"


def edited(old="", new=""):
    return Configuration.in_memory({name: text.replace(old, new) for name, text in FILES.items()})


@pytest.mark.parametrize(
    ("old", "new", "is_changed"),
    [
        ('"www"', '"web"', True),
        ("= 60", "= 300", True),
        ('= "zone"', '= "another"', True),
        ('= "other"', '= "another"', False),
        ("ttl     =", "ttl =", False),
    ],
)
def test_a_block_has_changed_if_anything_that_it_reads_has(old, new, is_changed):
    assert changed_blocks(edited(), edited(old, new), [RECORD]) == [RECORD] * is_changed


def test_a_module_that_needs_a_newer_terraform_than_the_project_allows_is_refused():
    old, fitting, too_new = (
        Side(edited(">= 1.0", constraint), Settings())
        for constraint in (">= 1.0", ">= 1.5", ">= 1.9")
    )

    check_required_version(old, fitting, is_chosen=False)
    with pytest.raises(InputError, match=r"dns/main.tf:2: .* needs terraform >= 1.9, .* ~> 1.5.0"):
        check_required_version(old, too_new, is_chosen=False)
