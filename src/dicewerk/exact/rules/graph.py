"""The strongly connected parts of a graph, found without recursion."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

Vertex = TypeVar("Vertex", bound=Hashable)

_UNSEEN = -1


def parts_of(graph: Mapping[Vertex, Iterable[Vertex]]) -> list[list[Vertex]]:
    """Return the parts, each after all that it leads to. Edges to what is no key of the graph are ignored.

    This is Tarjan's algorithm.
    """
    parts: list[list[Vertex]] = []
    rank = dict.fromkeys(graph, _UNSEEN)  # a vertex is dropped once its part is complete
    open_vertices: list[Vertex] = []
    for start in graph:
        if start not in rank:
            continue
        rank[start] = 0
        open_vertices.append(start)
        path = [(start, 0, iter(graph[start]))]
        while path:
            vertex, place, following = path[-1]
            for other in following:
                if other not in rank:
                    continue
                if rank[other] == _UNSEEN:
                    rank[other] = len(open_vertices)
                    path.append((other, len(open_vertices), iter(graph[other])))
                    open_vertices.append(other)
                    break
                rank[vertex] = min(rank[vertex], rank[other])
            else:
                path.pop()
                if rank[vertex] == place:
                    parts.append(open_vertices[place:])
                    del open_vertices[place:]
                    for member in parts[-1]:
                        del rank[member]
                else:
                    rank[path[-1][0]] = min(rank[path[-1][0]], rank[vertex])
    return parts


def leading_to(goals: Iterable[Vertex], graph: Mapping[Vertex, Iterable[Vertex]]) -> set[Vertex]:
    """Return the goals and every vertex from which one of them can be reached."""
    earlier: dict[Vertex, list[Vertex]] = {}
    for vertex, following in graph.items():
        for other in following:
            earlier.setdefault(other, []).append(vertex)
    found = set(goals)
    waiting = list(found)
    while waiting:
        for vertex in earlier.get(waiting.pop(), ()):
            if vertex not in found:
                found.add(vertex)
                waiting.append(vertex)
    return found
