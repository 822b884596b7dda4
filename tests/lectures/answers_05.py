from itertools import combinations_with_replacement, permutations

import aisearch as ai

WALKERS = frozenset({1, 2, 5, 10})


def bridge(pace):
    def successors(state):
        near, torch_near = state
        for pair in combinations_with_replacement(near if torch_near else WALKERS - near, 2):
            yield pair, (near ^ set(pair), not torch_near), pace(pair)

    return ai.Problem((WALKERS, True), successors, lambda state: not state[0])


def towers(legal):
    def moves(piles):
        return [(source, target) for source, target in permutations(range(3), 2) if piles[source]]

    def update(piles, move):
        (source, target), after = move, list(piles)
        after[source], after[target] = piles[source][:-1], piles[target] + piles[source][-1:]
        return tuple(after)

    start = ((3, 2, 1), (), ())
    return ai.Problem.from_rules(start, moves, update, lambda piles: piles[1] == start[0], legal)


RIGHT = {
    "fewest_moves": 6,
    "solvable": {
        "123/456/_78": True,
        "123/456/87_": False,
        "231/456/78_": True,
        "_12/453/876": False,
    },
    "canonical": lambda piles: tuple(sorted(piles)),
    "bridge": bridge(max),
    "my_towers": towers(lambda piles: all(list(p) == sorted(p, reverse=True) for p in piles)),
}
WRONG = {
    "fewest_moves": 8,
    "solvable": RIGHT["solvable"] | {"231/456/78_": False},
    "canonical": tuple,
    "bridge": bridge(min),
    "my_towers": towers(None),
}
