"""A face's template: Jinja2 that writes Typst. Whatever `{{ }}` gives reaches Typst as data, never as markup."""

from __future__ import annotations

import json
import re
import secrets
import traceback
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import jinja2.runtime
from jinja2 import nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from .. import files
from ..dsl.diagnostics import did_you_mean
from ..errors import CardError, PathError

FOLDER = Path(__file__).parent / "templates"
DEFAULT = FOLDER / "face.typ.jinja"
_VALUES = "the values"  # no template can write this name
_LINE_MARK = re.compile("\0(\\d+)\0")
# Typst has no switch to keep it off the network. Only these words, and the functions that each face hides, can fetch.
_FETCHES = re.compile(r"(?<![A-Za-z])(import|include)(?![A-Za-z])")
_OTHER_FILES = (nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends)
_MAKE_MARKUP = (nodes.Macro, nodes.CallBlock, nodes.AssignBlock, nodes.FilterBlock)


class Rendered(NamedTuple):
    text: str
    origins: list[int]  # the template's line for each line of the text


class Values:
    """The data of a document. In its source, each value is a call such as `v1f0c9a(3)`."""

    def __init__(self) -> None:
        self.function = f"v{secrets.token_hex(4)}"  # no card's text can be made to look like it
        self._positions: dict[str, int] = {}

    def call_for(self, value: object) -> str:
        if isinstance(value, jinja2.Undefined):
            str(value)  # raises, with the missing name
        data = json.dumps(value, default=_as_data, allow_nan=False)
        return f"{self.function}({self._positions.setdefault(data, len(self._positions))})"

    def as_json(self) -> str:
        return f"[{','.join(self._positions)}]"


def _as_data(value: Any) -> Any:
    if isinstance(value, jinja2.Undefined):
        str(value)
    if hasattr(value, "__next__"):  # what filters such as map give
        return list(value)
    raise TypeError("this is not a text, a number or a list, so it cannot be printed")


class _Missing(jinja2.StrictUndefined):
    @property
    def _undefined_message(self) -> str:
        if self._undefined_hint or not isinstance(self._undefined_obj, dict):
            return super()._undefined_message
        name, known = str(self._undefined_name), [str(key) for key in self._undefined_obj]
        return f'there is no "{name}" here; ' + (did_you_mean(name, known) or f"there are: {', '.join(known)}")


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["**"])

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        return float(left) ** float(right)  # a whole number's power can take hours


@jinja2.pass_context  # without it, constants would be finalized early, and then again
def _as_call(context: jinja2.runtime.Context, value: object) -> str:
    values: Values = context[_VALUES]
    return values.call_for(value)


@lru_cache(maxsize=4)
def _compiled(path: Path, text: str) -> jinja2.Template:
    sandbox = _Sandbox(undefined=_Missing, finalize=_as_call, trim_blocks=True, lstrip_blocks=True)
    try:
        return sandbox.from_string(_checked(path, sandbox.parse(text)))
    except jinja2.TemplateSyntaxError as error:
        raise fault_in(path, error.lineno, str(error.message), None) from None
    except (RecursionError, SyntaxError, ValueError):
        raise fault_in(path, None, "this is nested too deeply, or holds too long a number", None) from None


def _checked(path: Path, tree: nodes.Template) -> nodes.Template:
    for node in tree.find_all(_OTHER_FILES):
        raise fault_in(path, node.lineno, "a template is one file, and cannot bring in another", None)
    for block in tree.find_all(_MAKE_MARKUP):
        message = "this block would turn markup into text; use Typst's #let to name a part"
        raise fault_in(path, block.lineno, message, None)
    for data in tree.find_all(nodes.TemplateData):
        lines = data.data.replace("\0", "").split("\n")
        data.data = "\n".join(f"\0{data.lineno + at}\0{line}" for at, line in enumerate(lines))
    return tree


class Template:
    def __init__(self, path: Path, values: Values) -> None:
        self.path, self._values = path, values
        source = files.read(path)
        if source.unreadable:
            raise self.fault(source.unreadable.line, source.unreadable.message)
        self._template = _compiled(path, source.text)

    def render(self, names: Mapping[str, Mapping[str, Any] | Callable[..., Any]], card_name: str) -> Rendered:
        try:
            marked = self._template.render({**names, _VALUES: self._values})
        except (CardError, MemoryError):
            raise
        except Exception as error:  # a template's expressions can fail as any Python can
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
            raise self.fault(frames[-1].lineno if frames else None, str(error) or repr(error), card_name) from None
        origins = [1]
        for line in marked.split("\n"):
            origins.append(int(marks[-1]) if (marks := _LINE_MARK.findall(line)) else origins[-1])
        text = _LINE_MARK.sub("", marked)
        if word := _FETCHES.search(text):
            message = f'a template cannot hold the word "{word[0]}", with which Typst would fetch packages'
            raise self.fault(origins[1 + text.count("\n", 0, word.start())], message)
        return Rendered(text, origins[1:])

    def fault(self, line: int | None, message: str, card_name: str | None = None) -> PathError:
        return fault_in(self.path, line, message, card_name)


def fault_in(path: Path, line: int | None, message: str, card_name: str | None) -> PathError:
    place = f"{path}:{line}" if line else str(path)
    return PathError(place + (f', drawing "{card_name}"' if card_name else ""), message)
