"""The reasons to take an old and a new object for the same one, from the strongest down."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from lab.risk.fixes.addresses import Steps, block_of, is_index, joined, keys_of, steps
from lab.risk.fixes.pairing import Options, Pairing
from lab.risk.fixes.particulars import is_own_link

# An old address, a new one, and what they are matched by.
Pairs = Iterator[tuple[str, str, str]]
_Bare = Iterator[tuple[str, str]]

_LINK = "a link to an object that is matched or stays"
_PLAIN_NAMES = frozenset({"this", "main", "default"})
_SAME_NAME = "the unchanged resource name"


def same_name_or_neighbour(pairing: Pairing) -> Pairs:
    certain = {
        new: options
        for new, options in pairing.unsettled().items()
        if pairing.new[new].candidates.have_same_name
        or (options.are_linked and not options.is_waiting)
    }
    for old, new in _with_their_sources(pairing, _unrivalled(certain)):
        if name := pairing.shared_name(new):
            yield old, new, _equal(name)
        elif certain[new].are_linked:
            yield old, new, _LINK


def same_values(pairing: Pairing) -> Pairs:
    found = [
        (old, new, _equal(attributes))
        for old, new in _with_their_sources(pairing, _unrivalled(pairing.unsettled()))
        if (attributes := pairing.particulars(new) or _made_into_key(pairing, old, new))
        and not pairing.serves_another(old, new)
    ]
    yield from [pair for pair in found if not pairing.options(pair[1]).is_waiting] or found


def _made_into_key(pairing: Pairing, old: str, new: str) -> list[str]:
    """A block that goes from count to for_each shows by its keys what tells its objects apart."""
    if block_of(old) != block_of(new) or not is_index(steps(old)[-1]):
        return []
    leaves, key = pairing.new[new].wanted.leaves, steps(new)[-1]
    is_in_place = steps(old)[:-1] == steps(new)[:-1]
    return sorted({path[0] for path, value in leaves if is_in_place and key == f'["{value}"]'})


def _equal(attributes: Sequence[str]) -> str:
    return f"the same {' and '.join(attributes)}"


def same_place_in_moved_module(pairing: Pairing) -> Pairs:
    """Where all the matched objects of a module go to one module, the rest go there too."""
    targets, sources = defaultdict(set), defaultdict(set)
    for old, new in pairing.new_of.items():
        before, after = steps(old), steps(new)
        for cut in range(2, min(len(before), len(after)), 2):
            targets[before[:-cut]].add(after[:-cut])
            sources[after[:-cut]].add(before[:-cut])
            if before[-cut - 2 : -cut] != after[-cut - 2 : -cut]:
                break
    for new, options in pairing.unsettled().items():
        after, wanted = steps(new), pairing.new[new]
        for cut in range(2, len(after), 2):
            module, *others = sources.get(after[:-cut], [()])
            if others or not module or module == after[:-cut] or len(targets[module]) > 1:
                continue
            if (old := joined(module + after[-cut:])) not in pairing.old:
                continue
            is_edited = not wanted.candidates.addresses and not wanted.references
            olds = pairing.of_type(wanted.change.type)
            if old in options.addresses or (
                is_edited and olds.may_become(old, wanted.change, wanted.wanted)
            ):
                yield old, new, f"{_SAME_NAME} in a module that moved"


def same_keys_as_neighbour(pairing: Pairing) -> Pairs:
    """Where the plan omits a reference, the state still shows it, and the keys go along."""
    by_keys = defaultdict(list)
    for new, options in pairing.unsettled().items():
        if options.addresses:
            by_keys[pairing.new[new].change.type, keys_of(new)].append(new)

    def following(old: str, neighbour: str) -> list[str]:
        keys = keys_of(pairing.new_of[neighbour])
        found = by_keys.get((pairing.old[old].type, keys), ())
        if keys_of(old) != keys_of(neighbour) and keys_of(neighbour):
            return []
        return [new for new in found if old in pairing.options(new).addresses]

    for user, attribute, source in _untraced_links(pairing) if by_keys else ():
        if user not in pairing.new_of:
            found = following(user, source) if source in pairing.new_of else []
            for new in found:
                if attribute in (wanted := pairing.new[new]).untraced and is_own_link(
                    wanted.change, attribute
                ):
                    yield user, new, _LINK
        elif source in pairing.old and attribute in pairing.new[pairing.new_of[user]].untraced:
            yield from ((source, new, _LINK) for new in following(source, user))


def _untraced_links(pairing: Pairing) -> Iterator[tuple[str, str, str]]:
    """Each old user, attribute and source, for the attributes that cannot be traced now."""
    untraced: dict[str, set[str]] = defaultdict(set)
    for new in pairing.new.values():
        untraced[new.change.type].update(new.untraced)
    for user, change in pairing.old.items():
        for attribute in untraced[change.type]:
            sources = pairing.links.all_sources(user, attribute)
            yield from ((user, attribute, source) for source in sources)


def same_address(pairing: Pairing) -> Pairs:
    return (
        (address, address, "the same address") for address in pairing.new if address in pairing.old
    )


def same_structure(pairing: Pairing) -> Pairs:
    """Equal objects keep their keys in a renamed block, and their names in another module."""
    groups = defaultdict(list)
    for new, options in pairing.unsettled().items():
        groups[options.addresses].append(new)
    claims = Counter(old for olds in groups for old in olds)
    types = {new.change.type for new in pairing.new.values()}
    type_words = {word for name in types for word in name.split("_")}
    for olds, news in groups.items():
        if not olds or any(claims[old] > 1 for old in olds):
            continue
        pairs = [*_in_renamed_block(pairing, olds, news)] or [*_under_same_name(olds, news)]
        pairs = pairs or [*_named_by_module(olds, news, type_words)]
        for old, new, reason in pairs:
            if not (pairing.serves_another(old, new) or pairing.loses_a_source(old, new, claims)):
                yield old, new, reason


def _in_renamed_block(pairing: Pairing, olds: frozenset[str], news: Sequence[str]) -> Pairs:
    """Equal keys say which instance is which, but only a value says that the block is the same."""
    by_keys = {keys_of(old): old for old in olds}
    is_one_block = len({*map(block_of, olds)}) == len({*map(block_of, news)}) == 1
    if is_one_block and len(olds) > 1 and by_keys.keys() == {*map(keys_of, news)}:
        first = pairing.new[news[0]]
        name = pairing.of_type(first.change.type).identity.name(first.wanted.leaves)
        if found := sorted({p[0] for p, _ in name}) or pairing.particulars(news[0], len(olds)):
            yield from ((by_keys[keys_of(new)], new, _equal([*found, "key"])) for new in news)


def _under_same_name(olds: frozenset[str], news: Sequence[str]) -> Pairs:
    if len(olds) == len(news) == 1 and block_of(old := min(olds)) == block_of(news[0]):
        # A block that gains or loses its keys. Another key would mean another object.
        fewer, more = sorted((keys_of(old), keys_of(news[0])), key=len)
        if len(fewer) < len(more) and {*fewer} <= {*more}:
            yield old, news[0], _SAME_NAME
        return
    by_name = defaultdict(list)
    for old in olds:
        by_name[steps(old)[-2:]].append(old)
    by_keys = {(steps(old)[-2:], keys_of(old)): old for old in olds}
    is_one_block = len({*map(block_of, olds)}) == 1
    for new in news:
        found = by_name.get(name := steps(new)[-2:], [])
        if len(found) > 1 and is_one_block and (name, keys_of(new)) in by_keys:
            found = [by_keys[name, keys_of(new)]]
        if len(found) == 1 and _is_extracted_or_inlined(steps(found[0])[:-2], steps(new)[:-2]):
            yield found[0], new, f"{_SAME_NAME} in another module"


def _named_by_module(olds: frozenset[str], news: Sequence[str], type_words: set[str]) -> Pairs:
    """x.logs keeps its name as module.logs.x.this, and as module.logs_bucket.x.this."""
    by_name = {
        (*parts[:-2], parts[-2].partition(".")[2], parts[-1]): old
        for old in olds
        for parts in [steps(old)]
    }
    for new in news:
        if len(parts := steps(new)) < 4 or parts[-2].partition(".")[2] not in _PLAIN_NAMES:
            continue
        *outer, call, call_key, _, key = parts
        call = call.removeprefix("module.")
        start, _, last = call.rpartition("_")
        # A last word that names no type, as in module.logs_eu, may well mean another object.
        for name in {call, start if last in type_words else call} - _PLAIN_NAMES:
            if not (call_key and key) and (old := by_name.get((*outer, name, call_key or key))):
                yield old, new, "the resource name, which is now that of its module"


def _is_extracted_or_inlined(old: Steps, new: Steps) -> bool:
    """Two calls of one module have the same names inside, so another call is no evidence."""
    short, long = sorted((old, new), key=len)
    return short in (long[: len(short)], long[len(long) - len(short) :])


def _with_their_sources(pairing: Pairing, pairs: _Bare) -> _Bare:
    """Leave out what belongs to a deleted object, and what belongs to that in turn."""
    found = dict(pairs)
    claimed = set[str]().union(*{options.addresses for options in pairing.unsettled().values()})
    while lost := [old for old, new in found.items() if pairing.loses_a_source(old, new, claimed)]:
        claimed.difference_update(lost)
        for old in lost:
            del found[old]
    return iter(found.items())


def _unrivalled(options: Mapping[str, Options]) -> _Bare:
    claims: Counter[str] = Counter()
    for olds, count in Counter(found.addresses for found in options.values()).items():
        for old in olds:
            claims[old] += count
    for new, found in options.items():
        if len(found.addresses) == 1 and claims[old := min(found.addresses)] == 1:
            yield old, new


STRONGEST_FIRST = (
    same_name_or_neighbour,
    same_values,
    same_place_in_moved_module,
    same_keys_as_neighbour,
    same_address,
    same_structure,
)
