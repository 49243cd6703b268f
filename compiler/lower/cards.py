"""A card as its face: its fields, its text and its abilities."""

from __future__ import annotations

from cardlang.runtime.for_compiler import TERMS

from .. import english, ir
from ..analysis.card_features import features_of
from ..analysis.survey import printed_keyword
from ..ir.declarations import Card
from ..text.prose import Prose
from . import descriptions
from .abilities import Bundles
from .names import slug
from .operations import Owner
from .terms import CARD, EMPTY, Group, Term, all_of, imported, of, pair, spread
from .values import Function

BLANK = "blank fields"


def write_card(bundles: Bundles, card: Card) -> Term:
    module, bundle = bundles.module, card.bundle
    assert bundle is not None
    bundles.stem, bundles.prose = slug(card.short_name, "card"), Prose()
    module.owner, module.card = Owner(card.name, is_card=True), card
    text, innate = bundles.prose.card(card), card.innate
    held, keywords = [(module.use(one), EMPTY) for one in innate], []
    for ability in bundle.abilities:
        if (keyword := printed_keyword(ability, bundle)) and isinstance(ability, ir.Grant):
            held.append(
                (module.use(keyword.bundle), of(list(map(Function(module, None).value, ability.use.arguments))))
            )
            keywords.append(keyword.property.key)
        else:
            held.append((imported.Bundle([bundles.ability(ability, bundle)]), EMPTY))
    if card.has_x:
        held.append((imported.Bundle([imported.Term(hook=TERMS, own=True, kind="extra cost")]), EMPTY))
    labels = {
        module.use(one).abilities[at]: bundles.prose.innate(card, one, ability)
        for one in innate
        for at, ability in enumerate(one.abilities)
    }
    specs = card.type.all_fields
    printed = {key: spec.default for key, spec in specs.items() if spec.default is not None} | card.fields
    fields = [pair(specs[key].property.key, _field(bundles, card, key, value)) for key, value in printed.items()]
    face = imported.Face(
        card.name,
        short_name=card.short_name if card.short_name != card.name else None,
        key=card.key if card.key != card.name else None,
        sorted_as=f"{card.family} {card.place_in_family:03} {card.key}" if card.family else None,
        type=card.type.key,
        fields=Group("{}", (spread(module.use(BLANK), "**"), *fields)),
        text=text or None,
        labels=labels or None,
        token=card.is_token,
        unfinished=bool(card.not_yet),
        minds_order=module.survey.minds_order(card),
        keywords=keywords or None,
        bundles=held or None,
        features=features_of(card, module.game.declared.lists) or None,
    )
    bundles.flush()
    module.define(name := module.declare(card, f"CARD_{bundles.stem.upper()}"), face)
    module.card = None
    return name


def _field(bundles: Bundles, card: Card, key: str, value: object) -> object:
    if not isinstance(value, ir.Description):
        return value
    assert card.bundle is not None
    f = bundles.function(slug(key, "field"), card.bundle, None, "card")
    fits = all_of(*descriptions.tests(f, value, CARD, in_play=True))
    return f.giving(fits, f"{card.name}: {english.with_article(bundles.prose.described(value))}")
