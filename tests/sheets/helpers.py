"""Imports and exports sheets in this process, and compares the cards that come back."""

import csv
import io
from pathlib import Path
from types import SimpleNamespace

from helpers import cardlang

from cardlang import files, project
from cardlang.compiler import ir
from cardlang.compiler.check.declarations.rules_texts import is_override
from cardlang.compiler.phrases.line_shapes import field_name
from cardlang.compiler.text.prose import Prose
from cardlang.dsl.formatter import meaning
from cardlang.runtime.model.costs import in_words
from cardlang.sheets.exporter import sheet_bytes

# Checking a shipped game takes most of a test's time, so most tests use this one.
TINY = Path(__file__).parent / "tiny"
HEADER = 'set "Cards" for tiny\n\n'


def as_csv(*rows, separator=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(rows)
    return stream.getvalue()


def imported(folder, data, *options, game=TINY, name="cards.csv"):
    """Runs the command. `text` is the file that it wrote, if any."""
    sheet, output = folder / name, folder / "out.cards"
    sheet.write_bytes(data if isinstance(data, bytes) else data.encode())
    output.unlink(missing_ok=True)
    result = cardlang("import", sheet, "--game", game, "-o", output, *options)
    text = output.read_text("utf-8") if output.exists() else None
    return SimpleNamespace(status=result.exit_code, said=result.stderr, text=text, path=output)


def checked(*paths):
    return project.check_sources(files.gather([str(path) for path in paths]), with_warnings=False)


def given_cards(build):
    return [card for one in build.program.sets for card in one.declared.cards if card.span.source in build.given]


def exported(build, kind, cards=None):
    """The sheet, and what was said of it."""
    said = []
    return sheet_bytes(build, cards or given_cards(build), kind, said.append), said


def essence(card):
    fields = {key: in_words(value) for key, value in card.fields.items() if not isinstance(value, ir.Description)}
    abilities = [line for line in card.lines if field_name(line) not in card.fields and not is_override(line)]
    texts = Prose().card(card), Prose().generated(card)
    return card.name, card.type.name, card.is_token, fields, texts, meaning(abilities)
