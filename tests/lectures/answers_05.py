from itertools import permutations

import aisearch as ai


def jugs(cost):
    def successors(state):
        a, b = state
        to_b, to_a = min(a, 3 - b), min(b, 5 - a)
        for after in (5, b), (a, 3), (0, b), (a, 0), (a - to_b, b + to_b), (a + to_a, b - to_a):
            yield after, after, cost(sum(after) - sum(state))

    return ai.Problem((0, 0), successors, lambda state: 4 in state)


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
    "dear_water": jugs(lambda gain: max(gain, 0)),
    "my_towers": towers(lambda piles: all(list(p) == sorted(p, reverse=True) for p in piles)),
}
WRONG = {
    "fewest_moves": 8,
    "solvable": RIGHT["solvable"] | {"231/456/78_": False},
    "canonical": tuple,
    "dear_water": jugs(abs),
    "my_towers": towers(None),
}
