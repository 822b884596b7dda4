from heapq import heappop, heappush
from itertools import count
from math import ceil, inf


def astar(problem, reopens=True):
    ticket, expanded_at = count(), {}
    waiting = [(0, next(ticket), 0, [problem.start])]
    while waiting:
        _, _, g, path = heappop(waiting)
        if problem.is_goal(path[-1]):
            return path
        if g < expanded_at.get(path[-1], inf):
            expanded_at[path[-1]] = g if reopens else -inf
            for _, state, cost in problem.successors(path[-1]):
                f = g + cost + problem.heuristic(state)
                heappush(waiting, (f, next(ticket), g + cost, [*path, state]))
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
    "my_astar": lambda problem: astar(problem),
}
WRONG = {
    "greedy_route": "Arad Sibiu Rimnicu Pitesti Bucharest",
    "astar_order": "Arad Sibiu Rimnicu Pitesti Bucharest",
    "manhattan_distance": 22,
    "exam_order": "S B A C G",
    "repaired": {"S": 5, "A": 3, "B": 2, "C": 4, "G": 0},
    "highest": 101,
    "knight_estimate": lambda square: 0 if square == (0, 0) else 1,
    "my_astar": lambda problem: astar(problem, reopens=False),
}
