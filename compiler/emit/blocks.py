"""Statements as Python."""

from __future__ import annotations

from collections.abc import Callable

from cardlang.runtime.for_compiler import CONTROL, ONE_BY_ONE, POOL, VALUE

from .. import english, ir
from ..analysis.survey import hook_of
from ..ir.declarations import Event, Keyword
from ..ir.types import NUMBER, PLAYER, TRUTH
from ..text.prose import Prose
from . import actions, descriptions, scans, values
from .modules import Function, literal, sequence, slug, unwrapped


class Blocks:
    """`aims` says where among an ability's aims each `choose` or `split` that was made on casting is."""

    def __init__(self, f: Function, aims: dict[ir.Node, int] | None = None) -> None:
        self.f = f
        self.aims = aims or {}
        self.loops = 0

    def write(self, body: ir.Block) -> None:
        for statement in body:
            self.f.span = statement.span
            self._statement(statement)

    def write_to_the_end(self, body: ir.Block) -> None:
        """For a body that has something after it, which `stop` must not skip."""
        if not any(isinstance(node, ir.Stop) for node in ir.walk(*body, into_bundles=False)):
            self.write(body)
            return
        with self.f.loop():
            self._loop_body(body)
            self.f.line("break")

    def _loop_body(self, body: ir.Block) -> None:
        self.loops += 1
        self.write(body)
        self.loops -= 1

    def _statement(self, statement: ir.Statement) -> None:
        f = self.f
        match statement:
            case ir.Let():
                if isinstance(statement.value, ir.ValuePick):
                    python = actions.pick_value(f, statement.value)
                    f.line(f"{f.variable(statement.variable)} = {python}")
                else:
                    actions.make_picks(f, statement.value)
                    scans.assign(f, statement.variable, statement.value)
                actions.hold(f, statement.variable)
            case ir.Choose():
                actions.make_picks(f, statement.pick)
            case ir.Assign():
                self._assign(statement)
            case ir.Do():
                actions.do(f, statement)
            case ir.May():
                self._may(statement, in_full=False)
            case ir.Unless():
                self._start_empty(statement.otherwise)
                self._may(statement.way_out, in_full=True)
                with f.branch(f"not {f.names[statement.way_out.done]}"):
                    self._statement(statement.otherwise)
            case ir.If():
                with f.branch(scans.test(f, statement.condition)) as branch:
                    self.write(statement.then)
                with f.inside(branch.otherwise):
                    self.write(statement.otherwise)
            case ir.ForEach():
                self._for_each(statement)
            case ir.Repeat():
                count = f"range({values.plain(f, statement.count)})" if statement.count else ""
                with f.loop(f.variable("_") if count else "", count):
                    self._loop_body(statement.body)
                    f.line("g.tick()")
            case ir.Split():
                self._split(statement)
            case ir.Together():
                self._together(statement)
            case ir.Stacked():
                effect = f"{f.module.name_bundle(statement.use)}.abilities[0], {values.kept(f, statement.use)}"
                cast = f"{values.plain(f, statement.card)}, {values.plain(f, statement.you)}"
                f.line(f"rt.stack_spell(g, {cast}, {effect})")
            case ir.Stop():
                self._stop(statement)
            case ir.Modes():
                self._modes(statement)
            case ir.Gets():
                self._gets(statement)
            case ir.Establish():
                self._establish(statement)
            case ir.Copy():
                self._copy(statement)
            case ir.Naming():
                self._naming(statement)
            case ir.Instead():
                f.line("rt.cancel_event(g)")
                self.write((statement.action,) if statement.action else ())
            case ir.Announce():
                self._announce(statement)
            case ir.Offer():
                self._offer(statement)
            case ir.Require():
                self._deck_rule(statement)
            case _:
                raise AssertionError(statement)

    def _together(self, together: ir.Together) -> None:
        f, game = self.f, self.f.survey.game
        f.deferred = calls = f.variable("together")
        f.is_whole = together.is_whole
        f.line(f"{calls} = ()")
        self.write(together.body)
        f.deferred, f.is_whole = None, False
        shares_room = any(zone.room for zone in game.zones) and ONE_BY_ONE not in game.policies
        how = "sharing_room" if shares_room and f.survey.may_move(*together.body) else "together"
        f.call(
            f"rt.{'all_or_nothing' if together.is_whole else how}(g, {calls})",
            f.survey.may_ask(*together.body),
        )
        if together.done:
            f.line(f"{f.variable(together.done)} = g.done")
        if together in f.tells:
            f.line(f"{f.tells[together]} |= g.done")

    def _stop(self, stop: ir.Stop) -> None:
        f = self.f
        with f.branch(scans.test(f, stop.condition) if stop.condition else "True"):
            if f.tells and f.survey.outcomes.counts_shortfalls:
                f.line("g.fell_short = True")
            f.line("break" if self.loops else "return False")

    def _assign(self, change: ir.Assign) -> None:
        f, target = self.f, change.target
        actions.make_picks(f, *([target.subject] if isinstance(target, ir.Read) else []), change.value)
        if not isinstance(target, ir.Read):
            value = self._new_value(change, values.code(f, target), values.code(f, change.value))
            if isinstance(target, ir.EventValue):
                event = f.names[target.event]
                f.line(f"{event} = rt.amend_event(g, {event}, {target.gap.index}, {value})")
            elif target in f.cells:
                f.line(f"g.mark({f.cells[target]}, {literal(VALUE)}, {value})")
            else:
                f.line(f"{values.code(f, target)} = {value}")
            return
        stat = target.property
        if _is_refill(change):
            f.line(f"g.mark({values.plain(f, target.subject)}, {literal(stat.key)}, 0)")  # nothing of the pool is lost
            return
        given = actions.settled(f, change.value) if target.subject.type.many else values.code(f, change.value)
        with actions.each_of(f, target.subject) as subject:
            value = self._new_value(change, values.read(f, stat, subject), given)
            if stat.storage == "pool":
                f.line(f"{f.module.use(('set', stat))}(g, {subject}, {value})")
            else:
                method = "link" if stat.type.kind == "thing" else "mark"
                value = f"g.latest({value})" if stat.type.kind == "thing" and self.f.module.name != "game" else value
                value = f"bool({value})" if stat.type == TRUTH and not isinstance(change.value, ir.Constant) else value
                value = f"at_least_zero({value})" if stat.key.startswith(POOL) else value
                f.line(f"g.{method}({values.mark_holder(stat, subject)}, {literal(stat.key)}, {value})")
                if stat.for_one_turn:
                    f.line(f"g.fleeting += (({values.mark_holder(stat, subject)}, {literal(stat.key)}),)")

    def _new_value(self, change: ir.Assign, old: str, given: str) -> str:
        value = given if change.operator == "=" else f"{old} {change.operator[0]} {given}"
        is_pool = isinstance(change.target, ir.Read) and change.target.property.storage == "pool"
        may_grow = change.value.type == NUMBER and not isinstance(change.value, ir.Constant) and not is_pool
        return f"bounded({value})" if may_grow else value

    def _start_empty(self, statement: ir.Statement) -> None:
        """What a statement picks is nothing if it does not happen."""
        f = self.f
        for node in ir.walk(statement, into_bundles=False):
            if isinstance(node, ir.Pick) and node.how in ("chosen", "random"):
                name = f.variable(node.result)
                f.line(f"{name} = {'()' if node.type.many else 0}", only_for=name)
            elif isinstance(node, ir.May | ir.Do) and node.done:
                name = f.variable(node.done)
                f.line(f"{name} = False", only_for=name)
        for node in ir.walk(statement, into_bundles=False):
            if isinstance(node, ir.Do):
                for pick in actions.picks_in(*node.arguments):
                    if pick.how in ("top", "bottom"):
                        name = f.variable(pick.result)
                        f.line(f"{name} = {'()' if pick.type.many else 0}", only_for=name)

    def _may(self, may: ir.May, *, in_full: bool) -> None:
        f = self.f
        self._start_empty(may)
        question = english.capitalised(Prose().statement(may.action).removesuffix(".")) + "?"
        with f.branch(actions.doable(f, may.action, in_full=in_full)):
            f.call(
                f"rt.confirm(g, {values.plain(f, may.source)}, {values.plain(f, may.player)}, {literal(question)})",
                True,
            )
            with f.branch("g.answer is rt.YES"):
                f.line(f"{f.names[may.done]} = True", only_for=f.names[may.done])
                self._statement(may.action)

    def _for_each(self, loop: ir.ForEach) -> None:
        f, group = self.f, loop.group
        actions.make_picks(f, group)
        if loop.is_subject:
            self._start_empty(loop.body[0])
        python, member = scans.plain(f, group), f.variable(loop.variable)
        if not group.type.many:
            f.line(f"{member} = {python}")
            with f.branch(member if group.type.names == {PLAYER} else f"{member} in g.table.players"):
                self.write(loop.body)
            return
        if loop.is_subject and group.type.names != {PLAYER}:
            python = f"[player for player in {python} if player in g.table.players]"
        with f.loop(member, python, counted=True):
            actions.hold(f, loop.variable)
            f.present.add(loop.variable)
            self._loop_body(loop.body)

    def _split(self, split: ir.Split) -> None:
        f = self.f
        actions.make_picks(f, split.group)
        pair = f.variable("pair")
        if split.on_casting:
            pairs = f"[{pair} for {pair} in aims[{self.aims[split]}] if {pair}[0] in {values.code(f, split.group)}]"
        else:
            arguments = [values.plain(f, part) for part in (split.chooser, split.total, split.group, split.least)]
            f.call(f"rt.split(g, {', '.join(arguments)})", True)
            pairs = "g.answer"
        with f.loop(pair, pairs):
            f.line(f"{f.variable(split.member)}, {f.variable(split.share)} = {pair}")
            self._loop_body(split.body)

    def _modes(self, modes: ir.Modes) -> None:
        f = self.f
        if modes.on_casting:
            chosen = f"aims[{self.aims[modes]}]"
        else:
            labels = literal(list(enumerate(Prose().mode_labels(modes), start=1)))
            who = f"{values.plain(f, modes.source)}, {values.plain(f, modes.chooser)}"
            f.call(f"rt.pick_modes(g, {who}, {labels}, {modes.least}, {modes.most})", True)
            chosen = f.variable("modes")
            f.line(f"{chosen} = g.answer")
        for number, branch in enumerate(modes.branches, start=1):
            with f.branch(f"{number} in {chosen}"):
                self.write(branch)

    def _establish(self, statement: ir.Establish) -> None:
        f, use = self.f, statement.use
        actions.make_picks(f, *statement.picks)
        whose = f"{values.plain(f, statement.source)}, {values.plain(f, statement.you)}"
        given = f"{f.module.name_bundle(use)}, {values.kept(f, use)}, {values.plain(f, statement.until)}"
        f.line(f"rt.establish(g, {whose}, {given})")
        self._settle_control(use)

    def _gets(self, statement: ir.Gets) -> None:
        f, you = self.f, values.plain(self.f, statement.you)
        actions.make_picks(f, statement.subject)
        until = actions.settled(f, statement.until, "until")
        gifts = [(f.module.name_bundle(use), values.kept(f, use)) for use in statement.uses]
        if statement.subject.type.many or len(gifts) > 1:
            # One bonus must not change the amount of the next.
            for at, (use, (bundle, arguments)) in enumerate(zip(statement.uses, gifts, strict=True)):
                if not use.bundle.changed and not all(isinstance(argument, ir.Constant) for argument in use.arguments):
                    gifts[at] = bundle, f.variable("arguments")
                    f.line(f"{gifts[at][1]} = {arguments}")
        with actions.each_of(f, statement.subject) as receiver:
            for bundle, arguments in gifts:
                f.line(f"rt.give(g, {you}, {receiver}, {bundle}, {arguments}, {until})")
        self._settle_control(*statement.uses)

    def _settle_control(self, *uses: ir.Use) -> None:
        """Control changes at once, and does not wait for the checks."""
        if any(hook_of(ability) == CONTROL for use in uses for ability in use.bundle.abilities):
            self.f.line("rt.settle_control(g, 0)")

    def _copy(self, copy: ir.Copy) -> None:
        f = self.f
        actions.make_picks(f, copy.subject, copy.original)
        original, face = values.plain(f, copy.original), f.variable("original")
        by_name = copy.original.type.kind == "card name"
        f.line(f"{face} = " + (f"g.book.cards.get({original}, g.table.blank)" if by_name else f"g.face[{original}]"))
        until = actions.settled(f, copy.until, "until")
        additions = sequence(
            sequence(
                [
                    literal(keyword.property.key),
                    literal(Prose().keyword(keyword, use.arguments)),
                    f.module.name_bundle(use),
                    values.kept(f, use),
                ]
            )
            for use in copy.uses
            if isinstance(keyword := use.given, Keyword)
        )
        with actions.each_of(f, copy.subject) as card:
            f.line(f"rt.become_copy(g, {values.plain(f, copy.you)}, {card}, {face}, {additions}, {until})")

    def _naming(self, naming: ir.Naming) -> None:
        f = self.f
        moves = f.variable("moves")
        f.line(f"{moves} = len(g.became)")
        self._statement(naming.action)
        moved = f"rt.moved_since(g, {moves})"
        f.line(f"{f.variable(naming.variable)} = {descriptions.one_or_all(naming.variable, moved)}")
        actions.hold(f, naming.variable)

    def _latest(self, value: ir.Expr) -> str:
        python = values.plain(self.f, value)
        return f"g.latest({python})" if _is_named_card(value) else python

    def _announce(self, announce: ir.Announce) -> None:
        f, event = self.f, announce.event
        if announce.is_own:
            announce_event(f, event, "event")
            return
        hooks = [f"before {event.key}" in f.survey.heard, event.logged_as, f.survey.is_listened_to(event)]
        if not any(hooks):
            return
        said = sequence([values.event_name(f, event), *map(self._latest, announce.values)])
        if hooks[0]:
            f.call(f"rt.replace_event(g, {said})", f.survey.asks(event))
        value, said = "g.answer" if hooks[0] else said, f.variable("announced")
        f.line(f"{said} = {value}")
        if event.logged_as:
            f.line(f"g.log = ({said}, g.log)")
        announce_event(f, event, said, "announce_later" if any(map(_is_named_card, announce.values)) else "announce")

    def _offer(self, offer: ir.Offer) -> None:
        f = self.f
        player = f.variable("mover")
        f.line(f"{player} = {values.plain(f, offer.player)}")
        if not offer.repeats:
            self._offer_once(offer, player, lambda: self.write(offer.passed))
            return
        if offer.is_one_declaration:
            f.line("rt.begin_declaration(g)")
        with f.loop():
            self.loops += 1
            self._offer_once(offer, player, lambda: f.line("break"))
            f.line("g.tick()")
            self.loops -= 1
        if offer.is_one_declaration:
            f.line("rt.end_declaration(g)")

    def _offer_once(self, offer: ir.Offer, player: str, passed: Callable[[], None]) -> None:
        f, module = self.f, self.f.module
        key = ("pass", offer.passing)
        if key not in module.package.symbols:
            name = module.declare(key, f"PASS_{slug(offer.passing, 'option').upper()}".replace("PASS_PASS", "PASS"))
            wording = offer.passing.replace("{", "{{").replace("}", "}}")
            module.add([(f'{name} = (Phrase("pass", {literal(wording)}),)', None)])
        moves = sequence(move.native or module.use(move) for move in offer.moves)
        f.call(f"rt.offer(g, {player}, {moves}, {module.use(key)})", True)
        with f.branch(f"g.answer is {module.use(key)}") as branch:
            passed()
        with f.inside(branch.otherwise):
            f.call(f"rt.make_move(g, {player})", True)
            self.write(offer.taken)

    def _deck_rule(self, rule: ir.Require) -> None:
        f = self.f
        kinds = literal([kind_shown(value) for value in rule.shown])
        said = sequence(
            [f'Phrase("deck rule", {literal(rule.message)}, {kinds})', *(values.plain(f, v) for v in rule.shown)]
        )
        with f.branch(f"not {values.code(f, rule.condition)}"):
            f.line(f"broken.append({said})")


def announce_event(f: Function, event: Event, said: str, how: str = "announce") -> None:
    if event.key in f.survey.remembered:
        f.line(f"rt.{how}(g, {said})")
    elif f.survey.is_listened_to(event):
        # In a moment, a listener may yet arrive.
        parts = [f"{said}[{at}]" for at in range(len(event.gaps) + 1)]
        with f.branch(f"g.moment or {unwrapped(values.may_be_heard(f, f'when {event.key}', parts))}"):
            f.line(f"rt.{how}(g, {said})")


def _is_named_card(value: ir.Expr) -> bool:
    is_card = value.type.kind == "thing" and bool(value.type.names - {PLAYER})
    return is_card and isinstance(ir.bare(value), ir.Variable) and getattr(value, "role", "") != "self"


def kind_shown(value: ir.Expr) -> str:
    return value.type.kind if value.type.kind in ("thing", "place", "card name", "counter") else "plain"


def _is_refill(change: ir.Assign) -> bool:
    pool, full = change.target, change.value
    if not isinstance(pool, ir.Read) or not isinstance(full, ir.Read) or change.operator != "=" or pool.type.many:
        return False
    return full.property is pool.property.maximum and ir.bare(full.subject) is ir.bare(pool.subject)
