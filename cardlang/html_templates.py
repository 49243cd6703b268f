"""Templates of the HTML pages that cardlang writes."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import jinja2


def template(path: Path, finalize: Callable[[object], object] | None = None) -> jinja2.Template:
    """Every value is escaped, and a name that is missing is an error."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(path.parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=finalize,
    )
    return environment.get_template(path.name)
