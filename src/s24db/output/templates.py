"""Fills an HTML template."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

SHARED = Path(__file__).with_name("html")


def render(template: Path, **values: object) -> str:
    """Every value is escaped. `source(name)` in a template copies a script or style as it is."""
    loader = FileSystemLoader([template.parent, SHARED])
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.globals["source"] = lambda file: Markup(loader.get_source(environment, file)[0])
    return environment.get_template(template.name).render(**values)
