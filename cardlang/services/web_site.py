"""A static site that plays a game: its compiled package, the bots and the table, run by Pyodide."""

from __future__ import annotations

import base64
import gzip
import io
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image

from .. import bots, files, project, table
from ..errors import PathError
from ..export import faces, selection, sizes
from ..export.design import design_of
from ..export.typst_runner import Typesetter
from ..files import writer
from ..progress import Progress
from .board_hints import zones_for
from .fitting import quick_weights
from .packages import package_files
from .printing import Wanted

_BUILT = Path(faces.__file__).parent / "site_files"
_AS_THEY_ARE = ("play.js", "play.css", "licences.txt", "index.html")
_PYODIDE = ("pyodide.asm.wasm", "python_stdlib.zip")
_FACE_WIDTH, _QUALITY = 500, 82


def site_of(paths: Sequence[str], wanted: Wanted, progress: Progress) -> tuple[dict[str, writer.Content], str]:
    """Its files, with the page last, and the game's title. All data is in scripts, so it opens from a disk too."""
    for path in filter(files.is_sheet, paths):
        raise PathError(path, 'a spreadsheet has no rules to play by; give it some with "cardlang new --from"')
    checked = project.check_paths(paths, progress=progress)
    build = checked.only_build(paths)
    progress.found(checked.diagnostics)
    if build.left_out:
        progress.warn(build.left_out)
    build.rules.new_game(0)  # a game that cannot begin is refused here, and not in a playtester's browser
    cards = [card for declared in build.program.declarations for card in declared.cards if not card.not_yet]
    chosen = selection.of_cards(build, cards)
    run, styles = faces.print_run([build], chosen, progress.warn, art_folder=wanted.art, style=wanted.style)
    design = design_of(styles, wanted)
    batches = Typesetter(run.printings, design, progress).batches("png", _FACE_WIDTH * sizes.INCH / design.size[0])
    pages = (page for batch in batches for page in batch.pages)
    pictures = {f"face-{at}.webp": _as_webp(page) for at, page in enumerate(pages, start=1)}
    code = {name: data.decode() for name, data in package_files(build.output.modules).items()} | dict(_tools())
    game = {
        "title": build.rules.title,
        "faces": {card.name: name for card, name in zip(cards, pictures, strict=True)},
        "shape": design.size[0] / design.size[1],
        "weights": quick_weights(build, build.rules.catalog.table(), {}, None, progress),
        "zones": zones_for(build),
        "code": _packed(json.dumps(code).encode()),
    }
    engine = {name: _packed((_BUILT / name).read_bytes()) for name in ("worker.js", *_PYODIDE)}
    scripts = {"game.js": _script("cardlangGame", game), "engine.js": _script("cardlangEngine", engine)}
    return {**pictures, **scripts, **{name: _BUILT / name for name in _AS_THEY_ARE}}, build.rules.title


def _tools() -> Iterator[tuple[str, str]]:
    """They import the runtime as a neighbour, so they work beside a compiled package's copy of it."""
    for home in (Path(package.__file__ or "").parent for package in (bots, table)):
        for path in sorted(home.rglob("*.py")):
            yield path.relative_to(home.parent).as_posix(), path.read_text("utf-8")


def _as_webp(png: bytes) -> bytes:
    Image.open(io.BytesIO(png)).convert("RGB").save(saved := io.BytesIO(), "webp", quality=_QUALITY)
    return saved.getvalue()


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()


def _script(name: str, data: object) -> bytes:
    # Parsed as JSON, so that a card called "__proto__" is a name like any other.
    return f"globalThis.{name} = JSON.parse({json.dumps(json.dumps(data))});\n".encode()
