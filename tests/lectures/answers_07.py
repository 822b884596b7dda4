"""Right and wrong answers to the exercises of lecture 7."""

from math import inf


def cost_by(and_rule):
    def cost(problem, node):
        if problem.is_goal(node):
            return 0
        kind, arcs = problem.expand(node) or ("or", [])
        below = [arc + cost(problem, child) for child, arc in arcs]
        return and_rule(below) if kind == "and" else min(below, default=inf)

    return cost


RIGHT = {
    "my_tree": {"a": "b", "b": "d e", "d": "e", "e": "h"},
    "my_values": {"a": 8, "b": 8, "c": 9, "d": 4, ("b", "e"): 3, ("c", "e"): 7, "f": 8},
    "true_cost": cost_by(sum),
    "tasks": 150,
    "losing_piles": {2, 7, 9, 14},
}
WRONG = {
    "my_tree": {"a": "b", "b": "d e", "d": "g", "e": "h"},
    "my_values": RIGHT["my_values"] | {"a": 6},
    "true_cost": cost_by(max),
    "tasks": 300,
    "losing_piles": {4, 8, 12},
}
