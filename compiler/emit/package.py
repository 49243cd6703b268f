"""A whole program as the modules of one package."""

from __future__ import annotations

import keyword
from dataclasses import dataclass

from cardlang.runtime.for_compiler import fingerprint

from ..analysis.survey import Survey
from ..ir.declarations import CardSet, Program
from . import rulebook, scenarios, vocabulary
from .bundles import Bundles, listing
from .modules import Module, Names, Package, literal, render, slug

FORMAT_VERSION = 1
_OUR_MODULES = ("game", "rulebook", "rules", "runtime", "scenarios", "sources")
# Windows keeps these file names for devices.
_DEVICES = ("con", "prn", "aux", "nul", *(f"{port}{number}" for port in ("com", "lpt") for number in range(1, 10)))


@dataclass(frozen=True)
class Output:
    """`modules` maps names to Python text, each after those that it imports."""

    modules: dict[str, str]
    package: Package


def emit(program: Program, *, with_scenarios: bool = False) -> Output:
    game = program.game
    package = Package(Survey(program, scenarios.scenario_nodes(program) if with_scenarios else ()))
    modules = [Module(package, "game", f"The rules of {game.title}.")]
    rulebook.write_game(modules[0], game)
    names = Names([*_OUR_MODULES, *_DEVICES, *keyword.kwlist])
    sets = []
    for card_set in program.sets:
        modules.append(
            Module(package, names.fresh(slug(card_set.name, "set")), f"{card_set.name}, a set for {game.title}.")
        )
        sets.append((modules[-1].name, _write_set(modules[-1], card_set)))
    modules.append(Module(package, "rulebook", f"All that the runtime needs to know of {game.title}."))
    rulebook.write_rulebook(modules[-1], program)
    if with_scenarios:
        modules.append(Module(package, "scenarios", "Scenarios."))
        for scenario in (scenario for card_set in program.sets for scenario in card_set.scenarios):
            scenarios.write_scenario(modules[-1], scenario)
    texts = {module.name: module.text() for module in modules}
    texts["sources"] = render(
        "sources", fingerprint=fingerprint(source.text for source in program.sources), sources=program.sources
    )
    texts["__init__"] = render("package", about=f"{game.title}, compiled.", sets=sets, version=FORMAT_VERSION)
    return Output(texts, package)


def _write_set(module: Module, card_set: CardSet) -> str:
    bundles = Bundles(module)
    vocabulary.declare_all(module, card_set.declared, bundles)
    vocabulary.write_all(module, card_set.declared, bundles)
    faces = [bundles.card(card, module.use(rulebook.BLANK)) for card in card_set.declared.cards]
    decks = []
    for deck in card_set.decks:
        counts: dict[str, int] = {}
        for card, count, _ in deck.entries:
            counts[card.key] = counts.get(card.key, 0) + count
        decks.append(
            f"Deck({literal(deck.name)}, {literal({key: n for key, n in counts.items() if n})}, {literal(deck.modes)})"
        )
    name = module.declare(card_set, f"SET_{module.name.upper()}")
    module.assign(name, "CardSet", [literal(card_set.name), listing(faces), listing(decks)])
    return name
