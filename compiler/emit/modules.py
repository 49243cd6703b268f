"""Names and modules. A designer's words reach Python only as escaped literals or as plain ASCII names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import jinja2

from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import Cost, Surcharge

from .. import english, ir
from ..analysis.survey import Survey
from ..ir.declarations import Form, Gap
from ..ir.types import COUNTER, NUMBER, Type
from . import flow

LONGEST_NAME = 60
_WORD = re.compile(r"\w+")


def literal(value: Any) -> str:
    if isinstance(value, Surcharge):
        return f"rt.Surcharge({int(value)}, {literal(value.more)}, {literal(value.fewer)})"
    if isinstance(value, Cost):
        return f"Cost({int(value)}, {literal(value.symbols)}{f', xs={value.xs}' if value.xs else ''})"
    if isinstance(value, str):
        text = repr(str(value))
        if not text.isascii():  # what repr escapes varies with Python's Unicode, and every Python has the table of 3.2
            text = "".join(ascii(c)[1:-1] if unicodedata.ucd_3_2_0.category(c) == "Cn" else c for c in text)
        return f'"{text[1:-1]}"' if text[0] == "'" and '"' not in value else text
    if isinstance(value, tuple | list):
        return sequence(map(literal, value))
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    return repr(value)


def sequence(codes: Iterable[str]) -> str:
    items = list(codes)
    return f"({', '.join(items)}{',' if len(items) == 1 else ''})"


def slug(words: str, fallback: str) -> str:
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower().replace("'", "")
    name = "_".join(re.findall(r"[a-z0-9]+", plain))[:LONGEST_NAME].rstrip("_")
    return name if name[:1].isalpha() else f"{fallback}_{name}".rstrip("_")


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


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__ or "", "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["py"] = literal
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(f"{template}.py.jinja").render(**values)


class Package:
    """The names of everything declared, which are unique in the package, and the module that has each."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.game = survey.game
        self.names = Names(["SOURCE_LINES", "CARDS", "BOOK", "rt"])
        self.headings: dict[Span, int] = {}  # numbers for the lines that give abilities for several events
        self.symbols: dict[Hashable, tuple[str, Module]] = {}


class Module:
    def __init__(self, package: Package, name: str, about: str) -> None:
        self.package = package
        self.survey = package.survey
        self.name = name
        self.about = about
        self.lines: list[str] = []
        self.places: list[tuple[int, str, str, int, bool]] = []
        self.imports: dict[str, set[str]] = {}
        self.sections: dict[Hashable, str] = {}  # the code of each card
        self.name_bundle: Callable[[ir.Use], str]  # names a bundle that is handed out, and sees that it is written
        self.owner = ("the rules", False)  # what is being written, and whether it is a card or keyword

    def declare(self, key: Hashable, wanted: str) -> str:
        # Local names start with "the_", so these must not.
        name = self.package.names.fresh(f"card_{wanted}" if wanted.startswith("the_") else wanted)
        self.package.symbols[key] = name, self
        return name

    def use(self, key: Hashable) -> str:
        name, module = self.package.symbols[key]
        if module is not self:
            self.imports.setdefault(module.name, set()).add(name)
        return name

    def constant(self, value: Cost) -> str:
        """A name for a value that is slow to make."""
        key = ("constant", literal(value))
        if key not in self.package.symbols:
            self.add([(f"{self.declare(key, slug(f'cost {value.words}', '').upper())} = {literal(value)}", None)])
        return self.use(key)

    def add(self, printed: Sequence[flow.Printed]) -> None:
        self.lines += ["", ""]
        for text, span in printed:
            self.lines.append(text)
            if span:
                place = (self.owner[0], span.source.name, span.line, self.owner[1])
                if not self.places or self.places[-1][1:] != place:
                    self.places.append((len(self.lines), *place))

    def assign(self, name: str, call: str, arguments: Sequence[str]) -> None:
        flat = f"{name} = {call}({', '.join(arguments)})"
        lines = [flat] if len(flat) <= 110 else [f"{name} = {call}(", *(f"{flow.INDENT}{a}," for a in arguments), ")"]
        self.add([(line, None) for text in lines for line in text.split("\n")])

    def text(self) -> str:
        body, lines = "\n".join(self.lines), "\n".join(set(self.lines))
        imports = {module: sorted(names) for module, names in sorted(self.imports.items())}
        head = render("module", about=self.about, imports=imports, mentioned=set(_WORD.findall(lines)))
        offset = head.count("\n")
        return f"{head}{body}\n" + render(
            "source_lines", places=[(line + offset, *rest) for line, *rest in self.places]
        )


class Function:
    """Collects the body of one function. `names` has the code for each variable that is in scope."""

    def __init__(self, module: Module, name: str, span: Span | None = None) -> None:
        self.module = module
        self.survey = module.survey
        self.name = name
        self.span = self.first_span = span
        self.parameters = ["g"]
        self.variables: list[str] = []
        self.names: dict[ir.Variable, str] = {}
        self.cells: dict[ir.Expr, str] = {}  # where the names that a lasting effect changes are kept
        self.things: list[str] = []  # the cards in hand, so to speak: a choice must not merge them with twins
        self.present: set[ir.Variable] = set()  # variables that surely hold a thing of their type
        self.is_rules = module.name == "game"
        self.is_hot = False  # it lists moves or is a check, and so runs at most decisions
        self.faces: dict[str, str] = {}  # for some cards, a name that holds the face
        self.worked_out: dict[ir.Expr, str] = {}  # the parts of an expression that the lines before it have found
        self.scanned: dict[str, Type] = {}  # in the rules, the names that run over the cards now in a zone
        self.depth = 0  # of loops
        self.deferred: str | None = None  # under "together", the variable that collects the verbs
        self.tells: dict[ir.Statement, str] = {}  # the parts by which a verb is judged, with the name that sums them up
        self.is_whole = False  # under "all or nothing"
        self.items: list[flow.Item] = []
        self._local = Names(["g", "step"])

    def local(self, wanted: str | ir.Variable) -> str:
        """A new name. A designer's names are prefixed, so that they cannot clash with Python's or ours."""
        if isinstance(wanted, str):
            return self._local.fresh(wanted)
        is_ours = wanted.role in ("self", "you", "event") or wanted.name == "it"
        self.names[wanted] = self._local.fresh(wanted.name if is_ours else f"the_{slug(wanted.name, 'value')}")
        return self.names[wanted]

    def parameter(self, *wanted: str | ir.Variable) -> Function:
        self.parameters += [self.local(one) for one in wanted]
        return self

    def variable(self, wanted: str | ir.Variable) -> str:
        if isinstance(wanted, ir.Variable) and self.names.get(wanted) in self.variables:
            return self.names[wanted]
        self.variables.append(self.local(wanted))
        return self.variables[-1]

    @contextmanager
    def binding(self, codes: Mapping[ir.Variable, str]) -> Iterator[None]:
        """For reading the expressions of a verb in the place where it is used."""
        outer = self.names, self.present
        self.names, self.present = {**self.names, **codes}, self.present - set(codes)
        yield
        self.names, self.present = outer

    def line(self, text: str, only_for: str | None = None) -> None:
        self.items.append(flow.Code(text, self.span, only_for))

    def call(self, text: str, may_wait: bool) -> None:
        self.items.append(flow.Wait(text, self.span) if may_wait else flow.Code(text, self.span))

    @contextmanager
    def inside(self, items: list[flow.Item]) -> Iterator[None]:
        outer, things = self.items, list(self.things)
        self.items = items
        yield
        self.items, self.things = outer, things

    @contextmanager
    def branch(self, test: str) -> Iterator[flow.Branch]:
        branch = flow.Branch(unwrapped(test), self.span)
        with self.inside(branch.then):
            yield branch
        self.items.append(branch)

    @contextmanager
    def loop(self, variable: str = "", over: str = "", *, counted: bool = False) -> Iterator[None]:
        loop = flow.Loop(over, self.span, variable, self.variable("rest") if variable else "")
        self.items.append(loop)
        with self.inside(loop.body):
            if self.depth and counted:
                self.line("g.tick()")  # one loop is as long as its cards, but loops in loops have no such bound
            self.depth += counted
            yield
            self.depth -= counted

    def finish(self, summary: str | None = None) -> str:
        span = self.first_span
        place = f" ({span.source.name}, line {span.line})" if span else ""
        docstring = literal(f"{summary}{place}") if summary else None
        self.module.add(flow.print_function(self.name, self.parameters, self.variables, docstring, self.items, span))
        return self.name


_BRACKETS_AND_TEXTS = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[()\[\],]""")


def unwrapped(code: str) -> str:
    """Without brackets around the whole, unless they make a tuple."""
    depth = 0
    for match in _BRACKETS_AND_TEXTS.finditer(code) if code.startswith("(") and code != "()" else ():
        depth += (match[0] in "([") - (match[0] in ")]")
        if depth == 0:
            return code[1:-1] if match.end() == len(code) else code
        if depth == 1 and match[0] == ",":
            break
    return code
