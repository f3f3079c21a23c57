import json

import pytest

from lab.core.errors import InputError, Refused, ToolError
from lab.planner.backend import Backend
from lab.planner.project import UserProject
from lab.planner.real_state import NoRealState, RealState, StateChoice, read_state
from lab.workspace.settings import Settings

RESOURCE = {
    "mode": "managed",
    "type": "null_resource",
    "name": "a",
    "provider": 'provider["registry.terraform.io/hashicorp/null"]',
    "instances": [{"attributes": {"id": "日本語"}}],
}
STATE = {"version": 4, "resources": [RESOURCE]}
TEXT = json.dumps(STATE, ensure_ascii=False, indent=2)


def read(root, files, file=None, live=False, **environment):
    """There is no toolchain, so each of these reads must do without Terraform."""
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    choice = StateChoice(file and root / file, live)
    return read_state(choice, UserProject(root, 0, environment), None, Settings(), None, None)


def backend(kind, body=""):
    return f'terraform {{\n  backend "{kind}" {{\n{body}\n  }}\n}}\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_state_file_is_read_in_any_encoding_that_a_shell_writes(tmp_path, encoding):
    files = {"s": TEXT.replace("\n", "\r\n").encode(encoding)}

    assert read(tmp_path, files, "s").document == STATE


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "empty"),
        ("\r\n".encode("utf-16"), "empty"),
        (TEXT[:50], "damaged"),
        (b"PK\3\4\xff", "not a state"),
        ("[]", "not a state"),
        ("{}", "not a state"),
        ('{"format_version": "1.0", "values": {}}', "show -json"),
        ('{"version": 3, "modules": []}', "0.11"),
        ('{"version": 3, "backend": {}}', "settings of a backend"),
        ('{"version": 4, "resources": [{}]}', "not a state"),
        (json.dumps(STATE | {"resources": [RESOURCE | {"provider": "provider.null"}]}), "0.12"),
        ('{"encrypted_data": ""}', "no key"),
    ],
)
def test_a_file_that_is_no_state_is_an_error_and_not_a_missing_state(tmp_path, text, said):
    with pytest.raises(InputError, match=said) as raised:
        read(tmp_path, {"s": text}, "s")

    assert not isinstance(raised.value, NoRealState)


@pytest.mark.parametrize(
    "code",
    [
        {"main.tf": backend("s3")},
        {"main.tf": "terraform {\n  cloud {}\n}\n"},
        {"main.tf.json": '{"terraform": {"backend": {"s3": {}}}}'},
        {"main.tf": backend("local"), "a_override.tf": backend("s3")},
    ],
)
def test_a_file_beside_a_backend_that_was_never_initialised_is_not_the_state(tmp_path, code):
    with pytest.raises(NoRealState, match="Pass --live"):
        read(tmp_path, code | {"terraform.tfstate": TEXT})


def test_a_local_backend_is_read_without_init(tmp_path):
    code = backend("local", 'path = "a b/s"\nworkspace_dir = "w"')
    files = {"main.tf": code, "a b/s": TEXT, "w/eu/terraform.tfstate": TEXT}

    assert read(tmp_path, files).origin == tmp_path / "a b/s"
    assert read(tmp_path, {}, TF_WORKSPACE="eu").origin == tmp_path / "w/eu/terraform.tfstate"
    with pytest.raises(ToolError, match="locked"):
        read(tmp_path, {"a b/.s.lock.info": ""})


@pytest.mark.parametrize("code", ["", backend("local"), backend("http")])
def test_a_backend_that_was_changed_after_init_is_refused(tmp_path, code):
    stored = json.dumps({"backend": {"type": "s3", "config": {}}})
    files = {"main.tf": code, ".terraform/terraform.tfstate": stored, "terraform.tfstate": TEXT}

    with pytest.raises(InputError, match="terraform init"):
        read(tmp_path, files, live=True)


@pytest.mark.parametrize("kind", ["gcs", "azurerm", "kubernetes", "remote", "unheard-of"])
def test_a_backend_that_may_create_a_state_needs_the_users_own_init(tmp_path, kind):
    with pytest.raises(Refused, match="creates a missing state"):
        read(tmp_path, {"main.tf": backend(kind)}, live=True)


def test_a_key_that_needs_the_network_needs_live(tmp_path):
    code = 'terraform {\n encryption {\n  key_provider "aws_kms" "a" {}\n }\n}\n'

    with pytest.raises(NoRealState, match=r"aws_kms\. Pass --live"):
        read(tmp_path, {"main.tf": code, "terraform.tfstate": '{"encrypted_data": ""}'})


def test_the_private_root_has_only_what_the_backend_needs(tmp_path):
    (tmp_path / "main.tf").write_text(
        backend("http", "address = local.url")
        + 'locals {\n url = "${var.host}/s"\n unused = null_resource.a.id\n}\n'
        + 'variable "host" {}\nvariable "unused" {}\nresource "null_resource" "a" {}\n'
    )

    code = Backend.of(UserProject(tmp_path, 0, {})).minimal_code(with_backend=True)

    assert [block.address for block in code.blocks()] == ["terraform", "locals", "variable.host"]
    assert b"unused" not in code.files[tmp_path / "main.tf"]


def test_marked_attributes_and_passwords_are_secrets(tmp_path):
    path = [{"type": "get_attr", "value": "env"}, {"type": "index", "value": {"value": "KEY"}}]
    values = {"env": {"KEY": "marked", "B": "plain"}, "users": [{"db_password": "named"}]}
    instance = {"attributes": values, "sensitive_attributes": [path]}

    state = RealState({"resources": [RESOURCE | {"instances": [instance]}]}, tmp_path)

    assert state.secrets == ["marked", "named"]
