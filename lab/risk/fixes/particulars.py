"""Tells the values that are particular to an object from those that any of its kind may have."""

import re
from collections.abc import Container, Iterator

from lab.risk.fixes.descriptions import Leaf, is_chosen_text
from lab.risk.fixes.identity import is_label
from lab.terraform.plan import Change

# Any other attribute counts as a setting, because providers have countless words for a size.
_OWN = re.compile(
    r"keepers|triggers(_replace)?|input|(\w*name_|bucket_|identifier_)?prefix|key|public_key"
    r"|(\w+_)?cidr(_blocks?|_range)?|address_(prefixes|space)|(private_)?ip(_address)?"
    r"|domain(_name)?|dns_names|email|content"
)
# The keys of a map that put an object in a group, or describe its make.
_COMMON_KEY = re.compile(
    r"(.*[^a-z])?(env(ironment)?|stage|workspace|team|owner|project|org(anization)?|department"
    r"|cost.?cent(er|re)|managed.?by|created.?by|terraform|repo(sitory)?|module|app(lication)?"
    r"|zone|region|location|size|type|class|tier|engine|algorithm|image|ami|backup"
    r"|version|release|revision|generation|rotation|round)",
    re.IGNORECASE,
)
_COUNTER = re.compile(r"v?\d+([.-]\d+){,2}|true|false|yes|no|default", re.IGNORECASE)
_SURROUNDINGS = re.compile(
    r"(\w+_)?(vpc|subnet(work)?|network|kms|encryption|group|profile|template|image|ami|snapshot"
    r"|zone|project|account)s?(_\w+)?|\w+_role(_arn)?|key_name|ssh_keys"
)
_LINK = re.compile(r"\w+_(id|arn)s?")


def own_values(change: Change, leaves: frozenset[Leaf], ids: Container[str]) -> Iterator[Leaf]:
    """The values that may identify an object. `ids` are those of the objects that stay."""
    for leaf in leaves:
        path, value = leaf
        if not isinstance(value, str):
            continue
        if value in ids and not is_label(path) and is_own_link(change, path[0]):
            yield leaf
        elif is_label(path) or _OWN.fullmatch(path[0]):
            is_common = _COUNTER.fullmatch(value) or (path[1:] and _COMMON_KEY.fullmatch(path[-1]))
            if is_chosen_text(change, leaf) and not is_common:
                yield leaf


def is_own_link(change: Change, attribute: str) -> bool:
    """Many objects share a network or a key, so that identifies only what is nothing but links."""
    return not _SURROUNDINGS.fullmatch(attribute) or all(
        _LINK.fullmatch(name) or is_label((name,)) for name in change.configured or {""}
    )
