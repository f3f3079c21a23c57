"""What --allow and --allow-unconfined permit, and the error that lists everything else."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self, get_args

from lab.core.errors import InputError, Location, Refused, suggestion
from lab.terraform.address import without_keys

Kind = Literal[
    "network",
    "provisioners",
    "providers",
    "local-tasks",
    "privileged",
    "host-namespaces",
    "devices",
    "sockets",
    "all-ports",
    "drivers",
]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Permissions:
    everything: bool = False
    # Each name is a kind, a provider's source, or the address of a resource or a module.
    names: tuple[str, ...] = ()

    @classmethod
    def from_options(cls, allow: Iterable[str], allow_unconfined: bool) -> Self:
        names = tuple(allow)
        for name in names:
            if "[" in name:
                raise InputError(
                    "--allow applies to every instance of a resource. "
                    f"Write --allow {without_keys(name)}."
                )
            if name not in KINDS and not re.search(r"[./]", name):
                raise InputError(
                    f'--allow does not know "{name}". {suggestion(name, KINDS)} You can also give '
                    "a resource's address, or a provider's source such as hashicorp/http."
                )
        return cls(allow_unconfined, names)

    def including(self, *kinds: Kind) -> "Permissions":
        return Permissions(self.everything, tuple(dict.fromkeys((*self.names, *kinds))))

    def allows(self, kind: Kind, *addresses: str) -> bool:
        """Whether this kind of thing is allowed at all of these addresses."""
        return (
            self.everything
            or kind in self.names
            or (bool(addresses) and all(map(self._allows_address, addresses)))
        )

    @property
    def options(self) -> tuple[str, ...]:
        """The command-line options that give these permissions."""
        named = tuple(f"--allow {name}" for name in self.names)
        return ("--allow-unconfined",) if self.everything else named

    @property
    def may_run_programs(self) -> bool:
        """Whether Terraform may run programs or providers that need the user's environment."""
        return self.everything or any(
            name in ("provisioners", "providers") or name not in KINDS for name in self.names
        )

    def _allows_address(self, address: str) -> bool:
        return any(f"{without_keys(address)}.".startswith(f"{name}.") for name in self.names)


@dataclass(frozen=True)
class Refusal:
    # A sentence that says what is refused, followed by one that says what to do.
    message: str
    location: Location | None

    def __str__(self) -> str:
        return f"{self.location}: {self.message}" if self.location else self.message


def needs_permission(what: str, location: Location | None, *names: str) -> Refusal:
    """Build a refusal that tells the user to pass --allow with any one of `names`."""
    options = " or ".join(f"--allow {name}" for name in names)
    fix = f"{options} (--allow-unconfined allows everything)" if names else "--allow-unconfined"
    return Refusal(
        f"{what}, so it could touch things that the lab did not create. "
        f"If you trust it, pass {fix}.",
        location,
    )


def together(addresses: Iterable[str]) -> str:
    """Join a block's addresses into the text "A --allow B", for the advice in a refusal.

    All calls of a module share the same code, so each address needs its own --allow.
    """
    return " --allow ".join(addresses)


def needs_network(what: str, location: Location | None, address: str) -> Refusal:
    return Refusal(
        f"{what}, so the lab cannot cut it off from the network. If it may act on real services, "
        f"pass --allow {address} or --allow network.",
        location,
    )


def refuse(refusals: Iterable[Refusal]) -> None:
    """Raise one error that lists all the refusals, if there are any."""
    if lines := dict.fromkeys(map(str, refusals)):
        raise Refused("\n".join(lines))
