"""An export that waits to be downloaded, with pictures or text that show what is in it."""

from __future__ import annotations

import io
import secrets
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pathvalidate
import pydantic

from ...export.file_endings import ENDINGS
from ...export.style_files import Look
from ...progress import Progress
from ...runtime.errors import GameError
from ..export import Request, previewing

_MOST_PICTURES, _MOST_LETTERS, _PAGE_SCALE = 12, 20_000, 1.5
_PICTURES = (".png", ".jpg")


class Wanted(pydantic.BaseModel, extra="forbid"):
    """It names no file, so nothing outside the folder is read."""

    to: Literal["pdf", "png", "html", "tts", "json", "csv", "xlsx", "web"]
    deck: list[str] = []
    size: str | None = None
    landscape: bool | None = None
    look: Look | None = None
    backs: bool | None = None
    shop: Literal["gamecrafter", "makeplayingcards"] | None = None
    bleed: str | None = None
    guides: bool = False
    paper: Literal["a4", "letter", "a3", "card"] | None = None
    marks: bool | None = None
    flip: Literal["long", "short"] | None = None
    dpi: int | None = pydantic.Field(None, ge=30, le=1200)
    url: str | None = None


class Prepared:
    """Its files last for as long as it does."""

    def __init__(self, folder: Path, wanted: Wanted, progress: Progress) -> None:
        self._home = tempfile.TemporaryDirectory(prefix="cardlang-")
        self._files: dict[str, Path] = {}
        stem = str(pathvalidate.sanitize_filename(folder.name)) or "cards"
        options: dict[str, Any] = wanted.model_dump(exclude_defaults=True) | {"deck": tuple(wanted.deck)}
        request = Request([str(folder)], output=Path(stem + ENDINGS.get(wanted.to, [""])[0]), **options)
        if wanted.to == "tts" and not wanted.url:
            raise GameError(
                "Tabletop Simulator loads the pictures from the web: give the address where you will put them"
            )
        with previewing(request, progress) as export:
            assert export is not None
            for name, content in export.contents.items():
                self._keep(name, content)
        names = list(self._files)
        download = names[-1] if wanted.to in ENDINGS else self._zipped(f"{stem}-{wanted.to}.zip", stem)
        self.data: dict[str, Any] = {
            "folder": secrets.token_hex(4),
            "what": export.what,
            "advice": export.advice,
            "download": download,
            "pictures": [*self._pictures(names, wanted.to)],
            "page": names[-1] if wanted.to in ("html", "web") else None,
            "text": self._text(request, names[-1]),
        }

    def file(self, name: str) -> Path:
        if name not in self._files:
            raise GameError("this export has no such file")
        return self._files[name]

    def _keep(self, name: str, content: bytes | Path) -> str:
        path = self._files[name] = Path(self._home.name, str(len(self._files)))
        if isinstance(content, Path):
            shutil.copyfile(content, path)
        else:
            path.write_bytes(content)
        return name

    def _zipped(self, name: str, inner_folder: str) -> str:
        members = dict(self._files)
        with zipfile.ZipFile(self.file(self._keep(name, b"")), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for member, path in members.items():
                archive.write(path, f"{inner_folder}/{member}")
        return name

    def _pictures(self, names: list[str], to: str) -> Iterator[str]:
        if to in ("png", "tts"):
            yield from [name for name in names if name.endswith(_PICTURES)][:_MOST_PICTURES]
        elif to == "pdf":
            import pypdfium2

            with pypdfium2.PdfDocument(self._files[names[-1]]) as document:
                for at in range(min(len(document), _MOST_PICTURES)):
                    document[at].render(_PAGE_SCALE).to_pil().save(page := io.BytesIO(), "png")
                    yield self._keep(f"page {at + 1}.png", page.getvalue())

    def _text(self, request: Request, main: str) -> str:
        if request.to == "xlsx":
            with previewing(replace(request, to="csv", output=Path("cards.csv"))) as table:
                content = table and table.contents["cards.csv"]
            return content.decode("utf-8-sig")[:_MOST_LETTERS] if isinstance(content, bytes) else ""
        return self._files[main].read_text("utf-8-sig")[:_MOST_LETTERS] if request.to in ("csv", "json") else ""
