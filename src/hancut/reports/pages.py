"""Fills the templates beside this file, escaping every value."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from hancut.reports.text import printable, spaced, visible


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("hancut", "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "printable": printable,
        "visible": visible,
        "spaced": spaced,
        "as": format,
    }
    return environment
