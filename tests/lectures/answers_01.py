def descendants(graph, start):
    seen = [start]
    for node in seen:
        seen += [other for other in graph[node] if other not in seen]
    return seen[1:]


def odd_nodes(graph):
    return sum(graph.degree(node) % 2 for node in graph)


RIGHT = {
    "below_q": "r t u",
    "five_nodes": ["pqrtu", "psqru", "psqtu"],
    "tours": 2,
    "my_descendants": descendants,
    "has_trail": lambda graph: odd_nodes(graph) in (0, 2),
}
WRONG = {
    "below_q": "r t",
    "five_nodes": ["pqrtu", "psqru"],
    "tours": 1,
    "my_descendants": lambda graph, start: graph[start],
    "has_trail": lambda graph: odd_nodes(graph) == 2,
}
