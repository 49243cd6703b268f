"""Comments that switch warnings off: `# lint: ignore NAME, NAME`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from ..dsl.diagnostics import Diagnostic
from ..dsl.layout import margin_of, width_of
from ..dsl.source import Source, Span
from ..pages import why_not_a_warning

_BEFORE_A_COMMENT = re.compile(r'(?:[^#"“]|"(?:[^"\\]|\\.)*"|“[^”]*”)*')
_DIRECTIVE = re.compile(
    r"#\s*lint(?P<colon>\s*:|(?=\s+ignore\b))\s*(?P<ignore>ignore\b)?(?P<names>[^#]*)", re.IGNORECASE
)
_NAME = re.compile(r"[^\s,]+")
_HOW = "write: # lint: ignore NAME, NAME"


def by_comments(diagnostics: Iterable[Diagnostic], sources: Sequence[Source]) -> list[Diagnostic]:
    """Keeps the errors, and the warnings about these files that are not switched off. Adds the comments' mistakes."""
    found = list(diagnostics)
    ignored = {source: _ignored_by_line(source, found) for source in sources}

    def is_kept(warning: Diagnostic) -> bool:
        lines = ignored.get(warning.span.source)
        return lines is not None and not any(warning.code in lines.get(line, ()) for line in (0, warning.line))

    return [diagnostic for diagnostic in found if diagnostic.severity == "error" or is_kept(diagnostic)]


def _ignored_by_line(source: Source, mistakes: list[Diagnostic]) -> dict[int, frozenset[str]]:
    """Line 0 stands for the whole file."""
    ignored: dict[int, frozenset[str]] = {}
    if not _DIRECTIVE.search(source.text):
        return ignored
    around: list[tuple[int, frozenset[str]]] = [(-1, frozenset())]  # the headings above, with their indentation
    waiting: list[tuple[str, Span]] = []
    is_in_header = True
    for number, text in enumerate(source.lines, start=1):
        waiting += _names(source, number, mistakes)
        content = text.lstrip()
        if not content or content.startswith("#"):
            continue
        names, waiting = frozenset(name for name, _ in waiting), []
        if is_in_header:
            ignored[0] = ignored.get(0, frozenset()) | names
            is_in_header = content.casefold().startswith("cardlang")
        width = width_of(margin_of(text))
        while around[-1][0] >= width:
            around.pop()
        ignored[number] = around[-1][1] | names
        around.append((width, ignored[number]))
    hint = "put it on the line that it is about, or on the line above"
    mistakes += [_bad("no line follows this comment", span, hint) for _, span in waiting[:1]]
    return ignored


def _names(source: Source, number: int, mistakes: list[Diagnostic]) -> Iterator[tuple[str, Span]]:
    text = source.lines[number - 1]
    code = _BEFORE_A_COMMENT.match(text) if _DIRECTIVE.search(text) else None
    if code is None or not text.startswith("#", code.end()):
        return
    for directive in _DIRECTIVE.finditer(text, code.end()):
        names = list(_NAME.finditer(text, *directive.span("names")))
        if not (directive["colon"] and directive["ignore"] and names):
            whole = Span(source, number, directive.start() + 1, directive.start() + len(directive[0].rstrip()) + 1)
            fault = "does not say which warnings to ignore" if directive["colon"] else 'needs a colon after "lint"'
            mistakes.append(_bad(f"this comment {fault}", whole, _HOW))
            continue
        for at, name in enumerate(names):
            span = Span(source, number, name.start() + 1, name.end() + 1)
            written = name[0].strip('".“”')
            if refusal := why_not_a_warning(written):
                if at and "," not in text[names[at - 1].end() : name.start()]:
                    mistakes.append(_bad(refusal[0], span, 'a reason starts with another "#"'))
                    break
                mistakes.append(_bad(refusal[0], span, refusal[1]))
                continue
            yield written.casefold(), span


def _bad(message: str, span: Span, hint: str) -> Diagnostic:
    return Diagnostic("bad-ignore", message, span, hint, "warning")
