"""The small panel beside the graph: the border crossing's map, and the pegs of Hanoi."""

from collections.abc import Mapping

import numpy as np

from ...core.problem import State
from ...problems.and_or.border import COUNTRY, CROSSINGS, PLACES, BorderCrossing, cities_of
from ...problems.hanoi import Hanoi
from ..diagram import card, diagram
from ..scene import Item, Line, Mark, Scene, Text, sprite
from ..space_view import SpaceView


class RoadMap:
    """The map, on which the arcs of a partial solution are stretches of a route."""

    def __init__(self, problem: BorderCrossing) -> None:
        self.view = SpaceView(problem.map, problem.map.arcs)

    def scene(self) -> Scene:
        at = {city: np.multiply(PLACES[city], (1, -1)) for city in self.view.keys}
        cities = [vertex._replace(pick="") for vertex in self.view.vertices(0, False)]
        x, top = float(at[CROSSINGS[0]][0]), min(y for _, y in at.values()) - 34
        marks: list[Mark] = [Line([(x, top - 8), (x, 26)])]
        for country, side in zip(sorted(set(COUNTRY.values())), (-1, 1), strict=True):
            marks.append(Text(x + side * 52, top, f"country {country}", 13))
        roads = diagram(cities, self.view.links(), list(at.values()))
        return Scene([Item(marks, look="rejected"), *roads.items])

    def looks(self, arcs: Mapping[tuple[State, State], str], journey: State) -> dict[str, str]:
        """The roads of these arcs take their looks, and the ends of the journey in hand are lit."""
        looks = dict.fromkeys([*self.view.keys.values(), *self.view.arc_keys.values()], "plain")
        for (parent, child), look in arcs.items():
            (here, _, crossing), (there, _, _) = cities_of(parent), cities_of(child)
            if here != there and not crossing:
                for key in self.view.arc_keys[here, there], *map(self.view.key, (here, there)):
                    looks[key] = look
        lit = filter(None, cities_of(journey)) if journey else ()
        return looks | dict.fromkeys(map(self.view.key, lit), "open")


def pegs(position: str, caption: str) -> Scene:
    picture = Hanoi(len(position)).picture(position)
    return Scene([Item(card(sprite(picture), (0, 0), 190))], caption)


def beside(left: Scene, right: Scene) -> Scene:
    """Two scenes as one, their middles level."""
    (x0, y0, width, height), (x1, y1, _, other_height) = left.bounds, right.bounds
    dx, dy = x0 + width + 24 - x1, y0 + height / 2 - y1 - other_height / 2

    def moved(mark: Mark) -> Mark:
        if isinstance(mark, Line):
            return mark._replace(points=[(x + dx, y + dy) for x, y in mark.points])
        return mark._replace(x=mark.x + dx, y=mark.y + dy)

    items = [item._replace(marks=list(map(moved, item.marks))) for item in right.items]
    return Scene(left.items + items, left.caption or right.caption)
