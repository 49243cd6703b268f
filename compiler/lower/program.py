"""A whole program as modules of definitions."""

from __future__ import annotations

import keyword
from collections import Counter
from collections.abc import Iterator

from ..analysis.survey import Survey
from ..ir.declarations import CardSet, Program
from . import declarations, scenarios
from .abilities import Bundles
from .builder import Module, Package
from .cards import write_card
from .game import write_game
from .names import Names, slug
from .operations import LoweredModule
from .rulebook import write_rulebook
from .terms import imported

# Python needs some 100 KB a card to compile a module, so a larger set is split.
CARDS_IN_A_MODULE = 500
_OUR_MODULES = ("game", "rulebook", "rules", "runtime", "scenarios", "sources")
# Windows keeps these file names for devices.
_DEVICES = ("con", "prn", "aux", "nul", *(f"{port}{number}" for port in ("com", "lpt") for number in range(1, 10)))


class Lowering:
    def __init__(self, program: Program, *, with_scenarios: bool = False) -> None:
        self.program = program
        self.with_scenarios = with_scenarios
        self.package = Package(Survey(program, scenarios.scenario_nodes(program) if with_scenarios else ()))
        self._names = Names([*_OUR_MODULES, *_DEVICES, *keyword.kwlist])

    def modules(self) -> Iterator[LoweredModule]:
        """Each comes after those that it needs. They are made one by one, so that few are held at once."""
        game = self.program.game
        write_game(module := Module(self.package, "game"), game)
        yield LoweredModule(module.name, f"The rules of {game.title}.", game, module.definitions)
        for card_set in self.program.sets:
            for module in self._modules_of(card_set):
                about = f"{card_set.name}, a set for {game.title}."
                yield LoweredModule(module.name, about, card_set, module.definitions)
        write_rulebook(module := Module(self.package, "rulebook"), self.program)
        yield LoweredModule(
            module.name, f"All that the runtime needs to know of {game.title}.", None, module.definitions
        )
        if self.with_scenarios:
            module = Module(self.package, "scenarios")
            for scenario in (scenario for card_set in self.program.sets for scenario in card_set.scenarios):
                scenarios.write_scenario(module, scenario)
            yield LoweredModule(module.name, "Scenarios.", None, module.definitions)

    def _modules_of(self, card_set: CardSet) -> Iterator[Module]:
        name, faces = slug(card_set.name, "set"), []
        bundles = Bundles(Module(self.package, self._names.fresh(name)))
        declarations.write(bundles.module, card_set.declared, bundles)
        for at, card in enumerate(card_set.declared.cards):
            if at and not at % CARDS_IN_A_MODULE:
                yield bundles.module
                bundles = Bundles(Module(self.package, self._names.fresh(name)))
            faces.append(write_card(bundles, card))
        decks = []
        for deck in card_set.decks:
            counts: Counter[str] = Counter()
            for card, count, _ in deck.entries:
                counts[card.key] += count
            decks.append(imported.Deck(deck.name, +counts, deck.modes, is_shared=deck.is_shared))
        module = bundles.module
        made = imported.CardSet(card_set.name, faces, decks)
        module.define(module.declare(card_set, f"SET_{name.upper()}"), made, is_root=True)
        yield module
