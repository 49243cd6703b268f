"""Whether the name of an export fits what it holds. Other programs go by its ending."""

from __future__ import annotations

import os
from pathlib import Path

from ..errors import PathError

ENDINGS = {
    "pdf": (".pdf",),
    "html": (".html", ".htm"),
    "json": (".json",),
    "csv": (".csv",),
    "xlsx": (".xlsx",),
    "template": (".jinja", ".j2", ".typ"),
    "schema": (".json",),
}
_NEVER_WRITTEN = (".xls", ".xlsm", ".ods", ".tsv", ".doc", ".docx", ".png", ".jpg", ".jpeg", ".webp", ".svg", ".zip")


def check(output: Path, to: str) -> None:
    """Refuses the ending of another format."""
    ending = output.suffix.lower()
    if ending in ENDINGS.get(to, ()) or os.path.isdir(output):  # noqa: PTH112 - it never raises
        return
    other = next((name for name, endings in ENDINGS.items() if ending in endings), None)
    if other or ending in _NEVER_WRITTEN:
        what, own = (f"a {ENDINGS[to][0]} file", ENDINGS[to][0]) if to in ENDINGS else ("a folder", "")
        other = "png" if ending == ".png" and to != "png" else other
        advice = f"name it {output.stem}{own}" + (f", or use --to {other}" if other else "")
        raise PathError(str(output), f"--to {to} writes {what}, and this name ends in {output.suffix}; {advice}")


def doubt(output: Path, to: str) -> str | None:
    """For a name that says nothing of its format."""
    if to not in ENDINGS or output.suffix.lower() in ENDINGS[to]:
        return None
    ending = ENDINGS[to][0]
    return f"{output}: other programs may not open this, as it does not end in {ending}; name it {output.name}{ending}"
