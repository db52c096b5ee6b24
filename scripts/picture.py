"""Turns coloured terminal output into an SVG picture, for the README.

usage: vennet check --color always | python3 picture.py REPORTS_TO_SHOW > docs/demo.svg
"""

import re
import sys
from collections.abc import Iterator
from html import escape

COLOURS = {"31": "#ff7b72", "33": "#e3b341", "34": "#6e8bb5", "36": "#56d4dd"}
BACKGROUND = "#0d1117"
FOREGROUND = "#d8dee9"
FONT_SIZE = 14
CELL_WIDTH = 8.43
LINE_HEIGHT = 18
MARGIN = 16
STYLE = re.compile(r"\x1b\[([\d;]*)m")


def spans(line: str) -> Iterator[str]:
    parts = ["0", *STYLE.split(line)]
    for style, text in zip(parts[::2], parts[1::2]):
        codes = style.split(";")
        weight = ' font-weight="bold"' if "1" in codes else ""
        if text:
            yield f'<tspan fill="{COLOURS.get(codes[-1], FOREGROUND)}"{weight}>{escape(text)}</tspan>'


def main() -> None:
    reports = sys.stdin.read().strip().split("\n\n")[: int(sys.argv[1])]
    lines = ["$ vennet check", *"\n\n".join(reports).splitlines()]
    width = round(max(len(STYLE.sub("", line)) for line in lines) * CELL_WIDTH) + 2 * MARGIN
    height = len(lines) * LINE_HEIGHT + 2 * MARGIN
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"')
    print(f' font-family="DejaVu Sans Mono, Menlo, monospace" font-size="{FONT_SIZE}">')
    print(f'<rect width="100%" height="100%" rx="6" fill="{BACKGROUND}"/>')
    for number, line in enumerate(lines):
        y = MARGIN + FONT_SIZE + number * LINE_HEIGHT
        print(f'<text x="{MARGIN}" y="{y}" xml:space="preserve">{"".join(spans(line))}</text>')
    print("</svg>")


if __name__ == "__main__":
    main()
