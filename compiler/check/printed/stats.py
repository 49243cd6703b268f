"""Bonuses and changes as cards print them: "+1/+1", "costs 1 less", "double its power"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ... import english, ir
from ...analysis.mentions import is_a_card
from ...ir.declarations import CardType, Property, Verb
from ...ir.types import A_PLAYER, NUMBER, PLACE, PLAYER, TRUTH, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from .. import typed
from ..effects import actions, facts, gifts
from ..effects.compounds import several
from ..effects.gifts import Change, Gift
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, literal, operation
from ..values import expressions, places, tallies
from .amounts import price_of, stat_of


def slashed_stats(kind: CardType, count: int) -> list[Property] | None:
    """The stats that so many numbers with slashes between them stand for, in the order that the type declares."""
    numbers = [spec for spec in kind.all_fields.values() if spec.property.type == NUMBER and not spec.property.is_cost]
    strengths = [spec for spec in numbers if spec.more_is_better] or [s for s in numbers if s.property.key != "cost"]
    for specs in (strengths, [spec for spec in strengths if not spec.optional]):
        if len(specs) == count:
            return [spec.property for spec in specs]
    return None


def _slashed(node: Node, scope: Scope, subject: ir.Expr, count: int) -> list[Property]:
    kinds = (kind for key, kind in scope.words.game.types.items() if key in subject.type.names)
    found = {tuple(stats) for kind in kinds if (stats := slashed_stats(kind, count))}
    if len(found) != 1:
        hint = 'name each stat, as in "+1 this and +1 that"'
        raise node.refuse("wrong-type", f"{subject.type.one} has no {count} numbers that this could mean", hint=hint)
    return list(found.pop())


@meaning
def signed_amount(node: Node, scope: Scope) -> ir.Expr:
    sign = node["sign"]
    amount: ir.Expr = node["amount"]
    return amount if sign > 0 else expressions.minus(amount)


@meaning
def slashed_bonus(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    amounts = list(node.each("part"))
    pairs = zip(_slashed(node, scope, subject, len(amounts)) if amounts[1:] else (), amounts, strict=False)
    changes = [(stat, amount) for stat, amount in pairs if getattr(amount, "value", 1) != 0]
    if not changes:
        raise Mismatch
    return [Change(stat, tallies.multiplied(node, amount), False) for stat, amount in changes]


@meaning
def slashed_base(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    named = [stat.maximum or stat for stat in (node["first"], node["second"]) if stat]
    numbers = node["stats"]
    stats = named or _slashed(node, scope, subject, len(numbers))
    if len(stats) != len(numbers):
        raise Mismatch
    return [
        Change(gifts.bonus_stat(node, stat, subject), literal(n), True) for stat, n in zip(stats, numbers, strict=True)
    ]


@meaning
def bonus_equal_to(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    stat = node.read("stat", scope, subject)
    if stat.is_maximum and node.span.text[0] != "+" and "max" not in node.span.text.casefold():
        raise Mismatch
    return [Change(stat, node["amount"], False)]


@meaning
def further_loss(node: Node, scope: Scope) -> list[Gift]:
    found: list[Gift] = node["losses"]
    return found


@meaning
def unsigned_gifts(node: Node, scope: Scope, subject: ir.Expr, is_standing: bool = False) -> list[Gift]:
    """ "2 power and 1 health". In an effect, a stat that is stored is left as it is named."""
    written = [(one["stat"], one["amount"]) for one in node.each("gift", scope.reading())]
    found: list[Gift] = []
    for stat, amount in written:
        if not is_a_card(subject):
            raise Mismatch
        stat = gifts.bonus_stat(node, stat, subject) if is_standing or stat.storage not in ("mark", "pool") else stat
        signed = amount if node.phrase.value > 0 else expressions.minus(amount)
        found.append(Change(stat, tallies.multiplied(node, signed), False))
    return found


@meaning
def gains_so_much(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    (stat, amount, *_), *others = changes = node.read("gifts", scope, subject)
    is_more = node.matcher.keys[node.start].startswith("gain")
    if not others and (stat.storage == "mark" or (stat.storage == "pool" and not is_more)):
        if getattr(node["until"], "value", True):
            raise Mismatch
        target = stat_of(node, stat, subject)
        return ir.Assign(node.span, target, "+=" if is_more else "-=", amount if is_more else expressions.minus(amount))
    if not others and stat.storage == "pool":
        hint = f'to raise its maximum, write "gets +1 {stat.words}"'
        raise node.refuse("ambiguous", f"this may mean its {stat.words} now, or the most that it can have", hint=hint)
    changes = [one._replace(stat=gifts.bonus_stat(node, one.stat, subject)) for one in changes]
    return gifts.as_statement(node, scope, subject, changes)


@meaning
def takes_its_stats(node: Node, scope: Scope) -> ir.Statement:
    """ "gain its power and health" """
    read, other, this = node["stat"], node["other"], scope.names.get("self")
    if this is None or scope.actor or not isinstance(read, ir.Read) or not is_a_card(read.subject):
        raise Mismatch
    reads = [read, *([stat_of(node, other, read.subject)] if other else [])]
    changes = [
        Change(gifts.bonus_stat(node, one.property, this), one, False) for one in reads if isinstance(one, ir.Read)
    ]
    return gifts.as_statement(node, scope, this, changes)


@meaning
def is_no_longer(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    status, wanted = node["status"]
    if status.storage != "mark":
        raise Mismatch
    target = stat_of(node, status, subject)
    return ir.Assign(node.span, target, "=", literal(not wanted))


@meaning
def give(node: Node, scope: Scope) -> ir.Statement:
    subject = node["subject"]
    return gifts.gets(node, scope.having_met(subject, is_the_subject=True), subject)


@meaning
def gain_for_itself(node: Node, scope: Scope) -> ir.Statement:
    """With nobody named, a card gives itself what it can have, and its player the rest."""
    this = scope.names.get("self")
    either = ir.Variable(Type("thing", A_PLAYER.names | (this.type.names if this else frozenset())), "it")
    found: Sequence[Gift] = node.read("gifts", scope, either)
    stats = [gift.stat for gift in found if isinstance(gift, Change)]
    is_its_own = this and not scope.actor and scope.stays_in_play and all(s.holders & this.type.names for s in stats)
    if not is_its_own and (len(stats) < len(found) or not all(PLAYER in stat.holders for stat in stats)):
        raise node.refuse("incomplete", "say which card gets this")
    return gifts.as_statement(node, scope, this if this and is_its_own else scope.actor or scope.doer, found)


def _verb_that_changes(stat: Property, operator: str, scope: Scope) -> Verb | None:
    """The game's own way to gain or lose a total, which its cards may listen for."""
    verbs = dict.fromkeys(verb for _, form, verb in scope.words.forms("verbs") if form.parts[0] != "pay")
    found = [verb for verb in verbs if not verb.for_rules_only and _is_a_plain_change(verb, stat, operator)]
    return found[0] if len(found) == 1 else None


def _is_a_plain_change(verb: Verb, stat: Property, operator: str) -> bool:
    change = verb.body[0] if len(verb.body) == len(verb.gaps) == 1 else None
    if not isinstance(change, ir.Assign) or not isinstance(change.target, ir.Read):
        return False
    expected = stat, verb.you.variable, operator, verb.gaps[0].variable
    return (change.target.property, change.target.subject, change.operator, change.value) == expected


def _total_changed(node: Node, scope: Scope, stat: Property, operator: str, amount: ir.Expr) -> ir.Statement:
    doer = scope.actor or scope.doer
    if PLAYER not in stat.holders or stat.storage not in ("mark", "pool") or stat.type != NUMBER:
        raise Mismatch
    if verb := _verb_that_changes(stat, operator, scope):
        return ir.Do(node.span, verb, verb.forms[0], scope.source, doer, (amount,))
    if (
        stat.storage == "pool"
        and stat.holders != {PLAYER}
        and scope.stays_in_play
        and not scope.actor
        and scope.subject is not scope.you
    ):
        raise node.refuse("unclear-reference", f"this card has {stat.words} too, so say whose is meant")
    return ir.Assign(node.span, typed.read(stat, doer), "+=" if operator == "+=" else "-=", amount)


@meaning
def set_a_base(node: Node, scope: Scope) -> ir.Statement:
    stat, subject = node["stat"], node["things"]
    amount = expect(node, node.read("amount", scope.having_met(subject, is_the_subject=False)), NUMBER)
    return gifts.as_statement(node, scope, subject, [Change(gifts.bonus_stat(node, stat, subject), amount, True)])


@meaning
def gain_two_totals(node: Node, scope: Scope) -> ir.Statement:
    gains = [(one["stat"], one["amount"]) for one in node.each("gain", scope.reading())]
    return several(node.span, *(_total_changed(node, scope, stat, "+=", amount) for stat, amount in gains))


@meaning
def is_without(node: Node, scope: Scope, subject: ir.Expr) -> list[ir.Ability]:
    return facts.as_abilities(node, subject, node["losses"])


@meaning
def gain_a_total(node: Node, scope: Scope) -> ir.Statement:
    stat, amount = node["stat"], node["amount"]
    return _total_changed(node, scope, stat, node.phrase.value, tallies.multiplied(node, amount))


@meaning
def plus_so_many(node: Node, scope: Scope) -> ir.Statement:
    """ "+2 Cards", "+1 Coin" """
    amount, noun = node["amount"], english.drop_s(node["noun"].casefold())
    amount = tallies.multiplied(node, amount)
    for _, form, verb in scope.words.forms("verbs"):
        if noun == "card" and form.parts[0] == "draw" and [gap.type for gap in verb.gaps] == [NUMBER]:
            return ir.Do(node.span, verb, form, scope.source, scope.actor or scope.doer, (amount,))
    stat = scope.words.properties.get(noun) or scope.words.properties.get(english.plural(noun))
    if stat is None:
        raise Mismatch
    return _total_changed(node, scope, stat, "+=", amount)


def in_hand(node: Node, scope: Scope, cards: ir.Expr) -> ir.Expr:
    """The cards whose price matters are those that can be played."""
    hand = scope.words.zones.get("hand")
    if not isinstance(cards, ir.Each) or hand is None:
        return cards
    described = cards.description
    if described.among or (described.place and not described.place_is_implied):
        return cards
    if described.side == "allied":
        raise Mismatch
    whose = {"friendly": "player", "enemy": "enemy", None: "anyone"}[described.side]
    place = ir.Place(PLACE, hand, whose, described.you if described.side else None)  # type: ignore[arg-type]
    return replace(cards, description=replace(described, side=None, place=place, place_is_implied=False))


@meaning
def cost_in_kinds(node: Node, scope: Scope) -> ir.Expr:
    return ir.Constant(NUMBER, node["cost"])


@meaning
def change_of_price(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    amount, is_more = node["amount"], node["sign"] == ">"
    node.read("aim")
    stat = gifts.bonus_stat(node, price_of(node, scope), subject)
    if getattr(getattr(amount, "value", None), "symbols", ()):
        return [gifts.change_in_kinds(node, stat, amount.value, is_more, node.span)]
    return [Change(stat, tallies.multiplied(node, amount if is_more else expressions.minus(amount)), False)]


@meaning
def price_of_nothing(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    node.read("aim")
    return [Change(gifts.bonus_stat(node, price_of(node, scope), subject), literal(0), True)]


@meaning
def gets_cheaper(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    if subject is scope.names.get("self"):
        raise Mismatch  # it has been paid for by now
    return gifts.as_statement(node, scope, in_hand(node, scope, subject), node.read("change", scope, subject))


def _is_a_players_pool(read: ir.Read) -> bool:
    return read.property.storage == "pool" and read.subject.type == A_PLAYER


def _is_stored(read: ir.Expr) -> bool:
    return not isinstance(read, ir.Read) or read.property.storage == "mark" or _is_a_players_pool(read)


def _stored(node: Node, scope: Scope, read: ir.Expr, operator: str, value: ir.Expr) -> ir.Statement:
    if getattr(node["until"], "value", True):
        raise Mismatch
    target = actions.changeable(node, scope, ir.bare(read), "stat")
    value = places.one_zone(node, value, for_a_card=isinstance(target, ir.EventValue))
    return ir.Assign(node.span, target, operator, expect(node, value, target.type.one))  # type: ignore[arg-type]


def _as_it_is(read: ir.Expr) -> ir.Expr:
    """A stat of a card that the sentence picks, without picking it again."""
    read = ir.bare(read)
    if isinstance(read, ir.Read) and isinstance(read.subject, ir.Each):
        return replace(read, type=read.type.one, subject=read.subject.description.it)
    if isinstance(read, ir.Read) and isinstance(read.subject, ir.Pick):
        return replace(read, subject=read.subject.result)
    return read


def _bonus(node: Node, scope: Scope, read: ir.Expr, step: ir.Expr) -> ir.Statement:
    assert isinstance(read, ir.Read)
    stat = gifts.bonus_stat(node, read.property, read.subject)
    return gifts.as_statement(node, scope, read.subject, [Change(stat, step, False)])


def _after(scope: Scope, read: ir.Expr) -> Scope:
    read = ir.bare(read)
    return scope.having_met(read.subject, is_the_subject=True) if isinstance(read, ir.Read) else scope


@meaning
def set_a_stat(node: Node, scope: Scope) -> ir.Statement:
    """It overrides the bonuses that the card has, and later ones add to it."""
    read = node["stat"]
    value = node.read("value", _after(scope, read))
    if _is_stored(read):
        return _stored(node, scope, read, "=", value)
    assert isinstance(read, ir.Read)
    stat = gifts.bonus_stat(node, read.property, read.subject)
    change = Change(stat, expect(node, value, NUMBER, "value"), sets_base=True, overrides=True)
    setting = gifts.as_statement(node, scope, read.subject, [change])
    if stat is read.property:
        return setting
    if read.subject.type.many and not isinstance(value, ir.Constant):
        raise Mismatch
    pool = read if isinstance(read.subject, ir.Each) else _as_it_is(read)
    refill = ir.Assign(node.span, pool, "=", change.amount)
    return several(node.span, setting, refill)


@meaning
def multiply(node: Node, scope: Scope) -> ir.Statement:
    read, factor = expect(node, node["stat"], NUMBER.several, "stat"), node["amount"] or literal(2)
    if _is_stored(read) and not read.type.many:
        return _stored(node, scope, read, "=", operation(NUMBER, "*", _as_it_is(read), factor))
    if node["amount"] or _is_stored(read) or (read.type.many and _as_it_is(read).type.many):
        raise Mismatch
    return _bonus(node, scope, read, _as_it_is(read))


@meaning
def raise_a_stat(node: Node, scope: Scope) -> ir.Statement:
    read = expect(node, node["stat"], NUMBER.several, "stat")
    amount, is_more = node.read("amount", _after(scope, read)), node.phrase.value > 0
    if _is_stored(read):
        return _stored(node, scope, read, "+=" if is_more else "-=", amount)
    return _bonus(node, scope, read, amount if is_more else expressions.minus(amount))


def _swapped(node: Node, scope: Scope, subject: ir.Expr, one: Property, other: Property) -> ir.Statement:
    one, other = (gifts.bonus_stat(node, stat, subject) for stat in (one, other))
    return gifts.as_statement(node, scope, subject, gifts.swapping(node, one, other))


@meaning
def swap_stats(node: Node, scope: Scope) -> ir.Statement:
    read, other = node["one"], node["other"]
    if not isinstance(read, ir.Read):
        raise Mismatch
    return _swapped(node, scope, read.subject, read.property, other)


@meaning
def swap_stats_of(node: Node, scope: Scope) -> ir.Statement:
    one, other = node["one"], node["other"]
    return _swapped(node, scope, node["things"], one, other)


@meaning
def stat_is_changed(node: Node, scope: Scope) -> list[ir.Ability]:
    """ "Your hand size is increased by 2" """
    holder = node["holder"]
    if isinstance(holder, ir.Pick):
        raise Mismatch
    stat, inside = gifts.bonus_stat(node, node["stat"], holder), scope.having_met(holder, is_the_subject=True)
    sign, amount = node["sign"], expect(node, node.read("amount", inside), NUMBER)
    found = ir.Modifier(node.span, holder, stat, amount if sign > 0 else operation(NUMBER, "negative", amount))
    return [facts.on_condition(found, test, scope) if (test := node["test"]) else found]


@meaning
def stat_is(node: Node, scope: Scope) -> list[ir.Ability]:
    """ "This card's power is equal to ..." """
    read, other = node["stat"], node["other"]
    if not isinstance(read, ir.Read) or read.type == TRUTH or isinstance(read.subject, ir.Pick):
        raise Mismatch
    amount = node.read("amount", scope.having_met(read.subject, is_the_subject=True))
    stats = [gifts.bonus_stat(node, stat, read.subject) for stat in (read.property, other) if stat]
    return [ir.Modifier(node.span, read.subject, stat, amount, True) for stat in stats]
