"""What a line of a card is, as far as its shape can tell before it is read."""

from __future__ import annotations

from cardlang.dsl.nodes import Line, Token

from .index import opening_of

NO_FIELDS = ("extra_cost", "optional_cost", "alternative_cost", "rules_text", "not_yet")  # despite their shape
_STARTS_NO_DESCRIPTION = frozenset(("has", "have", "is", "can", "cannot", "must", "gets", "triggers", ".", "'s"))


def field_name(line: Line) -> str | None:
    """The name that a line starts with, if it has the shape of a field."""
    atoms = line.head.atoms
    if not (line.colon or line.broken) or len(atoms) > 2 or opening_of(line, "ability heading"):
        return None
    keys = [atom.key for atom in atoms if isinstance(atom, Token) and atom.kind == "word"]
    return "_".join(keys) if len(keys) == len(atoms) and keys[-1] not in ("has", "have") else None


def has_plain_value(line: Line) -> bool:
    """With a number or a text after it, a field's name cannot be the start of a sentence."""
    return [getattr(atom, "kind", "") for atom in line.head.atoms[1:]] in (["number"], ["text"])


def is_a_sentence(line: Line) -> bool:
    """A field that describes a card may share its name with a word for that card, which can start an ability."""
    keys = [getattr(atom, "key", "") for atom in line.head.atoms]
    return len(keys) < 2 or not _STARTS_NO_DESCRIPTION.isdisjoint(keys[1:2])
