"""Starting moto, a mock of AWS, for one run on a loopback port, and calling its API."""

import importlib.util
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lab.core.errors import InputError, ToolError, suggestion
from lab.core.stop import Stop
from lab.drivers import process
from lab.drivers.loopback import LOOPBACK

HOW_TO_GET_IT = (
    'Install the "aws" extra: run `make setup` in a checkout, or reinstall the lab '
    "as 'lifecycle-lab[aws]'."
)


def is_installed() -> bool:
    return all(map(importlib.util.find_spec, ("moto", "flask", "flask_cors")))


def require() -> None:
    if not is_installed():
        raise ToolError(f"AWS configurations run against moto, which is missing. {HOW_TO_GET_IT}")


class Moto:
    def __init__(self, folder: Path, environment: Mapping[str, str], stop: Stop) -> None:
        port_file, log = folder / "moto.port", folder / "moto.log"
        command = [sys.executable, "-P", str(Path(__file__).with_name("moto_server.py"))]
        with log.open("wb") as output:
            self._child = process.start(
                [*command, str(port_file)], folder, environment, output=output
            )
        self._log = log
        try:
            while not port_file.exists():
                if self._child.poll() is not None:
                    raise ToolError(f"moto did not start: {log.read_text('utf-8').strip()[-500:]}")
                stop.pause()
        except BaseException:
            self.close()
            raise
        self.endpoint = f"http://{LOOPBACK}:{port_file.read_text()}"

    @property
    def environment(self) -> dict[str, str]:
        """The variables that send all of the AWS provider's requests to moto."""
        proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), self.endpoint) | {"NO_PROXY": ""}
        return {
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": "/dev/null",
            "AWS_SHARED_CREDENTIALS_FILE": "/dev/null",
            "AWS_ENDPOINT_URL": self.endpoint,
            # Old providers ignore AWS_ENDPOINT_URL. With moto as the proxy, a request to a service
            # that has no endpoint configured fails instead of reaching AWS.
            **proxies,
            **{name.lower(): value for name, value in proxies.items()},
        }

    def limit_reached(self) -> str | None:
        """Describe the last request that moto could not handle, if there was one."""
        errors = re.findall(r"(?m)^(\w+(?:Error|Exception)): (.*)", self._log.read_text("utf-8"))
        if not errors:
            return None
        kind, message = errors[-1]
        if missing := re.match(r"No module named '(\w+)", message):
            return (
                f"this service needs the Python package {missing[1]}. "
                "Install 'moto[server]' in the lab's environment."
            )
        return message if kind == "NotImplementedError" else f"it failed with {kind}: {message}"

    def call(self, service: str, operation: str, region: str, arguments: Mapping[str, Any]) -> None:
        import botocore.session
        from botocore.config import Config
        from botocore.exceptions import BotoCoreError, ClientError

        # Override the settings that botocore would read from the user's AWS_* variables and files.
        session = botocore.session.Session(
            {
                "profile": (None, None, None, None),
                "config_file": (None, None, "/dev/null", None),
                "credentials_file": (None, None, "/dev/null", None),
                "defaults_mode": (None, None, "legacy", None),
            }
        )
        if service not in (services := session.get_available_services()):
            raise InputError(f'unknown AWS service "{service}". {suggestion(service, services)}')
        client = session.create_client(
            service,
            region,
            endpoint_url=self.endpoint,
            aws_access_key_id="lab",
            aws_secret_access_key="lab",
            verify=False,
            config=Config(proxies={}, defaults_mode="legacy"),
        )
        if operation not in (operations := client.meta.method_to_api_mapping):
            raise InputError(f'unknown call "{operation}". {suggestion(operation, operations)}')
        try:
            getattr(client, operation)(**arguments)
        except (BotoCoreError, ClientError) as error:
            raise InputError(f"{service} {operation} failed: {error}") from error
        finally:
            client.close()

    def close(self) -> None:
        process.kill(self._child)
