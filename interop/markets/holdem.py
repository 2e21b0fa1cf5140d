"""Answers a JSON list of poker questions on standard input with pokerkit."""

import json
import sys
import warnings
from typing import Any

from pokerkit import Automation, Mode, NoLimitTexasHoldem, StandardHighHand, State

AUTOMATIONS = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.RUNOUT_COUNT_SELECTION,
    Automation.HOLE_CARDS_SHOWING_OR_MUCKING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
)


def rank(cards: str) -> dict[str, object]:
    entry = StandardHighHand.from_game(cards).entry
    return {"index": entry.index, "label": entry.label.value}


def advance(state: State, board: list[str]) -> None:
    """Deal on until a player has a decision to make or the hand is over."""
    while state.can_burn_card("??"):
        state.burn_card("??")
        count = state.board_dealing_count
        state.deal_board("".join(board[:count]))
        del board[:count]


def replay(deal: dict[str, Any]) -> dict[str, object]:
    big_blind = deal["big_blind"]
    state = NoLimitTexasHoldem.create_state(
        AUTOMATIONS,
        True,
        0,
        (big_blind // 2, big_blind),
        big_blind,
        deal["stacks"],
        2,
        mode=Mode.CASH_GAME,
    )
    for hole in deal["holes"]:
        state.deal_hole(hole)
    advance(state, deal["board"])

    decisions = []
    for action in deal["actions"]:
        decisions.append(
            {
                "dealer": state.actor_index == 1,
                "pot": state.total_pot_amount,
                "to_call": state.checking_or_calling_amount,
                "min_raise": state.min_completion_betting_or_raising_to_amount,
                "max_raise": state.max_completion_betting_or_raising_to_amount,
            }
        )
        if action["action"] == "fold":
            state.fold()
        elif action["action"] == "raise":
            state.complete_bet_or_raise_to(action["amount"])
        else:
            state.check_or_call()
        advance(state, deal["board"])
    if state.status or deal["board"]:
        raise ValueError(f"pokerkit ends this hand at another point: {deal}")
    return {"decisions": decisions, "stacks": state.stacks}


def main() -> None:
    # Folding when a check is free is legal in a cash game, and random players do it.
    warnings.filterwarnings("ignore", "There is no reason for this player to fold")
    answer = rank if sys.argv[1] == "ranks" else replay
    json.dump([answer(question) for question in json.load(sys.stdin)], sys.stdout)


if __name__ == "__main__":
    main()
