"""From the bytes of a file, as an editor on any system may have saved it, to its text."""

from __future__ import annotations

import re
import unicodedata

from . import limits
from .diagnostics import Diagnostic
from .source import UTF_8, Source, Span, Unreadable

_SAVE_AGAIN = "save it again as plain text, in UTF-8"
_NOT_TEXT = {
    b"PK\x03\x04": "a Word document, a spreadsheet or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Each codec that a file may be in, with its name for a designer.
_OLD = {"cp1252": "Windows-1252", "cp1250": "Windows-1250", "cp1251": "Windows-1251", "cp932": "Shift JIS"}
_ENCODINGS = {
    "utf-8": UTF_8,
    "utf-8-sig": f"{UTF_8} with a byte-order mark",
    **{f"utf-{bits}{order}": f"UTF-{bits}" for bits in (16, 32) for order in ("", "-le", "-be")},
    **_OLD,
}
_PHRASE_BEYOND_ASCII = re.compile(rb'(?<![^\n",;:])[^\n",;:\x80-\xff]*[\x80-\xff][^\n",;:]*')
_WORD_BEYOND_ASCII = re.compile(r"(?<![A-Za-z])[A-Za-z]*[^\0-\x7f][^\0-@\[-`{-\x7f]*")
# On a word or two, chardet's scores are all but level, and "Città" would be Cyrillic. The commoner encoding then wins.
_HEAD_START = {"cp1252": 0.05, "cp1250": 0.035}


def decode(data: bytes, path: str, name: str, known_codec: str | None = None) -> Source:
    """A file that cannot be read has `unreadable` set: no letter is ever replaced."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            return Source(path, name, "", unreadable=Unreadable(f"this file is {kind}, not plain text", _SAVE_AGAIN))
    codec = known_codec or _codec_of(data)
    text = data.decode(codec, errors="backslashreplace") if codec else ""
    if not codec or "\0" in text:
        return Source(path, name, "", unreadable=Unreadable("this file holds binary data, not text", _SAVE_AGAIN))
    newline = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    text = _plain_line_ends(text.removesuffix("\x1a"))  # DOS ended a file with Ctrl-Z
    unreadable = _damage(data, codec) or limits.too_large(text)
    text = text if unreadable else unicodedata.normalize("NFC", text)
    return Source(path, name, text, _ENCODINGS[codec], newline, unreadable)


def doubt_about(source: Source) -> Diagnostic | None:
    """Nothing in a file says which old encoding it is in, so the designer is shown how a word came out."""
    if source.encoding in _OLD.values() and not source.unreadable:
        for number, line in enumerate(source.lines, start=1):
            if word := _WORD_BEYOND_ASCII.search(line):
                message = f'this file is not in UTF-8, and is read as {source.encoding}, which gives "{word[0][:40]}"'
                span = Span(source, number, word.start() + 1, word.end() + 1)
                return Diagnostic("old-encoding", message, span, "to leave no doubt, save it in UTF-8", "warning")
    return None


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _codec_of(data: bytes) -> str | None:
    sample = _sample(data)
    if not sample:
        return "utf-8"
    import chardet  # slow to import, and plain ASCII has no need of it

    scores = chardet.detect_all(
        sample, ignore_threshold=True, max_bytes=len(sample), compat_names=False, include_encodings=_ENCODINGS
    )
    return max(scores, key=lambda one: one["confidence"] + _HEAD_START.get(one["encoding"] or "", 0))["encoding"]


def _sample(data: bytes) -> bytes:
    """The names and phrases that are not ASCII. chardet scores only 16 KB, and the language's English misleads it."""
    if b"\0" in data:  # UTF-16 and UTF-32 cannot be cut at a byte
        return data
    phrases = () if data.isascii() else _PHRASE_BEYOND_ASCII.finditer(data)
    return b"".join(b" " * bool(phrase.start()) + phrase[0] + b" " for phrase in phrases)


def _damage(data: bytes, codec: str) -> Unreadable | None:
    try:
        data.decode(codec)
    except UnicodeDecodeError as error:
        before = _plain_line_ends(error.object[: error.start].decode(codec, errors="backslashreplace"))
        message = f"this file is in {_ENCODINGS[codec]}, but here it is damaged or in another encoding"
        return Unreadable(message, _SAVE_AGAIN, before.count("\n") + 1, len(before) - before.rfind("\n"))
    return None
