"""Random and awkward AND/OR graphs, and answers for them that owe nothing to the package."""

from itertools import product
from math import inf
from random import Random

import aisearch as ai


def random_graph(seed, most_nodes=9, cycles=True):
    """A table like `from_dict`'s, and its goals. Zero costs and repeated children are common."""
    die = Random(seed)
    size = die.randint(2, most_nodes)
    goals = {size - 1, *(node for node in range(1, size) if die.random() < 0.15)}
    costs = die.choice([(0,), (0, 1), (0, 0, 1, 2, 5, 9), (0.5, 0.25, 0, 3)])
    graph = dict.fromkeys(range(size))
    for node in range(size):
        if node not in goals and die.random() < 0.92:
            kind = die.choice(["or", "or", "and"])
            others = range(size) if cycles else range(node + 1, size)
            count = die.randint(1, 2 if kind == "and" else 4)
            graph[node] = kind, [(die.choice(others), die.choice(costs)) for _ in range(count)]
    return graph, goals


def problem_of(graph, goals, heuristic=None, start=0):
    return ai.AndOrProblem(start, graph.get, goals.__contains__, heuristic)


def value_iteration(graph, known):
    """The cost of each node's cheapest finite tree, from infinity downwards."""
    value = dict.fromkeys(graph, inf) | known
    while True:
        before = dict(value)
        for node, parts in graph.items():
            if parts and node not in known:
                combine = min if parts[0] == "or" else sum
                value[node] = combine(cost + before[child] for child, cost in parts[1])
        if value == before:
            return value


def true_costs(graph, goals):
    return value_iteration(graph, dict.fromkeys(goals, 0))


def admissible(true, seed):
    """Estimates that jump about between 0 and the truth, so are seldom consistent."""
    die = Random(seed)
    return {
        node: die.choice([0, 7, 40, inf] if cost == inf else [0, cost, cost // 2])
        for node, cost in true.items()
    }


def every_tree(graph, goals, node=0, path=()):
    """Prolog's answers in Prolog's order, as (node, costs, subtrees)."""
    if node in goals:
        return [(node, (), ())]
    if node in path or not graph[node]:
        return []
    kind, arcs = graph[node]
    below = [every_tree(graph, goals, child, (*path, node)) for child, _ in arcs]
    if kind == "and":
        return [(node, tuple(cost for _, cost in arcs), trees) for trees in product(*below)]
    ways = dict(zip(arcs, below, strict=True))
    return [(node, (cost,), (tree,)) for (_, cost), trees in ways.items() for tree in trees]


def nested(tree):
    return tree.node, tree.costs, tuple(map(nested, tree.children))


def checked_cost(tree, graph, goals, path=()):
    """The tree's cost, once it is seen to be a solution in which nothing depends on itself."""
    assert tree.node not in path
    arcs = [(child.node, cost) for child, cost in zip(tree.children, tree.costs, strict=True)]
    if tree.node in goals:
        assert not arcs
    elif graph[tree.node][0] == "and":
        assert arcs == graph[tree.node][1]
    else:
        assert len(arcs) == 1 and arcs[0] in graph[tree.node][1]
    below = (checked_cost(child, graph, goals, (*path, tree.node)) for child in tree.children)
    return sum(tree.costs) + sum(below)


def ladder(rungs, kind="and", solvable=True, back_to_top=False):
    """Both nodes of each rung have both nodes of the next as children."""

    def expand(node):
        level, side = node
        if side == "gate":
            return "or", [((0, 0), 0), ((level, 1), 0)]
        below = [((level + 1, 0), 1), ((level + 1, "gate" if back_to_top else 1), 1)]
        return (kind, below) if level < rungs else None

    return ai.AndOrProblem((0, 0), expand, lambda node: solvable and node[0] == rungs)


def layered(layers, width, seed=0):
    """OR and AND layers in turn below one root. Each node has three children in the next."""
    die = Random(seed)
    graph = {0: ("or", [(1 + place, die.randint(1, 9)) for place in range(width)])}
    for node in range(1, layers * width + 1):
        layer = (node - 1) // width
        below = die.sample(range((layer + 1) * width + 1, (layer + 2) * width + 1), 3)
        parts = "or" if layer % 2 else "and", [(child, die.randint(1, 9)) for child in below]
        graph[node] = parts if layer < layers - 1 else None
    return graph, {node for node, parts in graph.items() if not parts}
