"""What git ignores in a folder. Git itself is asked, as it alone knows all its rules and which files are tracked."""

from __future__ import annotations

import os
from pathlib import Path

# A repository's own settings could name a program to run as its monitor.
_LIST_IGNORED = "git -c core.fsmonitor=false ls-files -z --others --ignored --exclude-standard --directory --"


def ignored_in(folder: Path) -> set[Path]:
    """Files and folders, each as a path from `folder` on. Outside a repository, or without git, there are none."""
    import subprocess  # slow to import

    # A hook is told where its repository is, in words that hold only in the working folder.
    is_within = folder.resolve().is_relative_to(Path.cwd())
    start = Path() if is_within else folder
    inner = os.path.relpath(folder.resolve(), start.resolve())
    try:
        listed = subprocess.run([*_LIST_IGNORED.split(), f":(literal){inner}"], cwd=start, capture_output=True).stdout
    except OSError:
        return set()
    return {folder / os.path.relpath(os.fsdecode(name), inner) for name in listed.split(b"\0") if name}
