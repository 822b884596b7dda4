from itertools import count


def limited(problem, path, limit):
    """A solution, or None, and whether the limit hid anything."""
    if problem.is_goal(path[-1]):
        return path, False
    onward = [state for _, state, _ in problem.successors(path[-1]) if state not in path]
    if limit == 0:
        return None, bool(onward)
    cut = False
    for state in onward:
        found, hidden = limited(problem, [*path, state], limit - 1)
        if found:
            return found, False
        cut = cut or hidden
    return None, cut


def deepen(problem):
    for limit in count():
        found, cut = limited(problem, [problem.start], limit)
        if not cut:
            return found
    return None


RIGHT = {
    "route": "Arad Zerind Oradea Sibiu Fagaras Bucharest Pitesti Rimnicu Craiova",
    "limited_cost": 455,
    "deepening_order": "S  S A B  S A C D B D E  S A C D F B D F E G",
    "nodes_generated": 1 + 3 + 7 + 15 + 31 + 63,
    "shortest_road_first": lambda new, old: sorted(new, key=lambda node: node.g) + old,
    "within": lambda problem, limit: limited(problem, [problem.start], limit)[0],
    "deepen": deepen,
}
WRONG = {
    "route": "Arad Zerind Oradea Sibiu Fagaras Bucharest Pitesti Craiova",
    "limited_cost": 366,
    "deepening_order": "S A B C D E F G",
    "nodes_generated": 63,
    "shortest_road_first": lambda new, old: sorted(new + old, key=lambda node: node.g),
    "within": lambda problem, limit: limited(problem, [problem.start], limit + 1)[0],
    "deepen": lambda problem: limited(problem, [problem.start], 6)[0],
}
