"""A designer's words as plain ASCII names, and as the wording of logs and options."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from .. import english, ir
from ..ir.declarations import Form, Gap
from ..ir.types import COUNTER, NUMBER

LONGEST_NAME = 60


def slug(words: str, fallback: str) -> str:
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower().replace("'", "")
    name = "_".join(re.findall(r"[a-z0-9]+", plain))[:LONGEST_NAME].rstrip("_")
    return name if name[:1].isalpha() else f"{fallback}_{name}".rstrip("_")


class Names:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._counts = dict.fromkeys(taken, 1)

    def fresh(self, wanted: str) -> str:
        name = wanted
        while name in self._counts:
            self._counts[wanted] += 1
            name = f"{wanted}_{self._counts[wanted]}"
        self._counts[name] = 1
        return name


def words_of(form: Form) -> str:
    return " ".join(part for part in form.parts if isinstance(part, str))


def wording(form: Form, index_of: dict[Gap, int], *, plurals: bool = True) -> str:
    """A form as a format string. With `plurals`, a word after an amount has both its spellings."""
    words = [f"{{{index_of[part]}}}" if isinstance(part, Gap) else part for part in form.parts]
    amount = None
    for at, part in enumerate(form.parts):
        if isinstance(part, Gap):
            amount = part if part.type == NUMBER else amount if part.type == COUNTER else None
        elif plurals and amount:
            if english.drop_s(part) != part:
                words[at] = f"{{{index_of[amount]}:{english.drop_s(part)}|{part}}}"
            amount = None
    return " ".join(words).replace(" 's", "'s")


def kind_shown(value: ir.Expr) -> str:
    """How the runtime is to put a value into words."""
    return value.type.kind if value.type.kind in ("thing", "place", "card name", "counter") else "plain"


def kind_of_option(value: ir.Expr) -> str:
    """As `kind_shown`, for a part of a move. A save names a list's value, so it must be told from other words."""
    return "value" if value.type.kind == "value" else kind_shown(value)
