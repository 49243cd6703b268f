"""Which cards and players: names, descriptions and quantities. Each is asked for with the types that would fit."""

from .constructs import ADJECTIVES, AMOUNTS, CONDITIONS, NAMED, NOUNS, SELECTORS, TAILS, Thing, need
from .vocabulary import PLAYERS


def zone(s, *whose):
    return f"{s.one_of('your', 'your', 'enemy', *whose, *['their'] * 2 * s.has_actor)} {s.pick(s.words.zones).name}"


def a_players_zone(s):
    player = NAMED(s, PLAYERS)
    need(player.kinds == PLAYERS)
    return f"{player.text}.{s.pick(s.words.zones).name}"


def place(s):
    return a_players_zone(s) if s.chance(0.1) else zone(s, "any")


def destination(s, has_owner):
    return a_players_zone(s) if s.chance(0.1) else zone(s, *["its owner's"] * 2 * has_owner)


def counter(s):
    return f'"{s.pick(["charge", *s.words.counters])}"'


def card_name(s):
    if s.card_names and s.chance(0.8):
        return s.pick(s.card_names)
    return f'"{s.pick(s.words.tokens * 2 + s.words.plain)[0]}"'


def value(s, lists):
    named = [name for name, its_list in s.values if its_list in lists]
    return s.pick(named if named and s.chance(0.8) else s.words.values(*lists))


def group_name(s, kinds):
    return s.pick(thing for thing in s.things if thing.many and thing.kinds & kinds)


@NAMED.add(3)
def this_card(s, kinds):
    need(s.has_self and s.own & kinds)
    return Thing("self", s.own)


@NAMED.add(2)
def player(s, kinds):
    need(kinds & PLAYERS)
    return Thing(s.one_of("you", "you", "you", "opponent", "opponent", "teammate"), PLAYERS)


@NAMED.add(3)
def bearer(s, kinds):
    need(s.has_self and s.own <= s.words.attaching and kinds - PLAYERS)
    return Thing("bearer", s.words.anything)


@NAMED.add(8)
def bound_name(s, kinds):
    return s.pick(thing for thing in s.things if not thing.many and thing.kinds & kinds)


@NAMED.add(20)
def card_being_tested(s, kinds):
    need(s.tested and s.tested.kinds & kinds)
    return s.tested


@NAMED.add(nests=True)
def player_of(s, kinds):
    need(kinds & PLAYERS)
    return Thing(f"{NAMED(s, s.words.cards).text}.{s.one_of('controller', 'owner', 'opponent')}", PLAYERS)


@NAMED.add(0.4, nests=True)
def link(s, kinds):
    stat = s.pick(stat for stat in s.words.stats("thing", s.words.cards) if stat.type.names & kinds)
    return Thing(f"{NAMED(s, stat.holders).text}.{stat.name}", stat.type.names)


@NAMED.add(0.2)
def card_being_played(s, kinds):
    need(kinds >= s.words.cards)
    return Thing("the card being played", s.words.cards)


@NOUNS.add(12)
def type_noun(s, kinds, where):
    fitting = [noun for noun in s.words.nouns if noun.kinds & kinds]
    if where != "play":
        fitting = [noun for noun in fitting if not noun.kinds & PLAYERS]
    else:
        fitting = [noun for noun in fitting if noun.kinds & (s.words.staying | PLAYERS)]
    if where != "free":
        fitting = [noun for noun in fitting if not (noun.definition and noun.definition.place)]
    noun = s.pick(fitting)
    return Thing(noun.name.lower(), noun.kinds)


@NOUNS.add()
def opponent_noun(s, kinds, where):
    need(kinds & PLAYERS and where == "play")
    return Thing("opponent", PLAYERS)


@NOUNS.add()
def name_as_noun(s, kinds, where):
    name, kind = s.pick(card for card in s.words.plain + s.words.tokens if card[1].key in kinds)
    return Thing(f'"{name}"', frozenset([kind.key]))


@NOUNS.add()
def either_noun(s, kinds, where):
    first, second = type_noun(s, kinds, where), type_noun(s, kinds, where)
    need(first != second and where != "free")
    return Thing(f"{first.text} or {second.text}", first.kinds | second.kinds)


@NOUNS.add(0.3, nests=True)
def own_noun(s, kinds, where):
    need(where == "play")
    outside = s.without_names().but(has_self=False).reading()
    noun = type_noun(outside, kinds, where)
    name = s.own_word("kin").lower()
    s.draft.declarations.append(f"noun {name}: {noun.text} {where_clause(outside, noun.kinds)}")
    return Thing(name, noun.kinds)


@ADJECTIVES.add()
def other(s, kinds):
    need(s.has_self)
    return "other"


@ADJECTIVES.add(2)
def built_in_adjective(s, kinds):
    need(kinds - PLAYERS)
    return s.maybe("non-") + s.one_of("token", "new", "face-down")


@ADJECTIVES.add(2)
def status(s, kinds):
    stat = s.pick(s.words.stats("truth", kinds))
    return s.maybe("non-") + s.one_of(stat.name, stat.opposite or stat.name)


@ADJECTIVES.add()
def list_value(s, kinds):
    stat = s.pick(stat for stat in s.words.stats("value", kinds) if stat.key in stat.type.names)
    return s.maybe("non-") + s.pick(s.words.values(stat.key))


@ADJECTIVES.add(0.5)
def not_of_a_type(s, kinds):
    need(len(kinds & s.words.cards) > 1)
    return f"non-{s.pick(sorted(kinds & s.words.cards))}"


@TAILS.add()
def with_keyword(s, kinds):
    need(kinds - PLAYERS)
    return f"{s.one_of('with', 'without')} {s.pick(s.words.keywords).name}"


@TAILS.add()
def named(s, kinds):
    need(kinds - PLAYERS)
    return f"named {card_name(s)}"


@TAILS.add()
def with_counter(s, kinds):
    return f"{s.one_of('with', 'without')} a {counter(s)} counter"


@TAILS.add(1.5)
def with_the_extreme(s, kinds):
    return f"with the {s.one_of('highest', 'lowest')} {s.pick(s.words.stats('number', kinds)).name.lower()}"


@TAILS.add()
def except_for(s, kinds):
    groups = [thing for thing in s.things if thing.many]
    return f"except {(s.pick(groups) if groups else NAMED(s.but(tested=None), kinds)).text}"


@TAILS.add(4, nests=True)
def where_clause(s, kinds):
    test = CONDITIONS(s.reading().but(tested=Thing("it", kinds), things=without_it(s.things)))
    # A bare condition would take in the words that follow the description.
    return f"where {test}" if test.split()[-1].isdigit() else f"where ({test})"


def without_it(things):
    return tuple(thing for thing in things if thing.text.split()[0] not in ("it", "that"))


def description(s, kinds, where="play", sided=True):
    """`where` is "play", "implied" by the verb, "anywhere", or "free" for what an event is about."""
    if where == "anywhere" and (not kinds - PLAYERS or s.chance(0.4)):
        where = "play"
    noun = NOUNS(s, kinds, where) if where != "free" or kinds - PLAYERS else NOUNS(s, kinds, "play")
    before, after = [], []
    if s.chance(0.25):
        before.append(ADJECTIVES(s, noun.kinds))
    if sided and where == "play" and noun.text != "opponent" and s.chance(0.5):
        before.append(s.one_of("friendly", "enemy", "allied"))
    groups = [thing for thing in s.things if thing.many and thing.kinds & noun.kinds]
    if where != "free" and groups and s.chance(0.5):
        after.append(f"among {s.pick(groups).text}")
    elif where == "anywhere":
        after.append("anywhere" if s.chance(0.15) else f"in {place(s)}")
    if s.depth > 0 and s.chance(0.25):
        after.append(TAILS(s, noun.kinds))
    return Thing(" ".join([*before, noun.text, *after]), noun.kinds)


def _quantified(s, quantity, kinds, many, options):
    described = description(s, kinds, **options)
    return Thing(f"{quantity} {described.text}", described.kinds, many)


@SELECTORS.add(6)
def by_name(s, kinds, **options):
    return NAMED(s, kinds)


@SELECTORS.add(6)
def named_group(s, kinds, **options):
    group = group_name(s, kinds)
    return group._replace(text=f"{group.text} except {NAMED(s, group.kinds).text}") if s.chance(0.2) else group


@SELECTORS.add(3)
def each(s, kinds, **options):
    return _quantified(s, "each", kinds, True, options)


@SELECTORS.add(3)
def chosen(s, kinds, **options):
    need(s.may_choose)
    quantity = s.one_of("a", "a", "a", "another", "2", "up to 1", "up to 2", "1 to 3", "any number of")
    thing = _quantified(s, quantity, kinds, quantity not in ("a", "another", "up to 1"), options)
    return thing._replace(text=thing.text + s.maybe(" chosen by opponent", 0.15))


@SELECTORS.add(0.4, nests=True)
def counted_by_an_amount(s, kinds, **options):
    need(s.may_choose)
    count = f"(1 + {AMOUNTS(s.reading())})"
    return _quantified(s, s.one_of(count, f"up to {count}", f"{count} random"), kinds, True, options)


@SELECTORS.add(3)
def target(s, kinds, **options):
    need(s.may_target)
    quantity = s.one_of("", "", "", "another ", "2 ", "up to 2 ", "any number of ")
    # A target is chosen before the effect runs, so it can speak of nothing that the effect finds.
    early = s.without_names()
    if "X" in s.numbers and s.chance(0.5):
        quantity = s.one_of("X ", "up to X ")
    return _quantified(early, f"{quantity}target", kinds, quantity not in ("", "another "), options)


@SELECTORS.add(1.5)
def at_random(s, kinds, **options):
    need(s.may_choose)
    count = s.one_of("a", "a", "2")
    return _quantified(s, f"{count} random", kinds, count != "a", options)


@SELECTORS.add(2)
def end_of_a_zone(s, kinds, where="play", sided=True):
    need(where == "anywhere" and kinds >= s.words.cards)
    count = s.one_of("card", "card", "2 cards", "3 cards")
    return Thing(f"{s.one_of('top', 'bottom')} {count} of {zone(s)}", s.words.cards, count != "card")


def subject(s, kinds):
    """Whom a standing fact or a rule is about."""
    if s.chance(0.5):
        return NAMED(s.but(depth=0), kinds)
    described = description(s.reading(), kinds, "anywhere" if s.chance(0.2) else "play")
    return Thing(f"each {described.text}", described.kinds, True)
