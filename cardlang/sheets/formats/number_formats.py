"""What a cell shows under its number format (ECMA-376, part 1, 18.8.31), with a point for decimals.

openpyxl and calamine give only the value that is stored.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

_LONGEST_FORMAT = 255  # Excel's own limit
_PIECE = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]+)[^\]]*\]|(?P<padding>[_*].)'
    r"|(?P<code>\[[^\]]*\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|[0#?.,%/@;])|(?P<plain>.)",
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_HOLDS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_OTHER_DIGITS = re.compile(r"\[(?:dbnum|natnum|\$-[0-9a-f]{7})")
_PLACES = ("0", "#", "?")
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


class UnknownFormat(Exception):
    """What the cell shows cannot be told."""


class Piece(NamedTuple):
    text: str
    code: str = ""  # in lower case; a literal has none


@lru_cache(maxsize=256)
def sections_of(number_format: str) -> list[list[Piece]]:
    if len(number_format) > _LONGEST_FORMAT:
        raise UnknownFormat
    sections: list[list[Piece]] = [[]]
    for match in _PIECE.finditer(number_format):
        text = match[match.lastgroup or 0]
        if match["code"] == ";":
            sections.append([])
        elif match["code"]:
            sections[-1].append(Piece("" if text[0] == "[" else text, text.lower()))
        elif not match["padding"]:
            sections[-1].append(Piece(text))
    return sections


def shown_text(text: str, number_format: str) -> str:
    pieces = sections_of(number_format)[-1]
    if not any(piece.code == "@" for piece in pieces) or any(piece.code in _PLACES for piece in pieces):
        return text
    return "".join(text if piece.code == "@" else piece.text for piece in pieces)


def plain_number(value: float) -> str:
    """A spreadsheet keeps 15 digits, so that 0.1 * 30 is 3."""
    return f"{value:.15g}"


def shown_number(value: float, number_format: str) -> str:
    pieces, has_own_sign = _section_for(value, sections_of(number_format))
    codes = [piece.code for piece in pieces]
    if any(_OTHER_DIGITS.match(code) for code in codes) or not Decimal(value).is_finite():
        raise UnknownFormat
    size = Decimal(plain_number(abs(value))) * 100 ** codes.count("%")
    if not any(code in _PLACES for code in codes):
        text = "".join(plain_number(abs(value)) if p.code in ("general", "@") else p.text for p in pieces)
    elif "@" in codes or "general" in codes:
        raise UnknownFormat
    elif re.search(r"[0#?]/[0#?1-9]", "".join(p.code or p.text for p in pieces)) and "/" in codes:
        text = _fraction(size, pieces)
    elif marks := [at for at, code in enumerate(codes) if code in ("e+", "e-")]:
        text = _scientific(size, pieces, marks[0])
    else:
        text, size = _decimal(size, pieces)
    return "-" * bool(value < 0 and size and text and not has_own_sign) + text.strip()


def _section_for(value: float, sections: Sequence[list[Piece]]) -> tuple[list[Piece], bool]:
    """Also whether it is only for numbers below 0, and so writes any minus sign itself."""
    if len(sections) > 1 and any(piece.code == "@" for piece in sections[-1]):
        sections = sections[:-1]
    usual = [(">" if len(sections) > 2 else ">=", 0.0), ("<", 0.0)]
    conditions = [next(filter(None, (_CONDITION.fullmatch(p.code) for p in pieces)), None) for pieces in sections]
    for at, (pieces, written) in enumerate(zip(sections[:3], conditions, strict=False)):
        is_the_rest = at == 2 or (at == len(sections) - 1 and (not at or any(conditions)))
        if is_the_rest and not written:
            return pieces, False
        sign, bound = (written[1], float(written[2])) if written else usual[at]
        if _HOLDS[sign](value, bound):
            return pieces, (sign == "<" and bound <= 0) or (sign in ("<=", "=") and bound < 0)
    raise UnknownFormat


def _decimal(size: Decimal, pieces: Sequence[Piece]) -> tuple[str, Decimal]:
    """The text, and the number as it is rounded there."""
    codes = "".join(piece.code if len(piece.code) == 1 else " " for piece in pieces)
    point = codes.index(".") if "." in codes else len(codes)
    # A comma between digits groups them, and one after them stands for thousands.
    size /= 1000 ** sum(map(len, re.findall(r"(?<=[0#?]),+(?![0#?,])", codes)))
    is_grouped = bool(re.search(r"[0#?],+[0#?]", codes[:point]))
    idle = {at for match in re.finditer(r"(?<=[0#?]),+", codes) for at in range(*match.span())}
    before = [piece for at, piece in enumerate(pieces[:point]) if at not in idle]
    after = [piece for at, piece in enumerate(pieces) if at >= point and at not in idle]
    size = size.quantize(Decimal(10) ** -sum(piece.code in _PLACES for piece in after), context=_ROUNDING)
    whole, _, decimals = f"{size:f}".partition(".")
    digits = iter(decimals.rstrip("0"))
    tail = "".join(next(digits, "0" * (p.code == "0")) if p.code in _PLACES else p.text for p in after)
    return _whole(whole.lstrip("0"), before, is_grouped) + tail, size


def _whole(digits: str, pieces: Sequence[Piece], is_grouped: bool = False) -> str:
    """Digits fill their places from the right, and the first place takes all that are left."""
    texts = [piece.text for piece in pieces]
    places = [at for at, piece in enumerate(pieces) if piece.code in _PLACES]
    if not places:
        return "".join(texts) + digits
    left, written = list(digits), 0
    for at in reversed(places):
        texts[at] = ""
        for _ in range(max(len(left), 1) if at == places[0] else 1):
            if digit := left.pop() if left else "0" * (pieces[at].code == "0"):
                texts[at] = digit + "," * (is_grouped and written > 0 and written % 3 == 0) + texts[at]
                written += 1
    return "".join(texts)


def _scientific(size: Decimal, pieces: Sequence[Piece], mark: int) -> str:
    before_point = "".join(piece.code for piece in pieces[:mark]).partition(".")[0]
    step = max(sum(map(before_point.count, _PLACES)), 1)
    power = size.adjusted() // step * step if size else 0
    if _decimal(size.scaleb(-power), pieces[:mark])[1] >= 10**step:
        power += step
    sign = "-" if power < 0 else "+" * (pieces[mark].code == "e+")
    digits = _decimal(size.scaleb(-power), pieces[:mark])[0]
    return digits + pieces[mark].text[0] + sign + _whole(str(abs(power)), pieces[mark + 1 :])


def _fraction(size: Decimal, pieces: Sequence[Piece]) -> str:
    written = "".join(piece.text for piece in pieces)
    parts = re.fullmatch(r"([^0#?]*)([0#?,]+ +)?[0#?]+/(?:([1-9]\d{0,8})|([0#?]{1,9}))([^0#?]*)", written)
    if not parts:
        raise UnknownFormat
    start, has_whole, fixed, places, end = parts.groups()
    below = int(fixed) if fixed else Fraction(size).limit_denominator(10 ** len(places) - 1).denominator
    above = int((size * below).to_integral_value(ROUND_HALF_UP))
    whole, above = divmod(above, below) if has_whole else (0, above)
    return start + (f"{whole or ''} {above}/{below}".lstrip() if above or not has_whole else str(whole)) + end
