"""Writes the cookbook from the wishes, whose first lines say which cards to show.

python tests/wishes/cookbook.py > docs/guide/cookbook.md
"""

import re
from pathlib import Path

from cardlang import project
from cardlang.compiler.text.prose import Prose

SECTIONS = (
    *("Spells", "Triggers", "Standing facts", "Actions and costs", "Choices", "Counters", "Decks and piles", "Combat"),
    *("Replacements", "Effects that last", "Outside play", "Hidden cards", "Copies and changes", "Changing the rules"),
)
OPENING = """# Cookbook

Each recipe shows a card's abilities and the rules text that is generated from them. Its title links to the whole
card, with the scenarios that test it. The [cheat sheet](../reference/cheat_sheet.md) has every construct on one page.
"""
ADDITION = """## Adding to a game

**[{title}](../../tests/additions/champions_cards.cards)** (the `duel` starter)

Put this file in the folder that `cardlang new` made from the starter.

```text
{rules}```

A sentence uses the verb whose gap fits its card. For a spell that can hit either a unit or a champion, the game needs
one verb for both: add `or champion` to the gap of the starter's own `deal`, and remove the counters there under
`if victim is a champion:`.
"""
RECIPE = re.compile(r"# Recipe under (.+?): (.+)\. Shows: (.+)")


def shown(card):
    """The card's source, less the fields that the recipe is not about."""
    source = card.span.source.lines
    end = next(at for at in range(card.span.line, len(source)) if not source[at].startswith(" "))
    dull = re.compile(r"  (cost: 0|(skill|ap|db|atk|hth|id): .*)$" if card.bundle.abilities else "$^")
    return "\n".join(line for line in source[card.span.line - 1 : end] if not dull.match(line))


def recipes():
    folder = Path(__file__).parent
    for build in project.check_paths([str(folder)]).sound().builds:
        for card_set in build.program.sets:
            if card_set.span.source in build.given:
                source = card_set.span.source
                section, title, names = RECIPE.fullmatch(source.lines[0]).groups()
                by_name = {card.short_name: card for card in card_set.declared.cards}
                cards = [by_name[name] for name in names.split("; ")]
                text = "\n>\n".join(f"> {line}" for card in cards for line in Prose().card(card))
                code = "\n\n".join(map(shown, cards))
                heading = f"**[{title}](../../tests/wishes/{source.name})** ({build.program.game.title})"
                yield SECTIONS.index(section), source.name, f"{heading}\n\n```text\n{code}\n```\n\n{text}\n"


def page():
    found, parts = sorted(recipes()), [OPENING]
    for at, section in enumerate(SECTIONS):
        parts += [f"## {section}\n", *(text for under, _, text in found if under == at)]
    heading, _, rules = (Path(__file__).parents[1] / "additions/champions.cards").read_text("utf-8").partition("\n")
    return "\n".join([*parts, ADDITION.format(title=heading.removeprefix("# Recipe: "), rules=rules)])


if __name__ == "__main__":
    print(page(), end="")
