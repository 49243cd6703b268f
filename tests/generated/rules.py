"""Rules. Each is an ability, or with a duration, a statement, and is asked for with the way to write its subject."""

from .constructs import ABILITIES, DURATIONS, RULES, SELECTORS, STATEMENTS, need
from .phrases import event, forbidden
from .selections import description, subject, zone
from .statements import can_trigger
from .vocabulary import PLAYERS


@RULES.add(2)
def cannot(s, who):
    kinds, rest = forbidden(s)
    return f"{who(s, kinds).text} cannot {rest}"


@RULES.add()
def none_can(s, who):
    kinds, rest = forbidden(s)
    return f"no {description(s.reading(), kinds).text} can {rest}"


@RULES.add(1.5)
def must(s, who):
    made_by_moves = [test.event for move in s.words.game.moves for test in move.allowed]
    kinds, rest = forbidden(s, usable=lambda heard: heard in made_by_moves)
    return f"{who(s, kinds).text} must {rest}"


@RULES.add(1.5)
def can_play(s, who):
    move = s.pick(move.name for move in s.words.game.moves if move.is_from_a_pile)
    cards = s.one_of(f"each {description(s.reading(), s.words.cards, 'implied').text} in", "top card of")
    need(" among " not in cards)
    return f"{s.one_of('you', 'you', 'opponent', 'each player')} can {move} {cards} {zone(s, 'any')}"


@RULES.add(1.5)
def controls(s, who):
    controlled = who(s, s.words.anything).text
    need({"friendly", "enemy", "allied"}.isdisjoint(controlled.split()))
    return f"{s.one_of('you control', 'you control', 'opponent controls')} {controlled}"


@RULES.add(0.4)
def controls_a_player(s, who):
    return f"you control {who(s, PLAYERS).text}"


@RULES.add()
def triggers_again(s, who):
    return f"{who(s, s.words.cards).text} triggers again when {event(s, can_trigger)[0]}"


@ABILITIES.add(5)
def standing_rule(s):
    return RULES(s, subject)


@STATEMENTS.add(4)
def rule_for_a_while(s):
    return f"{RULES(s, SELECTORS)} {DURATIONS(s)}"
