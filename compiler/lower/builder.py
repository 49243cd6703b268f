"""Collects the operations of a function, and the definitions of a module."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager

from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import Cost

from .. import ir
from ..analysis.survey import Survey
from ..ir.declarations import Card
from ..ir.types import PLAYER, Type
from . import operations
from .dead_code import without_dead_code
from .names import Names, slug
from .operations import Definition, Operation, Owner, Procedure
from .terms import TRUE, Global, Name, Term, as_test, g, of, spread
from .waiting import resumable


class Package:
    """The names of everything declared, which are unique in the package."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.names = Names(["SOURCE_LINES", "CARDS", "BOOK", "rt"])
        self.headings: dict[Span, int] = {}  # numbers for the lines that give abilities for several events
        self.symbols: dict[Hashable, Global] = {}


class Module:
    def __init__(self, package: Package, name: str) -> None:
        self.package = package
        self.survey = package.survey
        self.game = package.survey.game
        self.name = name
        self.definitions: list[Definition] = []
        self.name_bundle: Callable[[ir.Use], Term]  # names a bundle that is handed out, and sees that it is written
        self.owner = Owner("the rules")
        self.card: Card | None = None  # that is being written

    def fresh(self, wanted: str) -> Global:
        # Local names start with "the_", so these must not.
        return Global(self.package.names.fresh(f"card_{wanted}" if wanted.startswith("the_") else wanted))

    def declare(self, key: Hashable, wanted: str) -> Global:
        name = self.package.symbols[key] = self.fresh(wanted)
        return name

    def has(self, key: Hashable) -> bool:
        return key in self.package.symbols

    def use(self, key: Hashable) -> Term:
        return self.package.symbols[key]

    def constant(self, value: Cost) -> Term:
        """A name for a value that is slow to make."""
        if not self.has(term := of(value)):
            self.define(self.declare(term, slug(f"cost {value.words}", "").upper()), term)
        return self.use(term)

    def define(self, name: Term, value: Term | Procedure, *, is_root: bool = False) -> None:
        self.definitions.append(Definition(name.detail, value, self.owner, self.card, is_root))


class Body(ABC):
    """The body of one function. `names` has the term for each variable that is in scope."""

    def __init__(self, module: Module, name: Term | None, span: Span | None = None) -> None:
        self.module = module
        self.survey = module.survey
        self.name = name
        self.span = self.first_span = span
        self.parameters: list[Term] = [g]
        self.variables: list[Term] = []
        self.names: dict[ir.Variable, Term] = {}
        self.cells: dict[ir.Expr, Term] = {}  # where the names that a lasting effect changes are kept
        self.things: list[Term] = []  # the cards in hand, so to speak: a choice must not merge them with twins
        self.present: set[ir.Variable] = set()  # variables that surely hold a thing of their type
        self.is_rules = module.name == "game"
        self.is_logged = False  # it is a verb with a line of its own in the log
        self.named_by_move: list[ir.Variable] | None = (
            None  # in a move's effect, the gaps that its line in the log shows
        )
        self.yields_to_immediates = False  # between its lines, the triggers that need no stack happen
        self.is_hot = False  # it lists moves or is a check, and so runs at most decisions
        self.faces: dict[Term, Term] = {}  # for some cards, a name that holds the face
        self.worked_out: dict[ir.Expr, Term] = {}  # the parts of an expression that the operations before it have found
        self.scanned: dict[Term, Type] = {}  # in the rules, the names that run over the cards now in a zone
        self.depth = 0  # of loops
        self.deferred: Term | None = None  # under "together", the variable that collects the verbs
        self.tells: dict[ir.Statement, Term] = {}  # the parts that a verb is judged by, and the name that sums them up
        self.is_whole = False  # under "all or nothing"
        self.operations: list[Operation] = []
        self._local = Names(["g", "step"])

    @abstractmethod
    def value(self, expr: ir.Expr) -> Term:
        """An expression's term. It only reads the game: whatever it picks has been picked before."""

    @abstractmethod
    def test(self, expr: ir.Expr) -> Term:
        """As `value`, for where any value that is true or false will do."""

    def local(self, wanted: str | ir.Variable) -> Term:
        """A new name. A designer's names are prefixed, so that they cannot clash with Python's or ours."""
        if isinstance(wanted, str):
            return Name(self._local.fresh(wanted))
        is_ours = wanted.role in ("self", "you", "event") or wanted.name == "it"
        self.names[wanted] = Name(self._local.fresh(wanted.name if is_ours else f"the_{slug(wanted.name, 'value')}"))
        return self.names[wanted]

    def takes(self, *wanted: str | ir.Variable) -> None:
        self.parameters += [self.local(one) for one in wanted]

    def variable(self, wanted: str | ir.Variable) -> Term:
        """As `local`, for a name that outlasts a wait."""
        if isinstance(wanted, ir.Variable) and self.names.get(wanted) in self.variables:
            return self.names[wanted]
        self.variables.append(self.local(wanted))
        return self.variables[-1]

    def hold(self, variable: ir.Variable) -> None:
        if variable.type.kind == "thing" and variable.type.names != {PLAYER}:
            self.things.append(spread(self.names[variable]) if variable.type.many else self.names[variable])

    @contextmanager
    def binding(self, terms: Mapping[ir.Variable, Term]) -> Iterator[None]:
        """For reading the expressions of a verb in the place where it is used."""
        outer = self.names, self.present
        self.names, self.present = {**self.names, **terms}, self.present - set(terms)
        yield
        self.names, self.present = outer

    def assign(self, target: Term, value: object, sign: str = "=", *, if_used: bool = False) -> None:
        only_for = target if if_used else None
        self.operations.append(operations.Assign(target, of(value), sign, span=self.span, only_for=only_for))

    def let(self, wanted: str | ir.Variable, value: object, *, if_used: bool = False) -> Term:
        self.assign(variable := self.variable(wanted), value, if_used=if_used)
        return variable

    def run(self, call: Term, *, may_wait: bool = False) -> None:
        self.operations.append((operations.Wait if may_wait else operations.Run)(call, span=self.span))

    def ask(self, call: Term) -> Term:
        self.run(call, may_wait=True)
        return g.answer

    def give(self, result: object) -> None:
        self.operations.append(operations.Return(of(result), span=self.span))

    def leave_loop(self) -> None:
        self.operations.append(operations.Break(span=self.span))

    @contextmanager
    def inside(self, inner: list[Operation]) -> Iterator[None]:
        outer, things = self.operations, list(self.things)
        self.operations = inner
        yield
        self.operations, self.things = outer, things

    @contextmanager
    def branch(self, test: Term) -> Iterator[operations.Branch]:
        branch = operations.Branch(as_test(test), span=self.span)
        with self.inside(branch.then):
            yield branch
        self.operations.append(branch)

    @contextmanager
    def loop(self, variable: Term | None = None, over: Term = TRUE, *, counted: bool = False) -> Iterator[None]:
        loop = operations.Loop(over, variable, self.variable("rest") if variable else None, span=self.span)
        self.operations.append(loop)
        with self.inside(loop.body):
            if self.depth and counted:
                self.run(g.tick())  # one loop is as long as its cards, but loops in loops have no such bound
            self.depth += counted
            yield
            self.depth -= counted

    def finish(self, summary: str | None = None, *, is_root: bool = False) -> Term:
        assert self.name is not None
        span = self.first_span
        summary = f"{summary} ({span.source.name}, line {span.line})" if summary and span else summary
        parameters, body = resumable(self.name, self.parameters, self.variables, without_dead_code(self.operations))
        self.module.define(self.name, Procedure(parameters, body, summary, span), is_root=is_root)
        return self.name

    def giving(self, result: object, summary: str | None = None) -> Term:
        self.give(result)
        return self.finish(summary)
