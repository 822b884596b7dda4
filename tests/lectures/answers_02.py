from collections import deque


def path_to(state, parents):
    return [] if state is None else [*path_to(parents[state], parents), state]


def stops_at_zero(state, parents):
    return [*stops_at_zero(parents[state], parents), state] if state else []


def search_taking(take):
    def my_bfs(problem):
        paths = deque([[problem.start]])
        while paths:
            path = take(paths)
            if problem.is_goal(path[-1]):
                return path
            paths.extend([*path, state] for _, state, _ in problem.successors(path[-1]))
        return None

    return my_bfs


RIGHT = {
    "taken": "a b c d e f",
    "open_after_c": "d e f g h",
    "cellar_order": "s p q r t u v w x",
    "cellar_path": "s p t x",
    "path_to": path_to,
    "my_bfs": search_taking(deque.popleft),
    "generated": 1 + 3 + 9 + 27 + 26 * 3,
    "fewest_moves": 9 + 5,  # a doubling for each binary digit after the first, and 1 for each 1
}
WRONG = {
    "taken": "a b e f",
    "open_after_c": "g h d e f",
    "cellar_path": "s q v y",
    "path_to": stops_at_zero,
    "my_bfs": search_taking(deque.pop),
    "generated": 40,
    "fewest_moves": 10,
}
