"""The small groups of resources that generated configurations are made of.

In a value, <name> is the name of one item, <project> and <number> tell the cases apart, and
<role.attribute> refers to another resource of the group. Every resource has <project> or <number>
in a value that the plan knows, so cases can share a root module. A resource without <name> is tied
to one that has it, so the configuration always says which object is which.
"""

import re
from dataclasses import dataclass, field

PLACEHOLDER = re.compile(r"<([a-z_.0-9]+)>")


class Block(dict):
    """A nested block, as opposed to a map."""


@dataclass(frozen=True)
class Role:
    type: str
    arguments: dict
    # Other arguments, which force a replacement.
    replacing: dict
    # Other arguments, which update the object in place.
    updating: dict = field(default_factory=dict)

    @property
    def refers_to(self):
        return {name.split(".")[0] for name in PLACEHOLDER.findall(repr(self.arguments))} - {
            "name",
            "project",
            "number",
            "path",
        }


def _file(suffix, content, type_="local_file"):
    arguments = {"filename": f"<path.root>/out/<project>/<name>.{suffix}", "content": content}
    return Role(type_, arguments, {"file_permission": "0640"})


# The provider ignores rsa_bits for this algorithm. It is the only argument that can hold the case.
_KEY = Role(
    "tls_private_key",
    {"algorithm": "ECDSA", "ecdsa_curve": "P256", "rsa_bits": "<number>"},
    {"ecdsa_curve": "P384"},
)
_PASSWORD = Role(
    "random_password",
    {"length": 24, "special": False, "keepers": {"project": "<project>"}},
    {"length": 32},
)

GROUPS = {
    "bucket": {
        "suffix": Role(
            "random_id",
            {"byte_length": 4, "keepers": {"project": "<project>", "bucket": "<name>"}},
            {"byte_length": 6},
        ),
        "bucket": Role(
            "terraform_data",
            {"triggers_replace": ["<project>-<name>-<suffix.hex>"], "input": "<project> STANDARD"},
            {"triggers_replace": ["<project>-<name>-<suffix.hex>", "eu-west-1"]},
            {"input": "<project> GLACIER"},
        ),
        "policy": Role(
            "null_resource",
            {"triggers": {"project": "<project>", "bucket": "<bucket.id>"}},
            {"triggers": {"project": "<project>", "bucket": "<bucket.id>", "public": "no"}},
        ),
    },
    "certificate": {
        "key": _KEY,
        "certificate": Role(
            "tls_self_signed_cert",
            {
                "private_key_pem": "<key.private_key_pem>",
                "validity_period_hours": 8760,
                "allowed_uses": ["server_auth", "digital_signature"],
                "subject": Block(common_name="<name>.example.com", organization="<project>"),
            },
            {"validity_period_hours": 2160},
        ),
        "pem": _file("pem", "<certificate.cert_pem>"),
    },
    "account": {
        "password": _PASSWORD,
        "login": _file("env", "USER=<name>\nPASSWORD=<password.result>\n", "local_sensitive_file"),
    },
    # A shift shows here as plain updates, which give each machine its neighbour's name.
    "machine": {
        "machine": Role(
            "terraform_data",
            {"input": {"project": "<project>", "hostname": "<name>", "memory": 2048}},
            {"triggers_replace": ["debian-13"]},
            {"input": {"project": "<project>", "hostname": "<name>", "memory": 4096}},
        ),
    },
    "worker": {
        "pet": Role("random_pet", {"prefix": "<project>-<name>", "length": 2}, {"length": 3}),
        "setup": Role(
            "null_resource",
            {"triggers": {"project": "<project>", "host": "<pet.id>"}},
            {"triggers": {"project": "<project>", "host": "<pet.id>", "script": "v2"}},
        ),
    },
    "token": {
        "issued": Role(
            "time_static",
            {"triggers": {"project": "<project>", "client": "<name>"}},
            {"triggers": {"project": "<project>", "client": "<name>", "round": "2"}},
        ),
        "token": Role(
            "random_string",
            {
                "length": 20,
                "keepers": {"project": "<project>", "for": "<name>", "at": "<issued.rfc3339>"},
            },
            {"length": 28},
        ),
    },
    "listener": {
        "port": Role(
            "random_integer",
            {"min": 20000, "max": 60000, "keepers": {"service": "<project>/<name>"}},
            {"min": 30000},
        ),
        "settings": _file("conf", "[<name>]\nport = <port.result>\n"),
    },
    "page": {"page": _file("html", "Welcome to <name>, ようこそ\n")},
}

# Nothing refers to these, and they have no name. Once they are renamed, nobody can tell them apart.
TWINS = {"secret": Role("random_id", {"byte_length": 16, "prefix": "<project>"}, {})}

# Any two objects of one of these have equal values, which say nothing about either.
LOOKALIKES = [
    _KEY,
    _PASSWORD,
    Role(
        "terraform_data",
        {"input": {"project": "<project>", "zone": "eu-west-1a", "type": "gp3", "size": 100}},
        {},
    ),
]
