"""Prints figures as Markdown, and keeps the targets that were missed."""

from statistics import median, quantiles

misses = []


def heading(text):
    print(f"\n## {text}", flush=True)


def table(runs):
    """A row for each name in `runs`, holding the median of each of its figures."""
    rows = {
        name: {key: median(run[key] for run in some) for key in some[0]}
        for name, some in runs.items()
    }
    columns = list({key: None for row in rows.values() for key in row})
    print("\n| |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for name, row in rows.items():
        cells = (_rounded(row[key]) if key in row else "" for key in columns)
        print(f"| {name} |", " | ".join(cells), "|")
    print(flush=True)


def target(what, figures, *, least=None, most=None):
    """Judges the median of the runs' `figures`, and shows how far apart they lay."""
    figure, bound = median(figures), ""
    spread = f" ({min(figures):.2f} to {max(figures):.2f})" if figures[1:] else ""
    if least or most:
        met = figure >= least if least else figure <= most
        bound = f"; the target is at {'least' if least else 'most'} {least or most}"
        bound += ": met" if met else ": MISSED"
        misses.extend([what] * (not met))
    print(f"- {what}: {figure:.2f}{spread}{bound}", flush=True)


def ratios(runs, ours, theirs, key):
    """Of each run to the peer's run that came next to it."""
    return [one[key] / other[key] for one, other in zip(runs[ours], runs[theirs], strict=True)]


def latency(seconds):
    hundredths = quantiles(seconds, n=100, method="inclusive")
    return {"p50 ms": hundredths[49] * 1000, "p99 ms": hundredths[98] * 1000}


def _rounded(figure):
    return f"{float(f'{figure:.3g}'):,g}" if figure < 1e6 else f"{figure:,.0f}"
