"""A game's resources."""

from __future__ import annotations

from collections.abc import Callable

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line
from cardlang.runtime.for_compiler import POOL

from ... import ir
from ...analysis import playing, reach
from ...ir.declarations import Game, Property
from ...ir.rules import Resources, Routine
from ...ir.types import A_PLAYER, NUMBER
from ...phrases.vocabulary import Vocabulary
from ..effects import blocks
from ..report import Report, body_of, value_of
from ..scope import Scope


def declare(line: Line, words: Vocabulary, report: Report) -> Callable[[], None]:
    """Reads which list the kinds come from, and returns what reads the rest."""
    report.read(line, "declaration of rules")
    if words.game.resources:
        raise Mistake("duplicate", "this game already has its resources", line.span)
    parts: dict[str, Line] = {}
    for row in body_of(line):
        if parts.setdefault(report.read(row, "line of resources"), row) is not row:
            raise Mistake("duplicate", "the resources already say this", row.span)
    if "kinds" not in parts or ("sources" in parts) != ("using a source" in parts) or len(parts) == 2:
        message = 'resources have "kinds:", and if cards make them, both "sources:" and "using a source:"'
        raise Mistake("incomplete", message, line.span)
    kinds = report.read(value_of(parts["kinds"]), "list", Scope(words))
    resources = words.game.resources = Resources(kinds, ir.Variable(A_PLAYER, "you", "you"))

    def read_sources() -> None:
        scope = Scope(words, {"you": resources.you})
        if "sources" in parts:
            resources.sources = sources = report.read(value_of(parts["sources"]), "description", scope)
            inside = scope.inner(mentions=(sources.it,), in_rules=True, may_choose=True)
            row = parts["using a source"]
            resources.use = Routine(
                "use a source", row.span, resources.you, blocks.statements(body_of(row), inside, report)
            )
        if "most sources" in parts:
            resources.most = report.read(value_of(parts["most sources"]), "amount", scope)

    return read_sources


def add_kinds(words: Vocabulary) -> None:
    """Each kind that this game or set lists is also a total: what a player has of it, unspent."""
    resources = words.game.resources
    for _, value in list(words.values.own.values()) if resources else ():
        if resources and resources.kinds in value.lists and words.resource_kinds.get(value.name) is None:
            words.resource_kinds.add(value.name, value.name)
            unspent = Property(value.name, POOL + value.name, "mark", NUMBER, A_PLAYER.names)
            words.properties.add(value.name, unspent)
            words.declared.properties.append(unspent)


def name_what_is_afforded(game: Game) -> None:
    """Where a move or verb goes on to spend on its card, `can afford` is asked about that card."""
    doings = [(move.form, move.steps, move.body) for move in game.moves]
    doings += [(verb.forms[0], verb.requires, verb.body) for verb in game.declared.verbs]
    for form, tests, body in doings if game.resources else ():
        asked = [node for node in ir.walk(*tests, *body, into_bundles=False) if ir.is_operation(node, "can afford")]
        if asked and (card := playing.first_card(form)):
            natives = (node.verb.native for node in reach.through_verbs(body) if isinstance(node, ir.Do))
            if any(native and native.function == "spend_on" for native in natives):
                for question in asked:
                    question.operands = (*question.operands[:2], card)
