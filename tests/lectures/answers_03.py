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


def dfs_refusing(remembered):
    def dfs_path(problem, path=None):
        path = path or [problem.start]
        if problem.is_goal(path[-1]):
            return path
        for _, state, _ in problem.successors(path[-1]):
            if state not in path[remembered] and (found := dfs_path(problem, [*path, state])):
                return found
        return None

    return dfs_path


RIGHT = {
    "fifth_path": "acabf",
    "tangle_order": "S A B C D E G",
    "tangle_path": "S B D G",
    "weakest": ["none", "parent", "path"],
    "tree_size": 2**7 - 3,
    "bfs_visited": bfs_visited,
    "dfs_path": dfs_refusing(slice(None)),
}
WRONG = {
    "fifth_path": "abf",
    "tangle_order": "S A B B C D E G",
    "weakest": ["none", "path", "path"],
    "tree_size": 16,
    "bfs_visited": dfs_refusing(slice(None)),
    "dfs_path": dfs_refusing(slice(-2, None)),
}
