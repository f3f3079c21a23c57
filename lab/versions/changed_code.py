"""Finds the blocks whose code an upgrade changes, so that none of them passes untested."""

from collections.abc import Iterable, Iterator

from lab.terraform import hcl
from lab.terraform.configuration import Configuration


def changed_blocks(old: Configuration, new: Configuration, addresses: Iterable[str]) -> list[str]:
    """The addresses whose block differs, or whose local values, variables or inputs do."""
    return [a for a in sorted(addresses) if old is not new and _code(old, a) != _code(new, a)]


def _code(configuration: Configuration, address: str) -> set[str]:
    found: set[str] = set()
    pending = [(address, block.text) for block in configuration.find(address)]
    for owner, text in pending:
        if (words := " ".join(text.split())) not in found:
            found.add(words)
            pending += _definitions(configuration, _module_of(owner), text)
    return found


def _definitions(configuration: Configuration, module: str, code: str) -> Iterator[tuple[str, str]]:
    """The address and the code of each local value and variable that `code` refers to."""
    source = code.encode()
    for start, end in hcl.references(source):
        kind, name, *_ = (*source[start:end].decode().split("."), "")
        if kind == "local":
            for block in configuration.find(f"{module}locals"):
                yield from ((f"{module}locals", a.text) for a in block.attributes if a.name == name)
        elif kind == "var":
            for block in configuration.find(f"{module}variable.{name}"):
                yield from ((module, a.text) for a in block.attributes if a.name == "default")
            call = module.removesuffix(".")
            for block in configuration.find(call) if call else ():
                yield from ((call, a.text) for a in block.attributes if a.name == name)


def _module_of(address: str) -> str:
    """The prefix, such as "module.a.", of the module that has the block at this address."""
    parts, prefix = address.split("."), ""
    while parts[0] == "module" and len(parts) > 2:
        prefix, parts = f"{prefix}module.{parts[1]}.", parts[2:]
    return prefix
