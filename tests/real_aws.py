"""A user's own Terraform with the aws provider, against a moto of its own on loopback.

moto invents public addresses that belong to strangers. Never connect to an address from its state.
"""

import base64
import json
import os
from contextlib import closing
from urllib.parse import parse_qs

import botocore.session
from botocore.config import Config

from lab.core.stop import Stop
from lab.drivers.moto import Moto
from lab.isolation.provider_blocks import AWS_SERVICES
from lab.terraform.pins import AWS, PROVIDERS, Pin
from tests.real import RealTerraform

# An image that moto knows.
AMI = "ami-760aaa0f"
REGION = "us-east-1"


class RealAws(RealTerraform):
    """Writes provider.tf into `root`, and runs `init`. Call `close` to stop moto."""

    def __init__(self, root, version=PROVIDERS[AWS]):
        root.mkdir(parents=True, exist_ok=True)
        super().__init__(root, more=[Pin(AWS, version)])
        own = {name: text for name, text in self.environment.items() if not name.startswith("AWS_")}
        folder = root.parent / "moto"
        folder.mkdir()
        self._requests = folder / "requests.jsonl"
        recording = {"MOTO_ENABLE_RECORDING": "1", "MOTO_RECORDER_FILEPATH": str(self._requests)}
        self.moto = Moto(folder, {"PATH": os.environ["PATH"], **recording}, Stop())
        self.environment = own | self.moto.environment
        try:
            (root / "provider.tf").write_text(_provider(version, self.moto.endpoint))
            self("init")
        except BaseException:
            self.close()
            raise

    def write(self, configuration):
        (self.root / "main.tf").write_text(configuration)

    def apply(self, *arguments):
        """Apply the configuration, or a saved plan if its name is given."""
        self("apply", "-auto-approve", *arguments)

    def plan(self, *arguments, out="tfplan"):
        """Save a plan as `out`, and return its JSON document."""
        self("plan", f"-out={out}", *arguments)
        return json.loads(self("show", "-json", out))

    def state(self):
        """The attributes of each resource of the root module that has no count or for_each."""
        resources = json.loads((self.root / "terraform.tfstate").read_text())["resources"]
        return {f"{r['type']}.{r['name']}": r["instances"][0]["attributes"] for r in resources}

    def volumes(self):
        """The id of each volume that exists, with the id of its instance or None."""
        return {
            volume["VolumeId"]: next((a["InstanceId"] for a in volume.get("Attachments", ())), None)
            for volume in self.ec2("describe_volumes")["Volumes"]
        }

    def requested(self, action):
        """The parameters of each request so far for an action, such as StopInstances."""
        entries = map(json.loads, self._requests.read_text().splitlines())
        bodies = (base64.b64decode(entry["body"]) for entry in entries if entry["body_encoded"])
        queries = (parse_qs(body.decode("latin-1")) for body in bodies)
        return [
            {name: values[0] for name, values in query.items()}
            for query in queries
            if query.get("Action") == [action]
        ]

    def ec2(self, operation, **arguments):
        # Override the settings that botocore would read from the AWS_* variables and files.
        session = botocore.session.Session(
            {
                "profile": (None, None, None, None),
                "config_file": (None, None, os.devnull, None),
                "credentials_file": (None, None, os.devnull, None),
                "defaults_mode": (None, None, "legacy", None),
            }
        )
        client = session.create_client(
            "ec2",
            REGION,
            endpoint_url=self.moto.endpoint,
            aws_access_key_id="lab",
            aws_secret_access_key="lab",
            config=Config(proxies={}, defaults_mode="legacy"),
        )
        with closing(client):
            return getattr(client, operation)(**arguments)

    def close(self):
        self.moto.close()


def _provider(version, endpoint):
    endpoints = "\n".join(f'    {service} = "{endpoint}"' for service in AWS_SERVICES)
    return f"""
terraform {{
  required_providers {{
    aws = {{ source = "{AWS}", version = "{version}" }}
  }}
}}

provider "aws" {{
  region                      = "{REGION}"
  access_key                  = "lab"
  secret_key                  = "lab"
  max_retries                 = 5
  s3_use_path_style           = true
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  endpoints {{
{endpoints}
  }}
}}
"""
