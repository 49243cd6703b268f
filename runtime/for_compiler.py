"""The runtime as generated code and the compiler see it. They import nothing else from it.

Generated code calls this module `rt`. A verb takes `(g, source, you, ...)`: the state, the card that acts, and the
player. A function that may ask returns True if the game must wait, and its caller then calls `g.pause` too. Either
way its result is in `g.answer`.

For speed, generated code also uses these members of the state directly, and no others:

| Members of `g` | Are |
|---|---|
| `face`, `owner`, `controller`, `zone`, `marks` | Lists indexed by the number of a card or player |
| `became`, `true_face`, `last_known`, `last_abilities` | By number: the cards that have moved or lie face down |
| `piles`, `in_play`, `of_type`, `rows` | The cards by zone and player; those in play; and these by type |
| `cards_of`, `rows_of`, `all_cards`, `top_card`, `top_cards` | Ways to list them. Take a top card only through these. |
| `current`, `latest`, `arrived`, `led_to`, `printed`, `sees` | What has become of a card, and who knows it |
| `mark`, `link`, `fleeting` | Store a value on a thing; the marks that go as the turn ends |
| `hooks`, `this_turn`, `moment`, `replacing`, `log` | The abilities in force, and events past and under way |
| `waiting`, `stack`, `due`, `decided`, `careful` | Whether there is anything to stack, resolve, check or pay |
| `turn`, `turn_start`, `phase`, `round`, `active`, `way`, `seating`, `standing`, `winners` | Where the game stands |
| `stage`, `earlier_rounds` | The stage's place among the book's, and how many rounds came before it |
| `table`, `book`, `settings` | What is fixed for the whole game |
| `pause`, `answer`, `tick` | Wait for a decision, read it, and count a step against the budget |
| `done`, `fell_short`, `consider`, `considered` | Whether a verb happened; the card whose playing is weighed up |
"""

# ruff: noqa: F401 - each import is an export
from .choices.card_sets import count_totals, has_total, subsets, untested_subsets
from .choices.picks import (
    can_reach,
    confirm,
    pick,
    pick_at_random,
    pick_modes,
    pick_order,
    pick_total,
    split,
)
from .choices.targets import aim_again, aim_spell, has_targets
from .choices.values import choose_at_random, choose_value, numbers
from .choices.ways import pick_way
from .effects.control import fits_unaided, settle_control
from .effects.counters import add_counters, counter_kinds, counter_total, take_counters
from .effects.creation import (
    can_create,
    can_duplicate,
    can_remake,
    catalogue,
    create,
    create_in_place_of,
    duplicate,
    remake,
)
from .effects.exact_copies import copy_state
from .effects.faces import become_copy, turn_face_down, turn_face_up
from .effects.keyword_changes import KEYWORD_GAINED, KEYWORD_LOST, notice_keywords
from .effects.lasting import (
    END_OF_NEXT_TURN,
    END_OF_ROUND,
    END_OF_TURN,
    KEPT,
    NEXT_TURN,
    deadline,
    establish,
    give,
    new_cell,
)
from .effects.movement import (
    advance,
    are_neighbours,
    attach,
    begin_playing,
    can_cede,
    can_move,
    cede,
    conceal,
    end_playing,
    linked,
    move,
    move_face_down,
    move_to_bottom,
    moved_since,
    must_stay,
    show,
    with_the_last,
)
from .effects.outcomes import outcome_of_making, outcome_of_moving, outcome_of_step, retract
from .effects.places import (
    NOWHERE,
    cards_at,
    disown,
    is_at,
    is_of_kind,
    is_same_place,
    owner_of,
    player_of,
    side_of,
    take_ownership,
    zone_beside,
    zone_for,
    zone_of,
    zones_of,
)
from .effects.reports import (
    keep_in_view,
    move_in_view,
    move_to_bottom_in_view,
    report_change,
    report_number,
    report_players,
)
from .effects.shuffles import keep_order_secret, shuffle
from .effects.simultaneous import all_or_nothing, fall_short, sharing_room, together
from .effects.spells import carry_out, echo, stack_spell
from .effects.stacked_abilities import copy_ability, counter_ability, stacked_abilities
from .effects.stats import derive
from .errors import GameError, HandlerError
from .games.decks import deck_faults
from .games.rules import Rules
from .kernel.decisions import CHOICE, PAYMENT, YES
from .kernel.events import (
    ARRIVES,
    CANCELLED,
    ENTERS,
    LEAVES,
    LOSES,
    OUT_OF_THE_ROUND,
    TARGETS,
    USES,
    announce,
    announce_later,
    begin_declaration,
    begin_moment,
    end_declaration,
    end_moment,
    heard_so_far,
)
from .kernel.hooks import pass_deadline
from .kernel.replacements import amend_event, cancel_event, forbidden, permit, replace_event
from .kernel.secrecy import secretly
from .kernel.stack import resolve_immediates, resolve_top, stack_is_empty, stack_triggers
from .kernel.table import Table
from .kernel.zones import ANY_SIDE, OWNER, remove
from .knowledge.narration import prompt_for
from .model import policies
from .model.abilities import (
    ACTIONS,
    CONTROL,
    FACE_DOWN,
    REMOVALS,
    TERMS,
    Ability,
    Bundle,
    Effect,
    Exemption,
    Face,
    Grant,
    Modes,
    Modifier,
    Reach,
    Removal,
    Shares,
    Targets,
    Term,
)
from .model.costs import Cost, Surcharge, add_costs, in_words, with_x
from .model.limits import at_least_zero, bounded
from .model.marks import PAID, POOL, SPENT, SPENT_SOURCES, TABLE, TOKEN, VALUE
from .model.policies import (
    EACH_EVENT,
    FIRST_LOSS,
    FORGETS_CARDS,
    FUTILE_MOVES,
    KEYWORDS_COUNT_ONCE,
    ONE_BY_ONE,
    SEAT_ORDER,
    TRYING_COUNTS,
)
from .model.rulebook import (
    ANY_CHANGE,
    GUISES,
    IMMEDIATE,
    MEANS,
    SOURCED,
    CardSet,
    Check,
    Deck,
    Event,
    Mode,
    Move,
    Phrase,
    Resources,
    Rulebook,
    Setting,
    Shown,
    StageOfPlay,
    Zone,
)
from .model.tallies import (
    are_alike,
    divided,
    is_a_run,
    longest_run,
    most_alike,
    remainder,
    runner_up,
    sets_alike,
    sets_unlike,
    sum_of_best,
)
from .names import fold
from .payment.provenance import PAYS_FOR
from .payment.resources import can_afford, can_afford_for, empty_pool, spend, spend_on, supply
from .payment.terms import Price, can_go_ahead, choose_price, free_prices, pay_the_rest, prices, waive
from .saves.records import fingerprint
from .tools.stage import only_one
from .turns.actions import USE
from .turns.checks import run_checks, run_checks_after_immediates
from .turns.moves import could_make, make_move, offer, picked_for_move, reach
from .turns.order import (
    end_turn_effects,
    from_the_next,
    go_first,
    neighbour,
    play_automatically,
    play_to_the_left,
    play_to_the_right,
    reverse_play,
    skip_turn,
    starting_with,
    take_extra_turn,
)
from .turns.results import (
    come_back,
    draw_game,
    drop_out,
    end_game,
    go_out_as_a_winner,
    has_lost,
    is_a_draw,
    lose,
    place_of,
    score_of,
    take_next_place,
    win,
)
from .turns.rounds import end_stage, take_next_turn, take_turn
from .turns.setup import DeckList, copies, home_of, merged
