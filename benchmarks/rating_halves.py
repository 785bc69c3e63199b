"""Splitting a corpus so that nothing is learnt about a puzzle from another by its author. No label is read."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from corpus import Case


def group_of(case: Case) -> str:
    """Its id without the number. Only within a group are labels compared."""
    return str(case["id"].rsplit("-", 1)[0])


def dealt(cases: Sequence[Case], parts: int) -> dict[str, int]:
    """The part of each id. Authors go whole, the most prolific first, to the part that has least of their groups."""
    by_author = defaultdict(list)
    for case in cases:
        by_author[case.get("author") or case["id"]].append(case)
    sizes = Counter(map(group_of, cases))
    held = [Counter[str]() for _ in range(parts)]
    part_of = {}
    for own in sorted(by_author.values(), key=len, reverse=True):
        groups = list(map(group_of, own))
        crowding = [sum(part[group] / sizes[group] ** 2 for group in groups) for part in held]
        part = crowding.index(min(crowding))
        held[part].update(groups)
        part_of |= {case["id"]: part for case in own}
    return part_of
