from math import ceil, inf


def ida_star(problem, next_bound):
    def explore(path, g):
        f = g + problem.heuristic(path[-1])
        if f > bound:
            turned_away.append(f)
            return None
        if problem.is_goal(path[-1]):
            return path
        for _, state, cost in problem.successors(path[-1]):
            if state not in path and (found := explore([*path, state], g + cost)):
                return found
        return None

    bound = problem.heuristic(problem.start)
    while bound < inf:
        turned_away = []
        if found := explore([problem.start], 0):
            return found
        bound = next_bound(turned_away, default=inf)
    return None


RIGHT = {
    "greedy_route": "Arad Sibiu Fagaras Bucharest",
    "astar_order": "Arad Sibiu Rimnicu Pitesti Fagaras Bucharest",
    "misplaced_tiles": 7,
    "manhattan_distance": 21,
    "exam_order": "S B A B C G",
    "exam_path": "S A B C G",
    "repaired": {"S": 7, "A": 6, "B": 5, "C": 4, "G": 0},
    "highest": 450 - 317 - 1,
    "knight_estimate": lambda square: ceil(max(max(square) / 2, sum(square) / 3)),
    "my_ida_star": lambda problem: ida_star(problem, min),
}
WRONG = {
    "greedy_route": "Arad Sibiu Rimnicu Pitesti Bucharest",
    "astar_order": "Arad Sibiu Rimnicu Pitesti Bucharest",
    "manhattan_distance": 22,
    "exam_order": "S B A C G",
    "repaired": {"S": 5, "A": 3, "B": 2, "C": 4, "G": 0},
    "highest": 101,
    "knight_estimate": lambda square: 0 if square == (0, 0) else 1,
    "my_ida_star": lambda problem: ida_star(problem, max),
}
