# Starts at the upper left, takes every click before it draws, and draws only Polygons.
import graphics as g


def outline(window, *corners):
    g.Polygon([g.Point(x, y) for x, y in corners]).draw(window)


def box(window, x1, y1, x2, y2):
    outline(window, (x1, y1), (x2, y1), (x2, y2), (x1, y2))


def build():
    window = g.GraphWin()
    a, b, door, pane, peak = [window.getMouse() for _ in range(5)]
    unit = abs(a.x - b.x) // 20
    box(window, a.x, a.y, b.x, b.y)
    box(window, door.x - 2 * unit, door.y, door.x + 2 * unit, b.y)
    box(window, pane.x - unit, pane.y - unit, pane.x + unit, pane.y + unit)
    outline(window, (b.x, a.y), (a.x, a.y), (peak.x, peak.y))
    window.getKey()


if __name__ == "__main__":
    build()
