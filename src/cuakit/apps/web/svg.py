"""SVG shapes for apps that draw their own pictures. Each returns markup that `svg_uri` makes into an `src`."""


def oval(x: float, y: float, across: float, down: float, fill: str) -> str:
    return f"<ellipse cx='{x}' cy='{y}' rx='{across}' ry='{down}' fill='{fill}'/>"


def dot(x: float, y: float, radius: float, fill: str) -> str:
    return oval(x, y, radius, radius, fill)


def slab(top: float, width: float, height: float, fill: str, corner: float = 5) -> str:
    """Return a rounded rectangle that is centred on the vertical axis."""
    return f"<rect x='{-width / 2}' y='{top}' width='{width}' height='{height}' rx='{corner}' fill='{fill}'/>"


def patch(path: str, fill: str) -> str:
    return f"<path d='{path}' fill='{fill}'/>"


def stroke(path: str, color: str, width: float) -> str:
    return f"<path d='{path}' fill='none' stroke='{color}' stroke-width='{width}' stroke-linecap='round'/>"


def moved(body: str, x: float, y: float, turn: float = 0, scale: float = 1) -> str:
    return f"<g transform='translate({x} {y})rotate({turn})scale({scale})'>{body}</g>"
