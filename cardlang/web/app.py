"""The routes: under /studio/TOKEN/ all that the designer can ask, and under /seat/SECRET/ one seat's game."""

from __future__ import annotations

import asyncio
import logging
import mimetypes
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Literal

import pydantic
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from ..files import LARGEST_FILE
from ..runtime.errors import GameError
from ..services.studio.folder import Conflict
from ..services.studio.jobs import REFUSALS, in_words
from ..services.studio.studio import OFFERED, Studio
from ..services.studio.tables import Seat, Table
from .access import APART, Access, Guard

__all__ = ["Access", "app_for"]

_STATIC = Path(__file__).parent / "static"
_FOR_A_SEAT = {"": "seat.html", "seat.js": "seat.js", "table.css": "table.css"}
_FOR_THE_STUDIO = {"": "studio.html", "studio.js": "studio.js", "studio.css": "studio.css"}
# Windows takes these from its registry, where other programs change them.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".webp": "image/webp"}
_LARGEST_REQUEST, _LARGEST_OF_A_SEAT = 2 * LARGEST_FILE, 1_000
_LONGEST_WAIT, _BETWEEN_LOOKS, _BETWEEN_LOOKS_AT_A_GAME = 20, 0.15, 0.02
_NO_SUCH_LINK = "This link is not, or no longer, in use. Open the one that cardlang printed, or that you were sent."
_ARGUMENTS = pydantic.TypeAdapter(dict[str, Any])


class _AtTheTable(pydantic.BaseModel):
    call: Literal["state", "choose", "undo", "advance"]
    version: int = -1
    index: int = -1
    step: int | None = None


class _OfTheDesigner(_AtTheTable):
    key: str
    seat: int


Answering = Callable[[Request], Awaitable[Response]]


def app_for(studio: Studio, access: Access) -> Starlette:
    def for_the_designer(answer: Callable[[Request, Studio, Access], Awaitable[Response]]) -> Answering:
        async def endpoint(request: Request) -> Response:
            if not access.is_the_designer(request):
                return PlainTextResponse(_NO_SUCH_LINK, 403)
            return await _with_refusals(answer(request, studio, access), lambda said: said.replace(top, ""))

        return endpoint

    def for_a_seat(answer: Callable[[Request, Studio, Seat], Awaitable[Response]]) -> Answering:
        async def endpoint(request: Request) -> Response:
            if not (seat := studio.tables.seat_for(request.path_params["secret"])):
                return PlainTextResponse(_NO_SUCH_LINK, 403)
            # A fault's words may name a file, or a card that the seat has not seen.
            return await _with_refusals(answer(request, studio, seat), lambda said: "That cannot be done now.")

        return endpoint

    async def elsewhere(request: Request) -> Response:
        return PlainTextResponse(_NO_SUCH_LINK, 403)

    top = f"{studio.folder.top}/"
    routes = [
        Route("/studio/{token}/api/changes", for_the_designer(_changes), methods=["POST"]),
        Route("/studio/{token}/api/table", for_the_designer(_designers_table), methods=["POST"]),
        Route("/studio/{token}/api/{name}", for_the_designer(_call), methods=["POST"]),
        Route("/studio/{token}/face/{key}", for_the_designer(_face)),
        Route("/studio/{token}/export/{folder}/{name}", for_the_designer(_exported)),
        Route("/studio/{token}/report", for_the_designer(_report)),
        Route("/studio/{token}/{name:path}", for_the_designer(_studios_page)),
        Route("/seat/{secret}/api/table", for_a_seat(_seats_table), methods=["POST"]),
        Route("/seat/{secret}/face", for_a_seat(_face_seen)),
        Route("/seat/{secret}/{name:path}", for_a_seat(_seats_page)),
        Route("/{any:path}", elsewhere, methods=["GET", "POST"]),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, access)])


async def _with_refusals(answer: Awaitable[Response], worded: Callable[[str], str]) -> Response:
    try:
        return await answer
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        said = f"{'.'.join(map(str, first['loc'])) or 'the request'}: {first['msg']}"
    except (*REFUSALS, Conflict) as error:
        said = in_words(error)
    except ClientDisconnect:
        said = "the page has left"
    except Exception as error:
        logging.exception("the studio could not answer")
        return JSONResponse({"error": worded(f"cardlang could not do this, through a fault of its own: {error}")}, 500)
    return JSONResponse({"error": worded(said)}, 400)


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > most:
            raise GameError(f"this is too large: a file has at most {LARGEST_FILE >> 20} MB")
    return bytes(body)


def _file(path: Path, name: str, **headers: str) -> Response:
    kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
    return FileResponse(path, media_type=kind, headers=headers)


def _static(request: Request, offered: dict[str, str]) -> Response:
    name = offered.get(request.path_params["name"])
    return _file(_STATIC / name, name) if name else PlainTextResponse("There is no such page.", 404)


async def _studios_page(request: Request, studio: Studio, access: Access) -> Response:
    return _static(request, _FOR_THE_STUDIO)


async def _seats_page(request: Request, studio: Studio, seat: Seat) -> Response:
    return _static(request, _FOR_A_SEAT)


async def _call(request: Request, studio: Studio, access: Access) -> Response:
    name, given = request.path_params["name"], _ARGUMENTS.validate_json(await _body(request, _LARGEST_REQUEST))
    if name not in OFFERED:
        raise GameError("the studio has no such call")
    result = await run_in_threadpool(lambda: getattr(studio, name)(**given))
    if name == "start_game":
        result["links"] = {seat: access.link_to(secret) for seat, secret in result["links"].items()}
    return JSONResponse({"result": result})


async def _until(is_so: Callable[[], Awaitable[bool]], pause: float, request: Request) -> None:
    end = time.monotonic() + _LONGEST_WAIT
    while not await is_so() and time.monotonic() < end and not await request.is_disconnected():
        await asyncio.sleep(pause)


async def _changes(request: Request, studio: Studio, access: Access) -> Response:
    """Answers when the folder is no longer as the page knows it, or else after a while."""
    known = _ARGUMENTS.validate_json(await _body(request, _LARGEST_OF_A_SEAT)).get("stamp")

    async def has_changed() -> bool:
        return await run_in_threadpool(studio.folder.stamp) != known

    await _until(has_changed, _BETWEEN_LOOKS, request)
    stamp, versions = await run_in_threadpool(lambda: (studio.folder.stamp(), studio.folder.versions()))
    return JSONResponse({"result": {"stamp": stamp, "files": versions, "folder": str(studio.folder.top)}})


async def _drawn(studio: Studio, key: str, cache: str) -> Response:
    drawing = await run_in_threadpool(studio.faces.drawing, key)
    return Response(drawing.svg, media_type="image/svg+xml", headers={"Cache-Control": cache})


async def _face(request: Request, studio: Studio, access: Access) -> Response:
    return await _drawn(studio, request.path_params["key"], "private, max-age=86400, immutable")


async def _face_seen(request: Request, studio: Studio, seat: Seat) -> Response:
    name = request.query_params.get("name", "")
    is_seen = name in seat.table.sitting.shown.get(seat.number, ())
    return await _drawn(studio, seat.table.faces.get(name, "") if is_seen else "", "private, max-age=86400")


async def _exported(request: Request, studio: Studio, access: Access) -> Response:
    name = request.path_params["name"]
    return _file(studio.exported(request.path_params["folder"], name), name, **APART)


async def _report(request: Request, studio: Studio, access: Access) -> Response:
    return HTMLResponse(studio.balance.report, headers=APART)


async def _at_the_table(request: Request, table: Table, seat: int, asked: _AtTheTable, *, is_private: bool) -> Response:
    sitting = table.sitting

    async def has_news() -> bool:
        return sitting.version != asked.version or sitting.waits_for_a_bot

    def answer() -> dict[str, Any]:
        with table.lock:
            call = "state" if asked.call == "advance" and sitting.version != asked.version else asked.call
            return sitting.call(call, seat, asked.model_dump(), is_private=is_private) | {"shape": table.shape}

    if asked.call == "advance":
        await _until(has_news, _BETWEEN_LOOKS_AT_A_GAME, request)
    return JSONResponse({"result": await run_in_threadpool(answer)})


async def _designers_table(request: Request, studio: Studio, access: Access) -> Response:
    asked = _OfTheDesigner.model_validate_json(await _body(request, _LARGEST_OF_A_SEAT))
    return await _at_the_table(request, studio.own_table(asked.key), asked.seat, asked, is_private=False)


async def _seats_table(request: Request, studio: Studio, seat: Seat) -> Response:
    asked = _AtTheTable.model_validate_json(await _body(request, _LARGEST_OF_A_SEAT))
    return await _at_the_table(request, seat.table, seat.number, asked, is_private=True)
