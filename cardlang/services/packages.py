"""Writes a compiled package to a folder, touching only what cardlang itself wrote there."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from .. import project, runtime
from ..errors import PathError
from ..files import MANIFEST, writer
from ..progress import QUIET, Progress

MANIFEST_VERSION = 1


def compile_package(paths: Sequence[str], folder: Path, progress: Progress = QUIET) -> tuple[str, int]:
    """Returns the game's title, and how many cards it has."""
    checked = project.check_paths(paths, progress=progress)
    build = checked.only_build(paths)
    progress.found(checked.diagnostics)
    cards = len(build.rules.catalog.book.cards)  # running the modules first shows that they import
    progress.step(cards, cards)
    write_package(folder, package_files(build.output.modules))
    return build.rules.title, cards


def package_files(modules: Mapping[str, str]) -> dict[str, bytes]:
    contents = {f"{name}.py": text.encode() for name, text in modules.items()}
    home = Path(runtime.__file__).parent
    for name in sorted(path.relative_to(home).as_posix() for path in home.rglob("*.py")):
        contents[f"runtime/{name}"] = (home / name).read_text(encoding="utf-8").encode()
    return contents


def _digest(data: bytes) -> str:
    # A checkout may have changed the line endings, and that is no edit.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def _written_before(folder: Path) -> dict[str, str]:
    """The digests of the files that are still as an earlier compile left them, whether it finished or not."""
    manifest = folder / MANIFEST
    if not os.path.lexists(manifest):
        return {}
    try:
        written = json.loads(manifest.read_bytes())
        listed = [*dict(written["files"]).items(), *dict(written.get("coming", {})).items()]
    except (ValueError, KeyError, TypeError):
        raise PathError(str(manifest), "cardlang did not write this, so it will not replace it") from None
    homes = [folder, *(home for home in (folder / "runtime", *folder.glob("runtime/*/")) if not home.is_symlink())]
    paths = [path for home in homes for path in home.glob("*.py") if writer.is_plain_file(path)]
    present = {path.relative_to(folder).as_posix(): _digest(path.read_bytes()) for path in sorted(paths)}
    return {name: digest for name, digest in present.items() if (name, digest) in listed}


def _manifest(**digests: Mapping[str, str]) -> bytes:
    return (json.dumps({"version": MANIFEST_VERSION, **digests}, indent=1) + "\n").encode()


def write_package(folder: Path, contents: Mapping[str, bytes]) -> None:
    try:
        _write(folder, contents)
    except OSError as error:
        raise PathError(str(error.filename or folder), f"this cannot be written: {error.strerror}") from None


def _write(folder: Path, contents: Mapping[str, bytes]) -> None:
    for place in sorted({folder, *((folder / name).parent for name in contents)}):
        if os.path.lexists(place) and (not place.is_dir() or (place != folder and place.is_symlink())):
            raise PathError(str(place), "a folder must go here, and something else is in the way")
    if (folder / MANIFEST).is_symlink():
        raise PathError(str(folder / MANIFEST), "a file must go here, and a link is in the way")
    ours = _written_before(folder)
    for name, data in contents.items():
        path = folder / name
        if os.path.lexists(path) and name not in ours and not writer.holds(path, data):
            message = "cardlang did not write this file, or it was edited since; move it, or choose another folder"
            raise PathError(str(path), message)
    digests = {name: _digest(data) for name, data in sorted(contents.items())}
    # Python trusts bytecode whose source has the same size and the same second.
    for name in ours:
        path = folder / name
        for stale in path.parent.glob(f"__pycache__/{path.stem}.*.pyc"):
            stale.unlink()
    writer.write(
        [
            # First, so that if this compile is killed, the next knows both the old files and the new.
            (folder / MANIFEST, _manifest(files=ours, coming=digests)),
            *((folder / name, data) for name, data in contents.items()),
            *((folder / name, None) for name in ours if name not in contents),
            (folder / MANIFEST, _manifest(files=digests)),
        ],
        known_as=folder,
    )
