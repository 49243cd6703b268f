"""A printed line as plain words: contractions and symbols are written out, and reminders are left out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from cardlang.dsl import parser
from cardlang.dsl.nodes import REMINDER, Atom, Group, Line, Sentence, Slot, Token
from cardlang.dsl.source import INVISIBLE, SPACES, Span

from .. import english
from ..ir.card_texts import Shorthand
from .table.printed import synonyms
from .vocabulary import Vocabulary

STOP, BULLET = "..", "•"  # a full stop has a key of its own, unlike the dot in "self.cost"
_AFTER_A_STOP = SPACES + INVISIBLE + '")”'
_SUPERLATIVES = ("highest", "lowest")
_IS_SHORT_FOR_IS = ("it", "that", "there")
_OPENS_A_TRIGGER = ("when", "at", "after")


def is_a_bullet(line: Line) -> bool:
    return line.first_key in (BULLET, "-")


def printed_sentence(line: Line, words: Vocabulary) -> Sentence:
    """All of a line, past its colons, and then the bullets under it."""
    tokens = list(_with_shorthands(_plain(list(_tokens_of(line)), words), words))
    while tokens and tokens[-1].key in (STOP, ";"):
        tokens.pop()
    last = _last_piece(line).span
    return Sentence(tuple(tokens), line.span.to(last) if last.line == line.span.line else line.span)


def quoted_sentence(text: Span, words: Vocabulary) -> Sentence | None:
    """What stands between the quotes of a text, if it can be split into words."""
    line = parser.parse_span(text._replace(column=text.column + 1, end=text.end - 1))
    return printed_sentence(line, words) if line else None


def at(span: Span, tokens: Sequence[Token]) -> list[Token]:
    """The same words, as if they were written in that place."""
    return [Token(token.kind, token.value, token.key, *span) for token in tokens]


def _last_piece(line: Line) -> Line:
    return _last_piece(line.inline) if line.inline else line


def _sign(key: str, span: Span) -> Token:
    return Token("symbol", key, key, *span)


def _tokens_of(line: Line) -> Iterator[Token | Slot]:
    yield from _flat(line.head.atoms)
    if line.colon:
        yield _sign(":", line.span._replace(column=line.span.end, end=line.span.end + 1))
    if line.inline:
        yield from _tokens_of(line.inline)
    for bullet in line.indented:
        dash, *rest = _tokens_of(bullet)
        yield from (_sign(BULLET, dash.span), *rest)


def _flat(atoms: Sequence[Atom]) -> Iterator[Token | Slot]:
    for atom in atoms:
        if isinstance(atom, Group):
            yield _sign("(", atom.span._replace(end=atom.span.column + 1))
            yield from _flat(atom.atoms)
            yield _sign(")", atom.span._replace(column=atom.span.end - 1))
        else:
            yield atom


def _plain(atoms: list[Token | Slot], words: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    for is_symbol, run in groupby(atoms, lambda atom: isinstance(atom, Slot) or atom.key.startswith("{")):
        for token in _symbols(list(run), words) if is_symbol else run:
            assert isinstance(token, Token)
            _add(token, tokens, words)
    return _with_runs_replaced(_with_a_bound_as_a_test(_with_counters_joined(tokens)), words)


def _with_a_bound_as_a_test(tokens: list[Token]) -> list[Token]:
    """ "would take 3 or more damage," is "would take damage, if that much is 3 or more,"."""
    keys = [token.key for token in tokens]
    for start in range(len(keys) - 4):
        is_a_bound = tokens[start].kind == "number" and keys[start + 1] == "or" and keys[start + 2] in ("more", "less")
        if is_a_bound and keys[start + 4] == "," and "would" in keys[max(0, start - 3) : start]:
            bound, (noun, comma) = tokens[start : start + 3], tokens[start + 3 : start + 5]
            test = [Token("word", key, key, *noun.span) for key in ("if", "that", "much", "is")]
            return [*tokens[:start], noun, comma, *test, *bound, *tokens[start + 4 :]]
    return tokens


def _with_runs_replaced(tokens: list[Token], words: Vocabulary) -> list[Token]:
    written = [token.value.casefold() for token in tokens]
    is_tested_first = "instead" in written or (",", "or") in pairwise(written)
    runs = {run: keys for run, keys in synonyms.RUNS.items() if run[1:] or not words.values.get(run[0])}
    runs |= synonyms.BEFORE_THE_DEED if is_tested_first else {}
    runs |= {("unspent",): ()} if "unspent" in written and not words.has_the_word("unspent") else {}
    is_a_limit = not {"once", "twice", "times", "turn", "round", "game"}.isdisjoint(
        word for pair in pairwise(written) if "per" in pair for word in pair
    )
    runs |= {} if is_a_limit else {("per",): ("for", "each")}
    for start in reversed(range(len(tokens))):
        for run, keys in runs.items():
            if tuple(written[start : start + len(run)]) == run:
                span = tokens[start].span.to(tokens[start + len(run) - 1].span)
                tokens[start : start + len(run)] = [
                    Token("symbol" if key in ",~" else "word", key, key, *span) for key in keys
                ]
        if tokens[start:] and tokens[start].key == "her":
            following = [token.key for token in tokens[start + 1 : start + 2]] or [""]
            owns = following[0] in ("owner", "controller") or words.properties.get(following[0])
            tokens[start] = replace(tokens[start], key="its" if owns else "it")
    return tokens


def _add(token: Token, tokens: list[Token], words: Vocabulary) -> None:
    last, key = tokens[-1] if tokens else None, token.key
    if last and last.kind == "text" and last.value.endswith(".") and token.value[:1].isupper():
        tokens.append(last := _sign(STOP, last.span))
    if key == REMINDER or (key == "." and token.source.lines[token.line - 1][token.end - 1 :][:1] in _AFTER_A_STOP):
        key = STOP
    key = STOP if key == "!" else synonyms.SAME_AS.get(key, key)
    is_a_noun = last is not None and last.key in ("the", "next")
    if (meant := synonyms.VERBS.get(stem := english.drop_s(key or " "))) and not (is_a_noun or words.has_the_word(key)):
        key = meant if stem == key else english.add_s(meant)
    end, hyphen, stat = key.partition("-")
    if hyphen and end in _SUPERLATIVES:
        tokens += [replace(token, key=end), _sign(hyphen, token.span)]
        token, key = replace(token, value=stat), stat
    if last and last.key == STOP and key in (",", BULLET, ")"):
        tokens.pop()
    if key == STOP and (last is None or last.key in (STOP, "-", ":")):
        return
    if key == "'s" and last and last.key in _IS_SHORT_FOR_IS:
        key = "is"
    if last and (last.key, key) == ("/", "or") and tokens[-2:-1] and tokens[-2].key == "and":
        del tokens[-2:]
    if key.startswith("non") and not words.has_the_word(key) and (key[3:] == "token" or words.has_the_word(key[3:])):
        tokens.append(replace(token, key="non-", end=token.column + 3))
        token, key = replace(token, value=token.value[3:], column=token.column + 3), key[3:]
    tokens.append(token if key == token.key else replace(token, key=key))


def _symbols(run: list[Token | Slot], words: Vocabulary) -> Iterator[Token]:
    """{2}{Red}{Red} is the cost "2 + 2 Red"."""
    for place, (_, alike) in enumerate(groupby(run, lambda atom: atom.span.text.casefold())):
        first, *others = alike
        name, span = first.span.text[1:-1].strip(), first.span.to([first, *others][-1].span)
        if (shorthand := words.shorthands.get(f"{{{name}}}")) and not others:
            yield from at(span, [_sign(",", span)] * bool(place) + list(shorthand.tokens))
            continue
        count = 1 + len(others)
        written = str(int(name) * count) if name.isdecimal() else "+".join("X" * count) if name in "Xx" else None
        line = parser.parse_text("+ " * bool(place) + (written or f"{count} {name}"))
        yield from at(span, [atom for atom in line.head.atoms if isinstance(atom, Token)] if line else [])
        if line is None:
            yield _sign(span.text, span)


def _with_counters_joined(tokens: list[Token]) -> list[Token]:
    """In "two +1/+1 counters", the sign adds nothing to the two."""
    for end in range(len(tokens) - 1, 4, -1):
        name = tokens[end - 5 : end]
        if end < len(tokens) and tokens[end].key in ("counter", "counters") and name[2].key == "/":
            key = "".join(token.key for token in name)
            tokens[end - 5 : end] = [Token("word", key, key, *name[0].span.to(name[-1].span))]
    return tokens


def _with_shorthands(tokens: list[Token], words: Vocabulary) -> Iterator[Token]:
    """An ability word stands for the opening that it was declared with."""
    keys, place = [token.key for token in tokens], 0
    while place < len(tokens):
        found = words.shorthands.match(keys, place) if not place or keys[place - 1] == STOP else None
        if found and keys[place + found[1] :][:1] in ([":"], ["-"]):
            span, place = tokens[place].span.to(tokens[place + found[1] - 1].span), place + found[1] + 1
            yield from _opening(found[0], keys[place:], span)
        else:
            yield tokens[place]
            place += 1


def _opening(shorthand: Shorthand, following: Sequence[str], span: Span) -> list[Token]:
    tokens = shorthand.tokens
    is_spelt_out = tokens and following and tokens[0].key in _OPENS_A_TRIGGER and following[0] in _OPENS_A_TRIGGER[:1]
    return [] if is_spelt_out or not tokens else at(span, [*tokens, _sign(":" if shorthand.is_a_cost else ",", span)])
