def limited(problem, path, limit):
    if problem.is_goal(path[-1]):
        return path
    for _, state, _ in problem.successors(path[-1]) if limit else []:
        if state not in path and (found := limited(problem, [*path, state], limit - 1)):
            return found
    return None


RIGHT = {
    "route": "Arad Zerind Oradea Sibiu Fagaras Bucharest Pitesti Rimnicu Craiova",
    "limited_cost": 455,
    "deepening_order": "S  S A B  S A C D B D E  S A C D F B D F E G",
    "nodes_generated": 1 + 3 + 7 + 15 + 31 + 63,
    "shortest_road_first": lambda new, old: sorted(new, key=lambda node: node.g) + old,
    "within": lambda problem, limit: limited(problem, [problem.start], limit),
    "last_limit": 4,
}
WRONG = {
    "route": "Arad Zerind Oradea Sibiu Fagaras Bucharest Pitesti Craiova",
    "limited_cost": 366,
    "deepening_order": "S A B C D E F G",
    "nodes_generated": 63,
    "shortest_road_first": lambda new, old: sorted(new + old, key=lambda node: node.g),
    "within": lambda problem, limit: limited(problem, [problem.start], limit + 1),
    "last_limit": 5,
}
