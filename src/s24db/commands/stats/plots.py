"""Statistics as pictures. Series differ in fill or line style, so they read without colour."""

import textwrap
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from s24db.commands.stats.breakdowns import BREAKDOWNS
from s24db.commands.stats.views import View
from s24db.output.files import binary_output
from s24db.support.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

INK, MUTED = "#1f3a5f", "#8a8f98"
HANDS, DEALS = "different hands", "deals from a deck"
MOST_BARS = 20
CHARACTERS_ACROSS, WIDEST_LABEL = 100, 24  # Labels that do not fit side by side stand upright.


def check_plot(name: str, by: str | None) -> None:
    """Refuse a plot that cannot be drawn, before any work is done."""
    if by and not BREAKDOWNS[by].measure:
        raise InputError("there are too many hands to draw; plot --by solutions instead")
    if Path(name).suffix.lower() not in (".png", ".svg"):
        raise InputError(f"cannot draw {name}; use a name that ends in .png or .svg")
    if not find_spec("matplotlib"):
        raise InputError("--plot needs matplotlib; run: python -m pip install matplotlib")


def save_plot(views: list[View], name: str) -> None:
    """Draw the views one above the other."""
    from matplotlib.figure import Figure

    if not views[0].records:
        raise InputError("there are no rows to draw")
    if views[0].spans_targets:
        raise InputError("this plot shows one target at a time; choose it with --target")
    figure = Figure(figsize=(9, 4.2 * len(views)), dpi=120, layout="constrained")
    for view, (axes,) in zip(views, figure.subplots(len(views), squeeze=False), strict=True):
        (_draw_lines if len(view.records) > MOST_BARS else _draw_bars)(axes, view)
        axes.set_title(f"{view.title}\n{view.setting}", loc="left")
        axes.set_xlabel(view.breakdown.axis or view.by)
        axes.set_ylabel(view.measure.axis)
        axes.set_ylim(0, 1.1 * axes.dataLim.ymax or 1)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e3e3e3")
        axes.set_axisbelow(True)
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), frameon=False, borderaxespad=0)
    with binary_output(name) as file:
        figure.savefig(file, format=Path(name).suffix.lower()[1:])


def _draw_bars(axes: "Axes", view: View) -> None:
    places = range(len(view.records))
    for offset, share, label, fill in (-0.2, view.hands, HANDS, INK), (0.2, view.deals, DEALS, "w"):
        heights = [share(record).percent for record in view.records]
        centres = [place + offset for place in places]
        bars = axes.bar(centres, heights, 0.4, label=label, facecolor=fill, edgecolor=INK)
        labels = [">99.9" if 99.95 <= each < 100 else f"{each:.1f}" for each in heights]
        axes.bar_label(bars, labels, fontsize=7, padding=2, rotation=90 if len(places) > 10 else 0)
    names = list(map(view.label, view.records))
    axes.set_xticks(places, names)
    if (max(map(len, names)) + 1) * len(names) > CHARACTERS_ACROSS:
        wrapped = [textwrap.fill(each.replace("+", " +"), WIDEST_LABEL) for each in names]
        axes.set_xticks(places, wrapped, rotation=90, size=8)


def _draw_lines(axes: "Axes", view: View) -> None:
    view = view._replace(
        records=sorted(view.records, key=lambda record: record[view.breakdown.key])
    )
    keys = [record[view.breakdown.key] for record in view.records]
    hands = [view.hands(record).percent for record in view.records]
    axes.plot(keys, hands, ".-", color=INK, linewidth=1, markersize=4, label=HANDS)
    deals = [view.deals(record).percent for record in view.records]
    axes.plot(keys, deals, "--", color=MUTED, linewidth=1, label=DEALS, zorder=1)
    if view.by != "target":
        return
    for target in {keys[hands.index(max(hands))], 24}.intersection(keys):
        percent = hands[keys.index(target)]
        axes.annotate(
            f"{target}: {percent:.1f}% of hands",
            (target, percent),
            xytext=(30, 12),
            textcoords="offset points",
            arrowprops={"arrowstyle": "-", "color": INK},
        )
