"""A report as one HTML file, with no script and nothing to fetch."""

from importlib.resources import files
from pathlib import Path

import jinja2

from insult.core.files import replacing
from insult.reports.formats import between, number, shortened
from insult.reports.terminal import ERROR_TITLES
from insult.stack.figures import Figures
from insult.tables.terminal import printable


def _shown(value: object) -> object:
    """Escaping leaves control characters and overrides of direction, which could hide text."""
    return printable(value, keep="\n\t") if type(value) is str else value


def report_page(report: Figures, title: str) -> str:
    folder = files("insult.reports")
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
        lstrip_blocks=True,
    )
    environment.filters.update(number=number, between=between, shortened=shortened)
    # A page is passed around, so it names files without their folders.
    environment.filters["file_name"] = lambda place: Path(place).name
    template = environment.get_template("report.html")
    return template.render(report=report, title=title, error_titles=ERROR_TITLES)


def write_page(report: Figures, title: str, path: Path) -> None:
    with replacing(path) as partial:
        partial.write_text(report_page(report, title), "utf-8")
