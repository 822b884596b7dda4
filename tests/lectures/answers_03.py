import aisearch as ai


def bfs_visited(problem):
    parents, queue = {problem.start: None}, [problem.start]
    for state in queue:
        if problem.is_goal(state):
            path = [state]
            while path[-1] != problem.start:
                path.append(parents[path[-1]])
            return path[::-1]
        for _, child, _ in problem.successors(state):
            if child not in parents:
                parents[child] = state
                queue.append(child)
    return None


def routes_by_path_check(problem, path):
    if problem.is_goal(path[-1]):
        return 1
    onward = [state for _, state, _ in problem.successors(path[-1]) if state not in path]
    return sum(routes_by_path_check(problem, [*path, state]) for state in onward)


def routes_by_visited_check(problem, path):
    return len(list(ai.solutions(problem, ai.bfs)))


RIGHT = {
    "fifth_path": "acabf",
    "tangle_order": "S A B C D E G",
    "tangle_path": "S B D G",
    "weakest": ["none", "parent", "path"],
    "tree_size": 2**7 - 3,
    "bfs_visited": bfs_visited,
    "count_routes": routes_by_path_check,
}
WRONG = {
    "fifth_path": "abf",
    "tangle_order": "S A B B C D E G",
    "weakest": ["none", "path", "path"],
    "tree_size": 16,
    "bfs_visited": lambda problem: (bfs_visited(problem) or [])[::-1] or None,
    "count_routes": routes_by_visited_check,
}
