"""Time aisearch beside a peer, turn and turn about, and check that they find the same costs."""

import gc
from dataclasses import dataclass
from math import isclose
from time import process_time


@dataclass
class Row:
    """`ours` and `theirs` are in seconds, or in any unit where less is better."""

    work: str
    against: str
    ours: float
    theirs: float
    floor: float | None = None  # the least ratio that will do
    note: str = ""
    unit: str = "s"

    @property
    def ratio(self):
        return self.theirs / self.ours

    @property
    def met(self):
        return self.floor is None or self.ratio >= self.floor

    def __str__(self):
        verdict = (
            f" (floor {self.floor:.3g}x: {'met' if self.met else 'MISSED'})" if self.floor else ""
        )
        return (
            f"{self.work}: {self.ours:.3g} {self.unit} against {self.theirs:.3g} for "
            f"{self.against}, {self.ratio:.2f}x{verdict}. {self.note}"
        ).strip()


def timed(function, *arguments):
    """The processor time of one call, and its answer."""
    began = process_time()
    answer = function(*arguments)
    return process_time() - began, answer


def require_same(cost, other, query):
    if cost != other and (None in (cost, other) or not isclose(cost, other, rel_tol=1e-7)):
        raise AssertionError(f"For {query}, aisearch gives {cost}, but {other} is expected.")


def side_by_side(work, against, ours, theirs, queries, floor=None, rounds=3, note=""):
    """`ours` and `theirs` each turn a query into a cost. Each side's best round counts."""
    totals = []
    for _ in range(rounds):
        gc.collect()
        times = []
        for query in queries:
            (our_time, cost), (their_time, other) = timed(ours, query), timed(theirs, query)
            require_same(cost, other, query)
            times.append((our_time, their_time))
        totals.append(map(sum, zip(*times, strict=True)))
    return Row(work, against, *map(min, zip(*totals, strict=True)), floor, note)
