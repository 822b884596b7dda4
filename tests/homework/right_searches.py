"""Correct searches in many styles. RIGHT pairs each with the strategy that it is."""

import heapq
import queue
import random
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from itertools import count, pairwise
from math import inf

RIGHT = []


def right(*strategies):
    def note(function):
        RIGHT.extend((function, strategy) for strategy in strategies)
        return function

    return note


def children(problem, state):
    return [child for _, child, _ in problem.successors(state)]


def back_from(state, parents):
    path = []
    while state is not None:
        path.append(state)
        state = parents[state]
    return path[::-1]


@right("bfs")
def early_test_with_parents(problem):
    parents, waiting = {problem.start: None}, deque([problem.start])
    if problem.is_goal(problem.start):
        return [problem.start]
    while waiting:
        state = waiting.popleft()
        for child in children(problem, state):
            if child not in parents:
                parents[child] = state
                if problem.is_goal(child):
                    return back_from(child, parents)
                waiting.append(child)
    return None


def list_of_paths(problem, end, check, arrange=list):
    """Open as a list of tuples, taken from either end, under each loop check that works."""
    paths, marked = [(problem.start,)], set()
    while paths:
        path = paths.pop(end)
        if check == "skip when taken" and path[-1] in marked:
            continue
        marked.add(path[-1])
        if problem.is_goal(path[-1]):
            return path
        for child in arrange(children(problem, path[-1])):
            if check == "skip when taken" or child not in (path if check == "path" else marked):
                paths.append((*path, child))
                if check == "mark when generated":
                    marked.add(child)
    return None


def shuffled(states):
    return random.Random(len(states)).sample(states, len(states))


for end, strategy in [(0, "bfs"), (-1, "dfs")]:
    for check in ["skip when taken", "mark when generated", "mark when taken", "path"]:
        for arrange in [list, reversed, sorted, shuffled]:
            right(strategy)(partial(list_of_paths, end=end, check=check, arrange=arrange))


@right("bfs")
def levels_as_sets(problem):
    paths, level = {problem.start: [problem.start]}, {problem.start}
    while level:
        new = {c: [*paths[s], c] for s in level for c in children(problem, s) if c not in paths}
        for state in filter(problem.is_goal, level):
            return paths[state]
        paths |= new
        level = set(new)
    return None


@right("bfs")
def recursion_on_levels(problem, level=None, seen=None):
    level, seen = level or [[problem.start]], seen or {problem.start}
    for path in level:
        if problem.is_goal(path[-1]):
            return path
    deeper = [[*p, c] for p in level for c in children(problem, p[-1]) if c not in seen]
    seen = seen | {c for p in level for c in children(problem, p[-1])}
    return recursion_on_levels(problem, deeper, seen) if deeper else None


@right("bfs")
def queue_of_iterators(problem):
    waiting, seen = queue.Queue(), {problem.start}
    waiting.put(([problem.start], iter(problem.successors(problem.start))))
    while not waiting.empty():
        path, moves = waiting.get()
        print("taking", path)
        if problem.is_goal(path[-1]):
            return deque(path)
        for _, child, _ in moves:
            if child not in seen:
                seen.add(child)
                waiting.put(([*path, child], iter(problem.successors(child))))
    return None


@right("bfs")
def rebuilds_from_depths(problem):
    depths, waiting = {problem.start: 0}, [problem.start]
    for state in waiting:
        if problem.is_goal(state):
            path = [state]
            while depth := depths[path[0]]:
                above = (s for s in depths if depths[s] == depth - 1)
                path.insert(0, next(s for s in above if path[0] in children(problem, s)))
            return path
        for child in children(problem, state):
            if child not in depths:
                depths[child] = depths[state] + 1
                waiting.append(child)
    return None


@right("dfs")
def recursion_with_visited(problem, state=None, visited=None):
    if visited is None:
        state, visited = problem.start, set()
    visited.add(state)
    if problem.is_goal(state):
        return [state]
    for child in sorted(children(problem, state), key=problem.heuristic):
        if child not in visited and (rest := recursion_with_visited(problem, child, visited)):
            return [state, *rest]
    return None


def paths_within(problem, path, limit):
    if problem.is_goal(path[-1]):
        yield path
    elif len(path) <= limit:
        for child in children(problem, path[-1]):
            if child not in path:
                yield from paths_within(problem, [*path, child], limit)


@right("dfs")
def generator_of_paths(problem):
    return next(paths_within(problem, [problem.start], inf), None)


@right("depth_limited")
def generator_with_limit(problem, limit):
    return next(paths_within(problem, [problem.start], limit), None)


@right("dfs")
def one_successor_at_a_time(problem):
    path, seen = [problem.start], {problem.start}
    while path and not problem.is_goal(path[-1]):
        fresh = [child for child in children(problem, path[-1]) if child not in seen]
        seen.update(fresh[:1])
        path = [*path, fresh[0]] if fresh else path[:-1]
    return path or None


@right("iterative_deepening")
def generous_cap(problem):
    return next(filter(None, (generator_with_limit(problem, n) for n in range(100))), None)


def deepening(problem, first=0, peek=False, depths=False):
    for limit in count(first):
        stack, cut, best = [[problem.start]], False, {}
        while stack:
            path = stack.pop()
            if depths and best.get(path[-1], inf) <= len(path):
                continue
            best[path[-1]] = len(path)
            if problem.is_goal(path[-1]):
                return path
            if len(path) <= limit:
                stack += [[*path, c] for c in children(problem, path[-1]) if c not in path]
            elif not cut:
                cut = not peek or any(c not in path for c in children(problem, path[-1]))
        if not cut:
            return None
    return None


for options in [{}, {"first": 1}, {"peek": True}, {"depths": True}]:
    right("iterative_deepening")(partial(deepening, **options))


@right("iterative_deepening")
def tests_only_the_last_level(problem):
    def ends(path, moves):
        if moves == 0:
            return [path]
        onward = [child for child in children(problem, path[-1]) if child not in path]
        return [end for child in onward for end in ends([*path, child], moves - 1)]

    for moves in count():
        level = ends([problem.start], moves)
        goals = [path for path in level if problem.is_goal(path[-1])]
        if goals or not level:
            return goals[0] if goals else None
    return None


RANKS = {
    "uniform_cost": lambda g, h: g,
    "greedy": lambda g, h: h,
    "astar": lambda g, h: g + h,
}


def heap_of_states(problem, rank):
    heap, best, parents = [(0, problem.start)], {problem.start: 0}, {problem.start: None}
    while heap:
        _, state = heapq.heappop(heap)
        if problem.is_goal(state):
            return back_from(state, parents)
        for _, child, cost in problem.successors(state):
            if best[state] + cost < best.get(child, inf):
                best[child], parents[child] = best[state] + cost, state
                heapq.heappush(heap, (rank(best[child], problem.heuristic(child)), child))
    return None


def priority_queue_newest_first(problem, rank):
    waiting, tick, closed = queue.PriorityQueue(), count(0, -1), {}
    waiting.put((0, next(tick), 0, [problem.start]))
    while waiting.qsize():
        _, _, g, path = waiting.get()
        if closed.get(path[-1], inf) <= g:
            continue
        closed[path[-1]] = g
        moves = problem.successors(path[-1])
        if problem.is_goal(path[-1]):
            return path
        while moves:
            _, child, cost = moves.pop()
            f = rank(g + cost, problem.heuristic(child))
            waiting.put((f, next(tick), g + cost, [*path, child]))
    return None


def adds_up_each_path(problem, rank):
    def value(path):
        g = sum(c for a, b in pairwise(path) for _, s, c in problem.successors(a) if s == b)
        return rank(g, problem.heuristic(path[-1]))

    paths = [[problem.start]]
    while paths:
        path, *paths = sorted(paths, key=value)
        if problem.is_goal(path[-1]):
            return path
        paths += [[*path, child] for child in children(problem, path[-1]) if child not in path]
    return None


def dict_as_open(problem, rank):
    waiting, best = {problem.start: [problem.start]}, {problem.start: 0}
    while waiting:
        state = min(waiting, key=lambda s: rank(best[s], problem.heuristic(s)))
        path = waiting.pop(state)
        if problem.is_goal(state):
            return path
        if problem.successors(state):
            for _, child, cost in problem.successors(state):
                if child not in best or best[state] + cost < best[child]:
                    best[child], waiting[child] = best[state] + cost, [*path, child]
    return None


for style in [heap_of_states, priority_queue_newest_first, adds_up_each_path, dict_as_open]:
    for strategy, rank in RANKS.items():
        right(strategy)(partial(style, rank=rank))


@dataclass(order=True)
class Entry:
    f: float
    g: float = field(compare=False)
    path: list = field(compare=False)


@right("astar")
def pathmax(problem):
    heap = [Entry(0, 0, [problem.start])]
    while heap:
        entry = heapq.heappop(heap)
        if problem.is_goal(entry.path[-1]):
            return entry.path
        for _, child, cost in problem.successors(entry.path[-1]):
            if child not in entry.path:
                f = max(entry.f, entry.g + cost + problem.heuristic(child))
                heapq.heappush(heap, Entry(f, entry.g + cost, [*entry.path, child]))
    return None


@right("uniform_cost")
def keeps_the_best_goal_seen(problem):
    heap, closed = [(0, [problem.start])], set()
    best = (0, [problem.start]) if problem.is_goal(problem.start) else (inf, None)
    while heap and heap[0][0] < best[0]:
        g, path = heapq.heappop(heap)
        if path[-1] not in closed:
            closed.add(path[-1])
            for _, child, cost in problem.successors(path[-1]):
                if problem.is_goal(child):
                    best = min(best, (g + cost, [*path, child]))
                heapq.heappush(heap, (g + cost, [*path, child]))
    return best[1]


@right("greedy")
def greedy_with_early_test(problem):
    paths, seen = [[problem.start]], {problem.start}
    while paths:
        for path in paths:
            if problem.is_goal(path[-1]):
                return path
        path, *paths = sorted(paths, key=lambda path: problem.heuristic(path[-1]))
        fresh = [child for child in children(problem, path[-1]) if child not in seen]
        seen.update(fresh)
        paths += [[*path, child] for child in fresh]
    return None


@right("hill_climbing")
def climb(problem):
    path = [problem.start]
    while not problem.is_goal(path[-1]):
        onward = [child for child in children(problem, path[-1]) if child not in path]
        if not onward:
            return None
        path.append(min(onward, key=problem.heuristic))
    return path


@right("ida_star")
def bounded_rounds(problem):
    bound = 0
    while bound < inf:
        stack, over = [(0, [problem.start])], inf
        while stack:
            g, path = stack.pop()
            if (f := g + problem.heuristic(path[-1])) > bound:
                over = min(over, f)
            elif problem.is_goal(path[-1]):
                return path
            else:
                moves = problem.successors(path[-1])
                stack += [(g + cost, [*path, s]) for _, s, cost in moves if s not in path]
        bound = over
    return None
