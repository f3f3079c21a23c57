"""The reasons to take an old and a new object for the same one, from the strongest down."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from lab.risk.fixes.addresses import Steps, block_of, is_index, joined, keys_of, steps
from lab.risk.fixes.pairing import Options, Pairing

Pairs = Iterator[tuple[str, str]]


def same_name_or_neighbour(pairing: Pairing) -> Pairs:
    certain = {
        new: options
        for new, options in pairing.unsettled().items()
        if pairing.new[new].candidates.have_same_name
        or (options.are_linked and not options.is_waiting)
    }
    return _with_their_sources(pairing, _unrivalled(certain))


def same_values(pairing: Pairing) -> Pairs:
    found = [
        (old, new)
        for old, new in _with_their_sources(pairing, _unrivalled(pairing.unsettled()))
        if pairing.is_distinctive(new) and not pairing.serves_another(old, new)
    ]
    yield from [pair for pair in found if not pairing.options(pair[1]).is_waiting] or found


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
                yield old, new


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
            yield from ((user, new) for new in found if attribute in pairing.new[new].untraced)
        elif source in pairing.old and attribute in pairing.new[pairing.new_of[user]].untraced:
            yield from ((source, new) for new in following(source, user))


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
    return ((address, address) for address in pairing.new if address in pairing.old)


def same_structure(pairing: Pairing) -> Pairs:
    """Equal objects keep their keys in a renamed block, and their names in another module."""
    groups = defaultdict(list)
    for new, options in pairing.unsettled().items():
        groups[options.addresses].append(new)
    claims = Counter(old for olds in groups for old in olds)
    renamed_modules = _renamed_modules(pairing)
    for olds, news in groups.items():
        if not olds or any(claims[old] > 1 for old in olds):
            continue
        old_blocks, new_blocks = {*map(block_of, olds)}, {*map(block_of, news)}
        by_keys = {keys_of(old): old for old in olds}
        pairs = []
        if len(old_blocks) == len(new_blocks) == 1 and by_keys.keys() == {*map(keys_of, news)}:
            has_named_keys = any(not is_index(key) for keys in by_keys for key in keys)
            if has_named_keys or (len(olds) > 1 and pairing.is_distinctive(news[0])):
                pairs = [(by_keys[keys_of(new)], new) for new in news]
        if not pairs and len(olds) == len(news) == 1 and old_blocks == new_blocks:
            # A block that gains or loses its keys. Another key would mean another object.
            (old,), (new,) = olds, news
            pairs = [(old, new)] if len(keys_of(old)) != len(keys_of(new)) else []
        if not pairs:
            by_name = defaultdict(list)
            for old in olds:
                by_name[steps(old)[-2:]].append(steps(old)[:-2])
            pairs = [
                (joined(modules[0] + steps(new)[-2:]), new)
                for new in news
                if len(modules := by_name.get(steps(new)[-2:], [])) == 1
                and _is_same_module(modules[0], steps(new)[:-2], renamed_modules)
            ]
        yield from (
            pair
            for pair in pairs
            if not (pairing.serves_another(*pair) or pairing.loses_a_source(*pair, claims))
        )


def _is_same_module(old: Steps, new: Steps, renamed: Callable[[Steps, Steps], bool]) -> bool:
    is_extracted_or_inlined = old == new[: len(old)] or new == old[: len(new)]
    return is_extracted_or_inlined or renamed(old, new)


def _renamed_modules(pairing: Pairing) -> Callable[[Steps, Steps], bool]:
    """Two calls of one module have the same names inside, so all their values must agree too."""
    contents = defaultdict(list)
    for address in pairing.old:
        contents[steps(address)[:-2]].append(address)
    answers: dict[tuple[Steps, Steps], bool] = {}

    def fits(old: str, module: Steps) -> bool:
        new = pairing.new.get(joined(module + steps(old)[-2:]))
        return new is not None and old in new.candidates.addresses

    def is_renamed(old: Steps, new: Steps) -> bool:
        if (old, new) not in answers:
            is_other_instance = old[::2] == new[::2] and all((old[-1], new[-1]))
            answers[old, new] = not is_other_instance and all(fits(a, new) for a in contents[old])
        return answers[old, new]

    return is_renamed


def _with_their_sources(pairing: Pairing, pairs: Pairs) -> Pairs:
    """Leave out what belongs to a deleted object, and what belongs to that in turn."""
    found = dict(pairs)
    claimed = set[str]().union(*{options.addresses for options in pairing.unsettled().values()})
    while lost := [old for old, new in found.items() if pairing.loses_a_source(old, new, claimed)]:
        claimed.difference_update(lost)
        for old in lost:
            del found[old]
    return iter(found.items())


def _unrivalled(options: Mapping[str, Options]) -> Pairs:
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
