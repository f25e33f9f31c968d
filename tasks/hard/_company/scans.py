"""Pictures of paper. Their letters are drawn as pen strokes, so no text of them is in any page."""

import base64
from collections.abc import Sequence
from html import escape

# Each character is an SVG path in a box 6 wide and 10 high.
_RING = "M3 0C-1 0-1 10 3 10C7 10 7 0 3 0"
_STROKES = {
    "A": "M0 10L3 0L6 10M1 7H5",
    "B": "M0 0V10H3C7 10 7 5 3 5H0H3C6 5 6 0 3 0Z",
    "C": "M6 1.5C3-2 0 1 0 5C0 9 3 12 6 8.5",
    "D": "M0 0V10H2C7.3 10 7.3 0 2 0Z",
    "E": "M5.5 0H0V10H5.5M0 5H4.5",
    "F": "M5.5 0H0V10M0 5H4.5",
    "G": "M6 1.5C3-2 0 1 0 5C0 10 4 11 6 9V5.5H3.5",
    "H": "M0 0V10M6 0V10M0 5H6",
    "I": "M1 0H5M3 0V10M1 10H5",
    "J": "M2 0H5V7C5 11 0 11 0 7.5",
    "K": "M0 0V10M5.5 0L0 6M2 4L6 10",
    "L": "M0 0V10H5.5",
    "M": "M0 10V0L3 6.5L6 0V10",
    "N": "M0 10V0L6 10V0",
    "O": _RING,
    "P": "M0 10V0H3C7 0 7 5.5 3 5.5H0",
    "Q": f"{_RING}M3.5 7L6.5 11",
    "R": "M0 10V0H3C7 0 7 5.5 3 5.5H0M3 5.5L6 10",
    "S": "M5.5 1.2C2-2-2 3 3 5C8 7 4 12 0 8.6",
    "T": "M0 0H6M3 0V10",
    "U": "M0 0V7C0 11 6 11 6 7V0",
    "V": "M0 0L3 10L6 0",
    "W": "M-.3 0L1.2 10L3 3.5L4.8 10L6.3 0",
    "X": "M0 0L6 10M6 0L0 10",
    "Y": "M0 0L3 5.5L6 0M3 5.5V10",
    "Z": "M0 0H6L0 10H6",
    "0": "M3 0C0 0 0 10 3 10C6 10 6 0 3 0",
    "1": "M1 2.2L3.5 0V10",
    "2": "M.5 2.5C.5-1 5.5-1 5.5 2.7C5.5 5 2 7 .5 10H5.8",
    "3": "M.6 1.3C4-2 8 4 2.6 4.7C8.5 5 5 12.5 .3 8.8",
    "4": "M4.5 10V0L0 7H6",
    "5": "M5.3 0H1.2L.7 4.5C7.5 1.5 7 13 .3 9",
    "6": "M5 .4C-1-2-1 10 3 10C7 10 7 1.5 .6 5.3",
    "7": "M.3 0H5.8L2 10",
    "8": "M3 4.6C-.2 4.6-.2 0 3 0C6.2 0 6.2 4.6 3 4.6C-.8 4.6-.8 10 3 10C6.8 10 6.8 4.6 3 4.6",
    "9": "M1 9.6C7 12 7 0 3 0C-1 0-1 8.5 5.4 4.7",
    "$": "M5.3 2C2-.6-1.5 3.4 3 5C7.5 6.6 4 10.6 .4 8M3-1V11",
    ".": "M2.8 9.7h.4v.3h-.4z",
    ",": "M3.2 9.3L2.3 11.7",
    ":": "M2.8 3.4h.4v.3h-.4zM2.8 9h.4v.3h-.4z",
    "-": "M1.2 5.5H4.8",
    "+": "M.5 5.5H5.5M3 3V8",
    "=": "M.5 4H5.5M.5 7H5.5",
    "/": "M5-.5L1 10.5",
    "%": "M5.5 0L.5 10M1.3.5a1.2 1.5 0 1 0 .1 0M4.7 6.5a1.2 1.5 0 1 0 .1 0",
    "#": "M2.3 1L1.3 9M4.7 1L3.7 9M.3 3.5H6M0 6.5H5.7",
    "(": "M4.3-.7C1.3 2 1.3 8 4.3 10.7",
    ")": "M1.7-.7C4.7 2 4.7 8 1.7 10.7",
    "'": "M3.2 0L2.8 3",
    "!": "M3 0V6.5M2.8 9.7h.4v.3h-.4z",
    "?": "M.7 2C1-1 6-.6 5.3 2.7C5 4.3 3 4.5 3 6.7M2.8 9.7h.4v.3h-.4z",
    ">": "M.8 2L5.3 5.5L.8 9",
    " ": "",
}
_ADVANCE, _LINE, _MARGIN, _ZOOM = 8.4, 17, 14, 1.45


def scan(lines: Sequence[str], *, struck: Sequence[int] = (), ink: Sequence[int] = ()) -> str:
    """Return the address of a picture of these lines, in capitals of one width, so that spaces align columns.

    The lines numbered in `struck` are crossed out, and those in `ink` are in blue pen.
    """
    used = sorted(set("".join(lines).upper()) - {" "})
    if unknown := [character for character in used if character not in _STROKES]:
        raise ValueError(f"a scan cannot show {unknown[0]!r}")
    width, height = 2 * _MARGIN + _ADVANCE * max(map(len, lines)), 2 * _MARGIN + _LINE * len(lines) - 7
    parts = [f"<path id='g{n}' d='{escape(_STROKES[character])}'/>" for n, character in enumerate(used)]
    parts = ["<defs>", *parts, "</defs>"]
    for row, line in enumerate(lines):
        pen = " stroke='#1d3fa8'" if row in ink else ""
        parts.append(
            f"<g transform='translate({_MARGIN} {_MARGIN + _LINE * row}){' skewX(-9)' * bool(pen)}'{pen}>"
        )
        parts += [
            f"<use href='#g{used.index(character)}' x='{_ADVANCE * column:.1f}'/>"
            for column, character in enumerate(line.upper())
            if character != " "
        ]
        if row in struck:
            parts.append(
                f"<path d='M-3 5.6L{_ADVANCE * len(line):.0f} 4.6' stroke='#b3261e' stroke-width='1'/>"
            )
        parts.append("</g>")
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width * _ZOOM:.0f}' height='{height * _ZOOM:.0f}' "
        f"viewBox='0 0 {width:.0f} {height}'><rect width='100%' height='100%' fill='#f6f2e7' stroke='#cfc8b6'/>"
        "<g fill='none' stroke='#26241f' stroke-width='1.15' stroke-linecap='round' stroke-linejoin='round'>"
        f"{''.join(parts)}</g></svg>"
    )
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
