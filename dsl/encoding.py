"""From the bytes of a file, as an editor on any system may have saved it, to its text."""

from __future__ import annotations

import codecs
import re
import unicodedata

from . import limits
from .source import UTF_8, Source, Unreadable

_SAVE_AGAIN = "save it again as plain text, in UTF-8"
_MARKS = (
    (codecs.BOM_UTF8, "utf-8", "UTF-8 with a byte-order mark"),
    (codecs.BOM_UTF32_LE, "utf-32-le", "UTF-32"),
    (codecs.BOM_UTF32_BE, "utf-32-be", "UTF-32"),
    (codecs.BOM_UTF16_LE, "utf-16-le", "UTF-16"),
    (codecs.BOM_UTF16_BE, "utf-16-be", "UTF-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a Word document, a spreadsheet or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# UTF-8's small accented letters and its punctuation, which nobody types as these pairs in Windows-1252.
_SURELY_UTF_8 = re.compile(rb"\xc3[\xa1-\xba\xbc-\xbf]|\xe2\x80[\x90-\xa6]")
# No language of Windows-1252 has five accented letters in a row. Those of other code pages have little else.
_ANOTHER_SCRIPT = re.compile(
    rb"[\xc0-\xff]{5}|(?:[\x82\x83][\x40-\xfc]){3}|(?:[\x81-\x83\x88-\x90\xa1-\xaa\xb0-\xba\xc0-\xfe][\xa1-\xfe]){3}"
)


def decode(data: bytes, path: str, name: str) -> Source:
    """A file that cannot be read has `unreadable` set: no letter is ever guessed at or replaced."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            return Source(path, name, "", unreadable=Unreadable(f"this file is {kind}, not plain text", _SAVE_AGAIN))
    data, codec, label = _encoding_of(data)
    text = data.decode(codec, errors="backslashreplace")
    if "\0" in text:
        return Source(path, name, "", unreadable=Unreadable("this file holds binary data, not text", _SAVE_AGAIN))
    unreadable = None
    if fault := _fault(data, codec, label):
        before = _plain_line_ends(data[: fault[0]].decode(codec, errors="backslashreplace"))
        unreadable = Unreadable(fault[1], _SAVE_AGAIN, before.count("\n") + 1, len(before) - before.rfind("\n"))
    newline = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    text = _plain_line_ends(text.removesuffix("\x1a"))  # DOS ended a file with Ctrl-Z
    unreadable = unreadable or limits.too_large(text)
    return Source(path, name, text if unreadable else unicodedata.normalize("NFC", text), label, newline, unreadable)


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(data: bytes) -> tuple[bytes, str, str]:
    """The bytes after any byte-order mark, their codec, and its name for a designer."""
    for mark, codec, label in _MARKS:
        if data.startswith(mark):
            return data[len(mark) :], codec, label
    # In UTF-16, digits, spaces and line ends have a zero byte, always on the same side.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(data) // 32):
        return data, "utf-16-le" if odd > even else "utf-16-be", "UTF-16"
    if not _fault(data, "utf-8", UTF_8) or _SURELY_UTF_8.search(data):
        return data, "utf-8", UTF_8
    # A few bytes of Windows-1252 pass for UTF-8 by chance, but never most of them.
    valid = data.decode("utf-8", errors="ignore")
    accented, invalid = len(valid) - len(valid.encode("ascii", errors="ignore")), len(data) - len(valid.encode())
    return (data, "utf-8", UTF_8) if accented > invalid else (data, "cp1252", "Windows-1252")


def _fault(data: bytes, codec: str, label: str) -> tuple[int, str] | None:
    """Where the bytes stop making sense, and why."""
    foreign = "this file is in an encoding other than UTF-8, UTF-16 or Windows-1252"
    try:
        data.decode(codec)
    except UnicodeDecodeError as error:
        damaged = f"this file is in {label}, but here it is damaged or in another encoding"
        return error.start, foreign if codec == "cp1252" else damaged
    match = _ANOTHER_SCRIPT.search(data) if codec == "cp1252" else None
    return (match.start(), foreign) if match else None
