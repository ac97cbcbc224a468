"""Fills the templates in page/."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


def render(name: str, **values: object) -> str:
    """Every value is escaped. `source(name)` in a template copies a script or style as it is."""
    loader = PackageLoader("s24db.report", ".")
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
    return environment.get_template(f"page/{name}").render(**values)
