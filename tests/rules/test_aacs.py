"""What the scenario cases do not cover: the four verbs, this project's additions, the switches."""

import pytest

import poltroon
from poltroon import (
    Act,
    Declare,
    Flee,
    IllegalOrder,
    Move,
    Protect,
    ScriptedDice,
    advance,
    pending,
    submit,
)
from poltroon.aacs import events as e
from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Grant, Remove, Rule, Wound
from tests.support.rules import HIT, MISS, PARTY_MOVES, encounter, figure, only, play_round

ALDRIC, MIRA = figure("Aldric", "sword", upp="797777"), figure("Mira", "bow", "mend", upp="787777")
GRAK = figure("Grak", "sword")


def test_the_exported_names_are_the_released_ones():
    released = (
        "Act Ambiguous BadInput Declare Dice Flee IllegalOrder Move PoltroonError Protect"
        " RandomDice"
        " ScriptedDice advance duel_odds fight_duel parse_fighter pending read_rulebook"
        " read_scenario"
        " submit suggest view"
    )
    assert set(released.split()) <= set(poltroon.__all__)


def test_questions_come_in_the_rules_order():
    state, dice, asked = encounter([ALDRIC], [GRAK]), ScriptedDice(PARTY_MOVES), []
    for answer in (Move(0, "hold"), Declare(1, "stand"), Declare(0, "stand"), None):
        advance(state, dice)
        asked.append([(question.topic, question.side) for question in pending(state)])
        if answer:
            submit(state, answer)
    assert asked == [[("move", 0)], [("stance", 1)], [("stance", 0)], [("act", 0), ("act", 1)]]


def test_an_order_can_be_changed_until_it_is_used():
    state, dice = encounter([ALDRIC], [GRAK], range=4), ScriptedDice(PARTY_MOVES)
    advance(state, dice)
    submit(state, Move(0, "open"))
    submit(state, Move(0, "close"))
    advance(state, dice)
    assert state.range == 3
    with pytest.raises(IllegalOrder, match="already_moved"):
        submit(state, Move(0, "open"))


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (Move(1, "close"), "not_moving_side"),
        (Flee(1), "cannot_flee"),
        (Act("Aldric", target="Mira"), "not_a_foe"),
        (Act("Aldric", weapon="bow"), "not_carried"),
        (Act("Nobody"), "no_such_figure"),
        (Act("Aldric", "carry", "Mira"), "not_fallen"),
        (Act("Mira", "heal", "Grak", "mend"), "not_a_friend"),
        (Rule("Aldric"), "nothing_to_rule"),
    ],
)
def test_an_illegal_order_is_refused_with_its_reason(order, reason):
    state = encounter([ALDRIC, MIRA], [GRAK])
    advance(state, ScriptedDice(PARTY_MOVES))
    with pytest.raises(IllegalOrder) as refusal:
        submit(state, order)
    assert refusal.value.reason == reason


def test_an_order_that_became_illegal_gives_way_and_an_event_says_why():
    state = encounter([ALDRIC], [GRAK], range=3)
    events = play_round(state, PARTY_MOVES + MISS * 2, Act("Aldric", "evade"), Declare(0, "charge"))
    assert only(e.Overruled, events) == [e.Overruled("Aldric", "charging", "Aldric")]


def test_a_figure_with_no_choice_is_not_asked():
    state = encounter([ALDRIC, MIRA], [GRAK], range=5)
    advance(state, ScriptedDice(PARTY_MOVES))
    for order in (Move(0, "hold"), Declare(0, "stand"), Declare(1, "stand")):
        submit(state, order)
    advance(state, ScriptedDice([]))
    assert [question.figure for question in pending(state)] == ["Mira", "Grak"]


def test_targets_and_protection_carry_over():
    state = encounter([ALDRIC, MIRA], [figure("Grak", count=2)], range=3)
    play_round(state, PARTY_MOVES + MISS, Act("Aldric", target="Grak 2"), Protect("Mira"))
    events = play_round(state, PARTY_MOVES + MISS)
    assert [attack.target for attack in only(e.Attacked, events)] == ["Grak 2"]
    assert e.Idled("Mira", "protected") in events


def test_the_surprised_side_cannot_attack_and_no_initiative_is_rolled():
    state = encounter([ALDRIC], [GRAK], surprised="Party")
    events = play_round(state, MISS)
    assert (state.moving, only(e.Idled, events)) == (1, [e.Idled("Aldric", "surprised")])
    assert len(only(e.Attacked, play_round(state, PARTY_MOVES + MISS * 2))) == 2


def test_healing_wakes_the_unconscious_and_spends_a_use():
    state = encounter([ALDRIC, MIRA], [GRAK], range=5)
    edit(state, Wound("Aldric", 15))
    play_round(state, [*PARTY_MOVES, 2, 3], Act("Mira", "heal", "Aldric", "mend"))
    aldric = state.named["Aldric"]
    assert (aldric.wounds, aldric.status, state.named["Mira"].spent) == (
        10,
        "standing",
        {"mend": 1},
    )


def test_the_dead_cannot_be_healed():
    state = encounter([ALDRIC, MIRA], [GRAK])
    edit(state, Wound("Aldric", 99))
    with pytest.raises(IllegalOrder, match="beyond_healing"):
        play_round(state, PARTY_MOVES, Act("Mira", "heal", "Aldric", "mend"))


def test_a_carried_friend_escapes_with_the_side():
    state = encounter([ALDRIC, MIRA], [GRAK], range=5)
    edit(state, Wound("Aldric", 15))
    play_round(state, PARTY_MOVES, Act("Mira", "carry", "Aldric"), Move(0, "open"))
    events = play_round(state, PARTY_MOVES, Move(0, "open"))
    assert only(e.Escaped, events) == [e.Escaped(("Mira",), ("Aldric",))]


def test_a_bearer_who_falls_drops_the_friend():
    state = encounter([ALDRIC, MIRA, figure("Tam")], [GRAK], range=5)
    edit(state, Wound("Aldric", 15))
    play_round(state, PARTY_MOVES, Act("Mira", "carry", "Aldric"))
    edit(state, Wound("Mira", 15))
    assert state.named["Mira"].carrying is None


def test_a_modifier_is_named_for_its_rounds_and_then_gone():
    state = encounter([ALDRIC], [figure("Grak")], range=3)
    edit(state, Grant("Aldric", "bless", 1, 2))
    rolls = [only(e.Attacked, play_round(state, PARTY_MOVES + MISS))[0].roll for _ in range(3)]
    assert [("bless", 1) in roll.modifiers for roll in rolls] == [True, True, False]


def test_removing_the_last_foe_ends_the_fight():
    state = encounter([ALDRIC], [GRAK])
    advance(state, ScriptedDice(PARTY_MOVES))
    edit(state, Remove("Grak"))
    assert (state.ending, state.winner) == ("defeat", 0)


def test_initiative_once():
    state = encounter([ALDRIC], [GRAK], range=6, rules={"encounter": {"initiative_once": True}})
    play_round(state, [1, 1, 6, 6])
    assert only(e.InitiativeRolled, play_round(state, [])) == []
    assert state.moving == 1


def test_protected_figures_may_shoot():
    state = encounter(
        [ALDRIC, MIRA], [GRAK], range=4, rules={"encounter": {"protected_may_shoot": True}}
    )
    events = play_round(state, PARTY_MOVES + MISS, Protect("Mira"))
    assert [attack.figure for attack in only(e.Attacked, events)] == ["Mira"]


def test_untrained_weapons_take_the_penalty_and_level_zero_does_not():
    trained = GRAK | {"skills": {"melee": 0}}
    state = encounter([ALDRIC], [trained], rules={"encounter": {"untrained_penalty": -3}})
    attacks = only(e.Attacked, play_round(state, PARTY_MOVES + MISS * 2))
    assert [attack.roll.total for attack in attacks] == [0, 3]


def classic_fight():
    return encounter(
        [ALDRIC],
        [figure("Grak", upp="987777")],
        range=3,
        rules={"encounter": {"classic_wounds": True}},
    )


def test_a_classic_first_wound_falls_whole_on_one_characteristic_and_can_knock_out():
    state = classic_fight()
    play_round(state, [*PARTY_MOVES, *HIT, 3, 3, 2, 3])
    assert (state.named["Grak"].lost, state.named["Grak"].status) == ((1, 0, 7), "unconscious")


def test_later_classic_wounds_are_spread_die_by_die():
    state = classic_fight()
    play_round(state, [*PARTY_MOVES, *HIT, 1, 1, 1, 1])
    play_round(state, [*PARTY_MOVES, *HIT, 6, 5, 4])
    assert (state.named["Grak"].lost, state.named["Grak"].status) == ((7, 6, 5), "standing")


def test_classic_wounds_kill_when_all_three_are_gone():
    state = classic_fight()
    edit(state, Wound("Grak", 24))
    assert state.named["Grak"].status == "dead"


def test_two_figures_cannot_carry_one_friend():
    state = encounter([ALDRIC, MIRA, figure("Tam")], [GRAK], 6)
    edit(state, Wound("Aldric", 14))
    advance(state, ScriptedDice(PARTY_MOVES))
    submit(state, Act("Mira", "carry", "Aldric"))
    with pytest.raises(IllegalOrder) as refusal:
        submit(state, Act("Tam", "carry", "Aldric"))
    assert refusal.value.reason == "already_carried"

    submit(state, Act("Mira", "evade"))
    submit(state, Act("Tam", "carry", "Aldric"))
    assert state.named["Tam"].order.target == "Aldric"
