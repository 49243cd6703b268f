"""Statements as operations."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from cardlang.runtime.for_compiler import ONE_BY_ONE, POOL, VALUE

from .. import english, ir
from ..ir.declarations import Property
from ..ir.types import A_PLAYER, NUMBER, PLAYER, TRUTH
from ..text.prose import Prose
from . import descriptions, events, lasting, reports, reveals, scans, stats, values, verb_calls
from .builder import Body
from .names import kind_shown, slug
from .picks import make_picks, pick_value, picks_in
from .terms import (
    AIMS,
    EMPTY,
    EVENT,
    TRUE,
    ZERO,
    Name,
    Term,
    all_of,
    among,
    binary,
    builtin,
    each,
    either,
    g,
    imported,
    negated,
    of,
    rt,
    runtime,
)


class Statements:
    """`aims` says where among an ability's aims each `choose` or `split` that was made on casting is."""

    def __init__(self, f: Body, aims: dict[ir.Node, int] | None = None) -> None:
        self.f = f
        self.aims = aims or {}
        self.loops = 0
        self.revealed: reveals.Revealed = frozenset()

    def write(self, body: ir.Block) -> None:
        outer = revealed = self.revealed
        for statement in body:
            self.f.span = statement.span
            self.revealed = revealed if isinstance(statement, ir.Do | ir.If | ir.May) else frozenset()
            self._statement(statement)
            if self.f.yields_to_immediates and not self.f.deferred and not isinstance(statement, ir.Let | ir.Stop):
                self.f.run(all_of(g.waiting, rt.resolve_immediates(g)), may_wait=True)
            revealed = reveals.after(statement, revealed, self.f.survey)
        self.revealed = outer

    def write_to_the_end(self, body: ir.Block) -> None:
        """For a body that has something after it, which `stop` must not skip."""
        if not any(isinstance(node, ir.Stop) for node in ir.walk(*body, into_bundles=False)):
            self.write(body)
            return
        with self.f.loop():
            self._loop_body(body)
            self.f.leave_loop()

    def _loop_body(self, body: ir.Block) -> None:
        self.loops += 1
        self.write(body)
        self.loops -= 1

    def _statement(self, statement: ir.Statement) -> None:
        f = self.f
        match node := cast("ir.AnyStatement", statement):
            case ir.Do():
                verb_calls.do(f, node)
                if self.revealed:
                    reveals.follow(f, node, self.revealed)
            case ir.Let():
                self._let(node)
            case ir.Choose():
                make_picks(f, node.pick)
            case ir.Assign():
                self._assign(node)
            case ir.May():
                self._may(node, in_full=False)
            case ir.Unless():
                self._start_empty(node.otherwise)
                self._may(node.way_out, in_full=True)
                with f.branch(negated(f.names[node.way_out.done])):
                    self._statement(node.otherwise)
            case ir.If(condition=ir.Constant(value=True)):
                self.write(node.then)
            case ir.If():
                with f.branch(scans.test(f, node.condition)) as branch:
                    self.write(node.then)
                with f.inside(branch.otherwise):
                    self.write(node.otherwise)
            case ir.ForEach():
                self._for_each(node)
            case ir.Secretly():
                self._secretly(node)
            case ir.Repeat():
                with f.loop(f.variable("_"), builtin.range(f.value(node.count))) if node.count else f.loop():
                    self._loop_body(node.body)
                    f.run(g.tick())
            case ir.Split():
                self._split(node)
            case ir.Together():
                self._together(node)
            case ir.Stacked():
                effect = f.module.name_bundle(node.use).abilities[0], values.kept(f, node.use)
                f.run(rt.stack_spell(g, f.value(node.card), f.value(node.you), *effect))
            case ir.Stop():
                self._stop(node)
            case ir.Modes():
                self._modes(node)
            case ir.Gets():
                lasting.gets(f, node)
            case ir.Establish():
                lasting.establish(f, node)
            case ir.Copy():
                lasting.copy(f, node)
            case ir.Naming():
                self._naming(node)
            case ir.Instead():
                f.run(rt.cancel_event(g))
                self.write((node.action,) if node.action else ())
            case ir.Announce():
                self._announce(node)
            case ir.Offer():
                self._offer(node)
            case ir.Require():
                rule = imported.Phrase("deck rule", node.message, [kind_shown(value) for value in node.shown])
                with f.branch(negated(f.value(node.condition))):
                    f.run(Name("broken").append([rule, *map(f.value, node.shown)]))
            case _:
                raise ir.unhandled(node)

    def _let(self, let: ir.Let) -> None:
        f = self.f
        if isinstance(let.value, ir.ValuePick):
            f.let(let.variable, pick_value(f, let.value))
        else:
            make_picks(f, let.value)
            scans.assign(f, let.variable, let.value)
        f.hold(let.variable)

    def _together(self, together: ir.Together) -> None:
        f, game = self.f, self.f.survey.game
        f.deferred = calls = f.let("together", EMPTY)
        f.is_whole = together.is_whole
        self.write(together.body)
        f.deferred, f.is_whole = None, False
        shares_room = any(zone.room for zone in game.zones) and ONE_BY_ONE not in game.policies
        how = rt.sharing_room if shares_room and f.survey.may_move(*together.body) else rt.together
        f.run((rt.all_or_nothing if together.is_whole else how)(g, calls), may_wait=f.survey.may_ask(*together.body))
        if together.done:
            f.let(together.done, g.done)
        if together in f.tells:
            f.assign(f.tells[together], g.done, "|=")

    def _stop(self, stop: ir.Stop) -> None:
        f = self.f
        with f.branch(scans.test(f, stop.condition) if stop.condition else TRUE):
            if f.tells and f.survey.outcomes.counts_shortfalls:
                f.assign(g.fell_short, True)
            if self.loops:
                f.leave_loop()
            else:
                f.give(False)

    def _assign(self, change: ir.Assign) -> None:
        f, target = self.f, change.target
        make_picks(f, *([target.subject] if isinstance(target, ir.Read) else []))
        if isinstance(change.value, ir.ValuePick):
            is_private = isinstance(target, ir.Read) and target.property.is_private
            f.let(picked := ir.Variable(change.value.type, "picked"), pick_value(f, change.value, is_private))
            change = replace(change, value=picked)
        make_picks(f, change.value)
        if isinstance(target, ir.Read):
            self._store(change, target)
            return
        value = _new_value(change, f.value(target), f.value(change.value))
        if isinstance(target, ir.EventValue):
            event = f.names[target.event]
            f.assign(event, rt.amend_event(g, event, target.gap.index, value))
        elif target in f.cells:
            f.run(g.mark(f.cells[target], VALUE, value))
        else:
            f.assign(f.value(target), value)

    def _store(self, change: ir.Assign, target: ir.Read) -> None:
        f, stat = self.f, target.property
        if _is_refill(change):
            f.run(g.mark(f.value(target.subject), stat.key, 0))  # nothing of the pool is lost
            return
        given = values.settled(f, change.value) if target.subject.type.many else f.value(change.value)
        with scans.each_of(f, target.subject) as subject, reports.reporting(f, change, stat, subject):
            self._store_on(subject, change, stat, given)

    def _store_on(self, subject: Term, change: ir.Assign, stat: Property, given: Term) -> None:
        f = self.f
        value, holder = _new_value(change, stats.read(f, stat, subject), given), stats.mark_holder(stat, subject)
        if stat.storage == "pool":
            f.run(f.module.use(("set", stat))(g, subject, value))
            return
        is_link = stat.type.kind == "thing"
        value = g.latest(value) if is_link and not f.is_rules else value
        value = builtin.bool(value) if stat.type == TRUTH and not isinstance(change.value, ir.Constant) else value
        value = imported.at_least_zero(value) if stat.key.startswith(POOL) else value
        f.run((g.link if is_link else g.mark)(holder, stat.key, value))
        if stat.for_one_turn:
            f.assign(g.fleeting, [[holder, stat.key]], "+=")

    def _start_empty(self, statement: ir.Statement) -> None:
        """What a statement picks is nothing if it does not happen."""
        nodes = list(ir.walk(statement, into_bundles=False))
        for node in nodes:
            if isinstance(node, ir.Pick) and node.how in ("chosen", "random"):
                self.f.let(node.result, EMPTY if node.type.many else ZERO, if_used=True)
            elif isinstance(node, ir.May | ir.Do) and node.done:
                self.f.let(node.done, False, if_used=True)
            elif isinstance(node, ir.Naming):
                self.f.let(node.variable, EMPTY if node.variable.type.many else ZERO, if_used=True)
        for pick in (pick for node in nodes if isinstance(node, ir.Do) for pick in picks_in(*node.arguments)):
            if pick.how in ("top", "bottom"):
                self.f.let(pick.result, EMPTY if pick.type.many else ZERO, if_used=True)

    def _may(self, may: ir.May, *, in_full: bool) -> None:
        f = self.f
        self._start_empty(may)
        question = english.capitalised(Prose().statement(may.action).removesuffix(".")) + "?"
        with f.branch(verb_calls.doable(f, may.action, in_full=in_full)):
            answer = f.ask(rt.confirm(g, f.value(may.source), f.value(may.player), question))
            with f.branch(binary(answer, "is", rt.YES)):
                f.assign(f.names[may.done], True, if_used=True)
                self._statement(may.action)

    def _for_each(self, loop: ir.ForEach) -> None:
        f, group = self.f, loop.group
        make_picks(f, group)
        if loop.is_subject:
            self._start_empty(loop.body[0])
        members, member = scans.value(f, group), f.variable(loop.variable)
        if not group.type.many:
            f.assign(member, members)
            with f.branch(member if group.type.names == {PLAYER} else among(member, g.table.players)):
                self.write(loop.body)
            return
        if loop.is_subject and group.type.names != {PLAYER}:
            player = Name("player")
            members = each(player, (player, members), where=among(player, g.table.players))
        with f.loop(member, members, counted=True):
            f.hold(loop.variable)
            f.present.add(loop.variable)
            self._loop_body(loop.body)

    def _secretly(self, secret: ir.Secretly) -> None:
        f = self.f
        make_picks(f, secret.group)
        assert f.name is not None
        name = f.module.fresh(f"{f.name.detail}_in_secret")
        part = values.Function(f.module, name, secret.span, [*secret.kept, secret.variable])
        Statements(part).write_to_the_end(secret.body)
        last = secret.body[-1].variable if secret.result and isinstance(secret.body[-1], ir.Let) else None
        chosen = part.names[last] if last else EMPTY
        part.assign(g.answer, either(chosen, [chosen], EMPTY) if last and not last.type.many else chosen)
        answer = f.ask(rt.secretly(g, f.value(secret.group), part.finish(), *map(f.value, secret.kept)))
        if secret.result:
            f.let(secret.result, answer)

    def _split(self, split: ir.Split) -> None:
        f = self.f
        make_picks(f, split.group)
        pair = f.variable("pair")
        if split.on_casting:
            pairs = each(pair, (pair, AIMS[self.aims[split]]), where=among(pair[0], f.value(split.group)))
        else:
            pairs = f.ask(rt.split(g, *map(f.value, (split.chooser, split.total, split.group, split.least))))
        with f.loop(pair, pairs):
            f.assign(of([f.variable(split.member), f.variable(split.share)]), pair)
            self._loop_body(split.body)

    def _modes(self, modes: ir.Modes) -> None:
        f = self.f
        if modes.on_casting:
            chosen = AIMS[self.aims[modes]]
        else:
            who, labels = map(f.value, (modes.source, modes.chooser)), list(enumerate(Prose().mode_labels(modes), 1))
            offered = of(labels)
            if modes.is_a_cost:
                tests = [verb_calls.all_payable(f, costs) for costs in modes.branches]
                pair = f.local("pair")
                offered = each(pair[0], (pair, builtin.zip(labels, tests)), where=pair[1])
            chosen = f.let("modes", f.ask(rt.pick_modes(g, *who, offered, modes.least, modes.most)))
        if modes.is_a_cost:
            self._start_empty(modes)
        for number, branch in enumerate(modes.branches, start=1):
            with f.branch(among(number, chosen)):
                self.write(branch)

    def _naming(self, naming: ir.Naming) -> None:
        f = self.f
        moves = f.let("moves", builtin.len(g.became))
        self._statement(naming.action)
        moved = rt.moved_since(g, moves)
        verbs = (node for node in ir.walk(naming.action, into_bundles=False) if isinstance(node, ir.Do))
        if all(argument.type == NUMBER for do in verbs for argument in do.arguments):
            moved = rt.with_the_last(g, moved)  # to draw a card, a game may first have to refill the deck
        f.let(naming.variable, descriptions.one_or_all(naming.variable, moved))
        f.hold(naming.variable)

    def _announce(self, announce: ir.Announce) -> None:
        f, event = self.f, announce.event
        if announce.is_own:
            events.announce(f, event, EVENT)
            return
        is_replaced = f"before {event.key}" in f.survey.heard
        if not (is_replaced or event.logged_as or f.survey.is_listened_to(event)):
            return
        parts = [g.latest(f.value(value)) if _is_named_card(value) else f.value(value) for value in announce.values]
        said = of([events.name_of(f, event), *parts])
        if is_replaced:
            f.run(rt.replace_event(g, said), may_wait=f.survey.asks(event))
        said = f.let("announced", g.answer if is_replaced else said)
        if event.logged_as:
            f.assign(g.log, (said, g.log))
        events.announce(f, event, said, rt.announce_later if any(map(_is_named_card, announce.values)) else rt.announce)

    def _offer(self, offer: ir.Offer) -> None:
        f = self.f
        if offer.player.type.many:
            self._offer_in_turn(offer)
            return
        player = f.let("mover", f.value(offer.player))
        if not offer.repeats:
            self._offer_once(offer, player, lambda: self.write(offer.passed))
            return
        if offer.is_one_declaration:
            f.run(rt.begin_declaration(g))
        with f.loop():
            self.loops += 1
            self._offer_once(offer, player, f.leave_loop)
            f.run(g.tick())
            self.loops -= 1
        if offer.is_one_declaration:
            f.run(rt.end_declaration(g))

    def _offer_in_turn(self, offer: ir.Offer) -> None:
        span, asked, is_taken = offer.span, ir.Variable(A_PLAYER, "asked"), ir.Variable(TRUTH, "is_taken")
        self.f.names[is_taken] = self.f.let("is_taken", False)
        taken = ir.Assign(span, is_taken, "=", ir.Constant(TRUTH, True)), ir.Stop(span, None)
        one = ir.Offer(span, offer.moves, asked, offer.passing, False, taken)
        self.write((ir.ForEach(span, asked, offer.player, (one,)), ir.If(span, is_taken, offer.taken, offer.passed)))

    def _offer_once(self, offer: ir.Offer, player: Term, passed: Callable[[], None]) -> None:
        f, module = self.f, self.f.module
        if not module.has(key := ("pass", offer.passing)):
            name = module.declare(key, f"PASS_{slug(offer.passing, 'option').upper()}".replace("PASS_PASS", "PASS"))
            module.define(name, of([imported.Phrase("pass", offer.passing.replace("{", "{{").replace("}", "}}"))]))
        moves = [runtime(move.native) if move.native else module.use(move) for move in offer.moves]
        answer = f.ask(rt.offer(g, player, moves, module.use(key), *([] if offer.may_pass else [False])))
        with f.branch(binary(answer, "is", module.use(key))) as branch:
            passed()
        with f.inside(branch.otherwise):
            f.ask(rt.make_move(g, player))
            self.write(offer.taken)


def _new_value(change: ir.Assign, old: Term, given: Term) -> Term:
    value = given if change.operator == "=" else binary(old, change.operator[0], given)
    is_pool = isinstance(change.target, ir.Read) and change.target.property.storage == "pool"
    may_grow = change.value.type == NUMBER and not isinstance(change.value, ir.Constant) and not is_pool
    return imported.bounded(value) if may_grow else value


def _is_named_card(value: ir.Expr) -> bool:
    is_card = value.type.kind == "thing" and bool(value.type.names - {PLAYER})
    return is_card and isinstance(ir.bare(value), ir.Variable) and getattr(value, "role", "") != "self"


def _is_refill(change: ir.Assign) -> bool:
    pool, full = change.target, change.value
    if not isinstance(pool, ir.Read) or not isinstance(full, ir.Read) or change.operator != "=" or pool.type.many:
        return False
    return full.property is pool.property.maximum and ir.bare(full.subject) is ir.bare(pool.subject)
