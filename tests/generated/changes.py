"""What a card is and has lost: each as a standing fact, and as a statement."""

from .constructs import ABILITIES, IDENTITIES, NAMED, SELECTORS, STATEMENTS, heading, need
from .gifts import gifts, perhaps_for_a_while
from .phrases import keyword
from .selections import card_name, description, subject, target
from .statements import given_to


@ABILITIES.add(1.2)
def has_lost(s):
    return f"{subject(s, s.words.cards).text} has no {s.one_of('abilities', s.pick(s.words.keywords).name)}"


@STATEMENTS.add(1.5)
def loses(s):
    lost = s.one_of("all abilities", s.pick(s.words.keywords).name)
    return f"{SELECTORS(s, s.words.cards).text} loses {lost}{perhaps_for_a_while(s)}"


@ABILITIES.add(1.5)
def is_something(s):
    who = subject(s, s.words.cards)
    what, also = IDENTITIES(s, who.kinds)
    return f"{who.text} is {'also ' * also}{what}"


@STATEMENTS.add(2)
def becomes_something(s):
    who = SELECTORS(s, s.words.cards, where="anywhere")
    what, also = IDENTITIES(s, who.kinds)
    return f"{who.text} {'also ' * also}becomes {what}{perhaps_for_a_while(s)}"


@STATEMENTS.add(2)
def becomes_a_copy(s):
    who = SELECTORS(s, s.words.cards, where="anywhere")
    original = s.one_of(NAMED, SELECTORS, target)(s, s.words.cards)
    text = card_name(s) if original.many or s.chance(0.25) else original.text
    plus = f" plus {keyword(s, who.kinds)}" if s.chance(0.3) else ""
    return f"{who.text} becomes a copy of {text}{plus}{perhaps_for_a_while(s)}"


@ABILITIES.add(1.2)
def borrows_actions(s):
    need(s.has_self)
    return f"self has the actions of each {description(s.reading(), s.words.cards, 'anywhere').text}"


@STATEMENTS.add()
def gift_kept_when_played(s):
    return f"each card in your hand gets {gifts(s, s.words.cards)}, kept when played"


@STATEMENTS.add(1.2, nests=True)
def own_counter(s):
    name = s.own_word("mark")
    inside = given_to(s.without_names(), s.words.staying)
    s.draft.declarations.append(heading(f'counter "{name}"', ABILITIES(inside)))
    return f'put {s.number()} "{name}" counters on {SELECTORS(s, s.words.anything).text}'
