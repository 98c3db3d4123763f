"""Draws each result in a table from `wick_bench --figures` against its goal.

Usage: chart.py TABLE SVG
"""
import csv
import math
import sys
from dataclasses import dataclass, field
from xml.etree import ElementTree

WIDTH, MARGIN, LINE, TOP = 900, 16, 18, 74
MEASURE_X, GOAL_X, VALUES_X, VALUE_WIDTH = 186, 448, 456, 58
PLOT_LEFT, PLOT_RIGHT = 600, WIDTH - 28
OCTAVES = 2  # On each side of the goal. Results beyond that stand at the edge.
ISA_NAMES = {"avx512": "AVX-512", "avx2": "AVX2", "sse2": "SSE2", "neon": "NEON"}

COLORS = {"paper": "#fff", "ink": "#1f2328", "faint": "#59636e", "rule": "#d1d9e0", "met": "#0969da",
          "missed": "#bc4c00"}
DARK_COLORS = {"paper": "#0d1117", "ink": "#f0f6fc", "faint": "#9198a1", "rule": "#3d444d", "met": "#58a6ff",
               "missed": "#f0883e"}


@dataclass
class Figure:
    at_most: bool
    goal: float
    values: dict[str, float] = field(default_factory=dict)  # By instruction set.

    def lead(self, value: float) -> float:
        """How many times better than the goal."""
        return self.goal / value if self.at_most else value / self.goal


Groups = dict[str, dict[tuple[str, str], Figure]]


def read_table(path: str) -> tuple[Groups, list[str]]:
    """Returns the figures by group, row and measure, and the native instruction sets."""
    groups: Groups = {}
    isas: dict[str, None] = {}
    with open(path, encoding="utf-8", newline="") as table:
        for isa, group, row, measure, value, bound, goal in csv.reader(table, delimiter="\t"):
            figure = groups.setdefault(group, {}).setdefault((row, measure), Figure(bound == "at most", float(goal)))
            figure.values[isa] = float(value)
            if isa != "wasm":
                isas[isa] = None
    return groups, list(isas)


def style_sheet() -> str:
    def rules(colors: dict[str, str]) -> str:
        return "".join(f".{name}{{color:{color}}}" for name, color in colors.items())

    return ("text{font:12px system-ui,sans-serif}.bold{font-weight:600}.end{text-anchor:end}.middle{text-anchor:middle}"
            f"text,rect{{fill:currentColor}}{rules(COLORS)}@media(prefers-color-scheme:dark){{{rules(DARK_COLORS)}}}")


def add(svg: ElementTree.Element, tag: str, classes: str, **attributes: float) -> ElementTree.Element:
    numbers = {name: f"{value:.5g}" for name, value in attributes.items()}
    return ElementTree.SubElement(svg, tag, {"class": classes, **numbers})


def write(svg: ElementTree.Element, classes: str, x: float, y: float, text: str) -> None:
    add(svg, "text", classes, x=x, y=y).text = text


def format_value(value: float) -> str:
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def plot_x(lead: float) -> float:
    octaves = min(max(math.log2(lead), -OCTAVES), OCTAVES)
    return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (octaves + OCTAVES) / (2 * OCTAVES)


def value_x(column: int) -> float:
    return VALUES_X + VALUE_WIDTH * (column + 1)


def draw_heading(svg: ElementTree.Element, isas: list[str], height: float) -> None:
    write(svg, "ink bold", MARGIN, 26, "Each result against its goal")
    write(svg, "faint", MARGIN, 44, "A row's bars are in the order of its columns. Misses are orange and bold.")
    write(svg, "missed end", plot_x(1) - 8, 44, "short of the goal")
    write(svg, "met", plot_x(1) + 8, 44, "beyond it")
    write(svg, "faint end", GOAL_X, TOP - 8, "Goal")
    for column, isa in enumerate(isas):
        write(svg, "faint end", value_x(column), TOP - 8, ISA_NAMES.get(isa, isa))
    for octave in range(-OCTAVES, OCTAVES + 1):
        x = plot_x(2 ** octave)
        write(svg, "faint middle", x, TOP - 8, f"{2 ** abs(octave)}x" if octave else "goal")
        add(svg, "rect", "rule" if octave else "faint", x=x - 0.5, y=TOP, width=1, height=height - TOP - MARGIN)


def draw_figure(svg: ElementTree.Element, figure: Figure, isas: list[str], y: float) -> None:
    write(svg, "faint end", GOAL_X, y, f"{'≤' if figure.at_most else '≥'} {round(figure.goal, 2):g}")
    for isa, value in figure.values.items():
        column = isas.index(isa) if isa in isas else 0
        met = figure.lead(value) >= 1
        write(svg, "ink end" if met else "missed bold end", value_x(column), y, format_value(value))
        left, right = sorted((plot_x(1), plot_x(figure.lead(value))))
        top = y - 10 + 6 * column
        add(svg, "rect", "met" if met else "missed", x=left, y=top, width=max(right - left, 1), height=5)


def draw(groups: Groups, isas: list[str]) -> ElementTree.Element:
    height = TOP + MARGIN + LINE * sum(len(figures) + 1.5 for figures in groups.values())
    svg = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {WIDTH} {height:g}",
                              width=str(WIDTH))
    ElementTree.SubElement(svg, "title").text = "Each benchmark's result against its goal"
    ElementTree.SubElement(svg, "style").text = style_sheet()
    # It has a background of its own, since a page's theme need not be the system's.
    add(svg, "rect", "paper", width=WIDTH, height=height, rx=6)
    draw_heading(svg, isas, height)
    y = TOP - LINE / 2
    for group, figures in groups.items():
        y += 1.5 * LINE
        write(svg, "ink bold", MARGIN, y, group)
        for (row, measure), figure in figures.items():
            y += LINE
            write(svg, "ink", MARGIN, y, row)
            write(svg, "faint", MEASURE_X, y, measure)
            draw_figure(svg, figure, isas, y)
    return svg


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    chart = draw(*read_table(sys.argv[1]))
    ElementTree.indent(chart, "")
    ElementTree.ElementTree(chart).write(sys.argv[2], encoding="utf-8")
