"""Creates Docker SDK clients for a Unix socket or a TCP address, and explains their failures."""

import ssl
from collections.abc import Iterator
from typing import Any

import docker
from docker.transport import UnixHTTPAdapter
from requests.adapters import HTTPAdapter

from lab.core.errors import ToolError
from lab.drivers.docker.endpoint import Endpoint, TlsSettings

# Any version will do for the request that asks the engine for its own version.
_PROVISIONAL_VERSION = "1.41"


class _SinglePoolAdapter(UnixHTTPAdapter):
    """The SDK's adapter keeps a connection for each URL. Over SSH, each would be a session."""

    def get_connection(self, url: str, proxies: object = None) -> Any:
        return super().get_connection("http+docker://localhost", proxies)


class _TlsAdapter(HTTPAdapter):
    """Verifies certificates by Docker's rules.

    From Python 3.13, the default context refuses a CA that was made as Docker's manual describes,
    because that CA has no key usage extension.
    """

    def __init__(self, tls: TlsSettings) -> None:
        self._context = _tls_context(tls)
        super().__init__()

    def build_connection_pool_key_attributes(self, request: Any, *_: Any, **__: Any) -> Any:
        host, _settings = super().build_connection_pool_key_attributes(request, False)
        return host, {"ssl_context": self._context, "cert_reqs": self._context.verify_mode}

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        """Add nothing to the context. REQUESTS_CA_BUNDLE must not replace the engine's CA."""


def create_client(
    endpoint: Endpoint, timeout: int | None, version: str | None = None, *, one_pool: bool = False
) -> docker.APIClient:
    """Create a client. Without `version`, this first asks the engine for its API version."""
    if not version:
        with create_client(endpoint, timeout, _PROVISIONAL_VERSION) as api:
            version = api.version(api_version=False)["ApiVersion"]
    api = docker.APIClient(endpoint.address, version, timeout, tls=bool(endpoint.tls))
    if endpoint.tls:
        api.mount("https://", _TlsAdapter(endpoint.tls))
    elif one_pool and endpoint.scheme == "unix":
        api.mount("http+docker://", _SinglePoolAdapter(endpoint.address.removeprefix("unix://")))
    return api


def describe_connection_failure(endpoint: Endpoint, error: Exception) -> str:
    """Say why the first request to an engine failed, and what to do about it."""
    start, tls = f"Docker does not answer at {endpoint.address}.", endpoint.tls
    if "PermissionError" in str(error):
        return f'{start} Add your user to the group "docker" and log in again.'
    if endpoint.scheme == "unix":
        return (
            f"{start} Install and start Docker (https://docs.docker.com/get-docker/), "
            "or point DOCKER_HOST at a running engine."
        )
    causes = list(_causes(error))
    if tls and (unverified := [c for c in causes if isinstance(c, ssl.SSLCertVerificationError)]):
        return (
            f"the certificate of the engine at {endpoint.address} is not trusted: "
            f"{unverified[0].verify_message.rstrip('.')}. Check that {tls.folder / 'ca.pem'} is "
            "the engine's CA, and that the address is one that the certificate names."
        )
    if not tls:
        fix = "If it needs TLS, set DOCKER_TLS_VERIFY=1 and DOCKER_CERT_PATH."
    elif any(isinstance(c, ssl.SSLError | ConnectionResetError | BrokenPipeError) for c in causes):
        return (
            f"the engine at {endpoint.address} refused the TLS connection ({causes[-1]}). Check "
            f"that it uses TLS, and that it accepts the cert.pem and key.pem in {tls.folder}."
        )
    else:
        fix = "Check that this machine can reach that port."
    return f"{start} Check the address, and that the engine is running. {fix}"


def _tls_context(tls: TlsSettings) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if not tls.verifies:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        elif authority := tls.file("ca.pem"):
            context.load_verify_locations(authority)
        else:
            context.load_default_certs()
        if certificate := tls.file("cert.pem"):
            # With an empty password, an encrypted key fails instead of prompting.
            context.load_cert_chain(certificate, tls.folder / "key.pem", password="")
    except OSError as error:
        raise ToolError(
            f"the TLS files in {tls.folder} cannot be used ({error.strerror}). That folder needs "
            "the engine's ca.pem, your cert.pem, and its key.pem without a passphrase."
        ) from error
    return context


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error and those that led to it. requests and urllib3 wrap them in several layers."""
    while error:
        yield error
        wrapped = (one for one in error.args if isinstance(one, BaseException))
        error = error.__cause__ or next(wrapped, None) or error.__context__
