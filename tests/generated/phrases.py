"""Fills the gaps of a game's verbs, events and keywords."""

from cardlang.compiler import english, ir
from cardlang.compiler.check.whole_program.soundness import kinds_needed
from cardlang.compiler.ir.declarations import Gap

from .constructs import AMOUNTS, NAMED, SELECTORS, Thing, need
from .selections import card_name, counter, description, destination, place, value
from .vocabulary import PLAYERS, zone_of


def cost(s):
    need(s.words.resources)
    kind, other = s.pick(s.words.resources), s.pick(s.words.resources)
    return s.one_of("0", "0", "1", "1", kind, f"1 + {kind}", f"{kind}/{other}" if kind != other else kind)


def short_amount(s):
    amount = AMOUNTS(s.reading())
    return f"({amount})" if " " in amount else amount


def argument(s, gap):
    kind = gap.type.kind
    if gap.is_cost:
        return cost(s)
    if kind == "number":
        return AMOUNTS(s.reading())
    if kind == "place":
        return destination(s, has_owner=gap in s.words.beside_a_card)
    if kind == "card name":
        return f'"{s.words.made_to_fit[gap]}"' if gap in s.words.made_to_fit else card_name(s)
    if kind == "counter":
        return counter(s)
    if kind == "value":
        return value(s, gap.type.names)
    if kind == "truth":
        return s.one_of("yes", "no")
    if gap.index == 1:
        return NAMED(s, s.words.cards).text
    return things_for(s, gap).text


def things_for(s, gap, select=SELECTORS):
    return select(s, gap.type.names, where=zone_of(gap), sided=not (gap.description and gap.description.side))


def fill(parts, write):
    return " ".join(write(part) if isinstance(part, Gap) else part for part in parts)


def verb(s, imperative=True):
    forms = [entry for entry in s.words.verbs if isinstance(entry[0].parts[0], str) == imperative]
    form, done = s.pick(forms)
    # The built-in verbs mostly end the game, which would leave the other cards untried.
    while done.native and len(forms) > 1 and s.chance(0.8):
        form, done = s.pick(forms)
    return fill(form.parts, lambda gap: argument(s, gap))


def gaps_of(form, kind):
    return [gap for gap in form.gaps if gap.type.kind == kind]


def verb_form(s, fits):
    """An imperative whose form and verb `fits` accepts."""
    return s.pick(form for form, done in s.words.verbs if isinstance(form.parts[0], str) and fits(form, done))


def filled(s, form, given):
    """`given` has the text of some of the gaps."""
    return fill(form.parts, lambda gap: given.get(gap) or argument(s, gap))


def moves_cards(done, seen=()):
    if done.native:
        return done.native.moves
    inner = [node.verb for node in ir.walk(*done.body, into_bundles=False) if isinstance(node, ir.Do)]
    return any(moves_cards(other, (*seen, done)) for other in inner if other not in seen)


def keyword(s, kinds):
    chosen = s.pick(known for known in s.words.keywords if not kinds_needed(known) or kinds_needed(known) & kinds)
    return f"{chosen.name} {fill(chosen.form.parts, lambda gap: argument(s, gap))}".strip()


def _is_possessive(form):
    return form.parts[1:2] == ("'s",)


def _filler(s, gap, bound):
    if gap.type.kind == "place":
        return place(s)
    if gap.type.kind != "thing":
        return argument(s, gap)
    kinds = gap.type.names
    can_be_named = kinds & PLAYERS or (s.has_self and kinds & s.own)
    if can_be_named and s.chance(0.5):
        return NAMED(s.but(depth=0), kinds).text
    described = description(s, kinds, "free" if not kinds & PLAYERS and s.chance(0.5) else "play")
    article = "another" if s.has_self and s.chance(0.2) else "a"
    if bound is None:
        return f"{article} {described.text}"
    matched = described.kinds & kinds
    noun = next((noun for noun in s.words.nouns if noun.kinds == matched and not noun.definition), None)
    if noun and not s.things and sum(g.type.kind == "thing" for g in bound[0].gaps) == 1 and s.chance(0.6):
        bound[1].append(Thing(s.one_of("it", f"that {noun.name.lower()}"), matched))
        return f"{article} {described.text}"
    bound[1].append(Thing(s.fresh("party"), matched))
    return f"{article} {described.text} as {bound[1][-1].text}"


def event(s, usable=lambda event: True, binds=False):
    """Its words, the event, and the things that the lines under it can speak of."""
    s = s.reading()
    form, heard = s.pick(entry for entry in s.words.events if usable(entry[1]))
    if _is_possessive(form):
        return " ".join([s.one_of("your", "your", "enemy", "a"), *form.parts[2:]]), heard, []
    things = []
    return fill(form.parts, lambda gap: _filler(s, gap, (form, things) if binds else None)), heard, things


def own_event(s, usable):
    """An event that is only about `self`, as a card that does not stay in play needs."""
    form, heard = s.pick(
        (form, heard)
        for form, heard in s.words.events
        if usable(heard) and len(form.gaps) == 1 and form.gaps[0].type.names & s.own and form.gaps[0].index > 2
    )
    return fill(form.parts, lambda gap: "self"), heard, []


def _can_be_stopped(heard):
    return heard.cancellable or heard.native


def forbidden(s, named_only=False, usable=_can_be_stopped):
    """The types of an event's subject, and the rest of it as it follows "can" or "cannot"."""
    s = s.reading()
    form = s.pick(
        form
        for form, heard in s.words.events
        if usable(heard) and isinstance(form.parts[0], Gap) and not _is_possessive(form)
    )

    def write(gap):
        need(not named_only or gap.type.kind == "thing")
        return NAMED(s, gap.type.names).text if named_only else _filler(s, gap, None)

    return form.gaps[0].type.names, fill((english.drop_s(form.parts[1]), *form.parts[2:]), write)
