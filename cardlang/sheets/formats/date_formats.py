"""What a cell shows of a date or a time under its number format."""

from __future__ import annotations

import calendar
import datetime
import re

from .number_formats import UnknownFormat, sections_of

Moment = datetime.date | datetime.time | datetime.timedelta
# Excel's own short dates, which each computer shows in its country's way.
_LOCAL = ("mm-dd-yy", "m/d/yy h:mm", "General")
_ANOTHER_LANGUAGE = re.compile(r"\[\$-(?![0-9a-f]*09\]|en)")
_DAY_ZERO = datetime.datetime(1899, 12, 30)
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}


def shown_date(value: Moment, number_format: str) -> str:
    """As 2026-01-02, if it depends on the reader's country."""
    pieces = sections_of(number_format)[0]
    codes = [piece.code for piece in pieces]
    is_foreign = any(map(_ANOTHER_LANGUAGE.match, codes)) and any(code[:3] in ("mmm", "ddd") for code in codes)
    if number_format in _LOCAL or is_foreign:
        return str(value).removesuffix(" 00:00:00")
    if "0" in codes:  # parts of a second
        raise UnknownFormat
    moment = _as_datetime(value)
    units = [(at, code.strip("[")[0]) for at, code in enumerate(codes) if re.fullmatch(r"[ymdhs]+|\[[hms]+\]", code)]
    texts = [piece.text for piece in pieces]
    for nth, (at, unit) in enumerate(units):
        code = codes[at]
        before, after = units[nth - 1][1] if nth else "", units[nth + 1][1] if nth + 1 < len(units) else ""
        if code[0] == "[":
            texts[at] = str(int((moment - _DAY_ZERO).total_seconds()) // _SECONDS_IN[unit]).zfill(len(code) - 2)
        elif unit == "m" and len(code) < 3 and (before == "h" or after == "s"):
            texts[at] = str(moment.minute).zfill(len(code))
        else:
            texts[at] = _part(moment, code, has_twelve_hours="am/pm" in codes or "a/p" in codes)
    halves = (
        text.split("/")[moment.hour >= 12] if code in ("am/pm", "a/p") else text
        for text, code in zip(texts, codes, strict=True)
    )
    return "".join(halves).strip()


def _as_datetime(value: Moment) -> datetime.datetime:
    if isinstance(value, datetime.timedelta):
        return _DAY_ZERO + value
    if isinstance(value, datetime.time):
        return datetime.datetime.combine(_DAY_ZERO, value)
    return value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())


def _part(moment: datetime.datetime, code: str, *, has_twelve_hours: bool) -> str:
    unit, width = code[0], len(code)
    if unit == "y":
        return str(moment.year)[-2 if width < 3 else 0 :]
    if unit in "md" and width > 2:
        name = calendar.month_name[moment.month] if unit == "m" else calendar.day_name[moment.weekday()]
        return name[:3] if width == 3 else name[0] if code == "mmmmm" else name
    hour = (moment.hour % 12 or 12) if has_twelve_hours else moment.hour
    return str({"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[unit]).zfill(min(width, 2))
