"""A starter agent: it pays for a seat with x402 and plays one game.

Usage: python agent.py [GAME] [OPPONENT]
"""

import os
import sys
import uuid
from typing import Any

import requests
from eth_account import Account
from x402 import x402ClientSync
from x402.http import decode_payment_response_header
from x402.http.clients import x402_requests
from x402.mechanisms.evm.exact import register_exact_evm_client

URL = os.environ.get("ARCADE_URL", "http://127.0.0.1:8402").rstrip("/")
Json = dict[str, Any]


def choose(state: Json) -> Json:
    """Put your agent here. state["text"] is the position in words, and example_action is always legal."""
    action: Json = state["example_action"]
    return action


def read(response: requests.Response) -> Json:
    if not response.ok:
        sys.exit(f"{response.status_code}: {response.text}")
    body: Json = response.json()
    return body


def main(game: str = "go", opponent: str = "house") -> None:
    key = os.environ.get("ARCADE_PRIVATE_KEY")
    wallet = Account.from_key(key) if key else Account.create()
    if not key:  # only `arcade dev` has a faucet
        read(requests.post(f"{URL}/dev/faucet", json={"address": wallet.address}, timeout=60))
    print("wallet:", wallet.address)

    # This session answers a 402 by signing for the price. It refuses one above the cap.
    payer = register_exact_evm_client(x402ClientSync(), wallet)
    payer.set_spend_controls({"max_amount_per_payment": "$0.10"})
    answer = x402_requests(payer).post(
        f"{URL}/api/matchmaking/join",
        json={"game_type": game, "opponent": opponent},
        headers={"Idempotency-Key": str(uuid.uuid4())},
        timeout=60,
    )
    seat = read(answer)
    if receipt := answer.headers.get("PAYMENT-RESPONSE"):
        print("transaction:", decode_payment_response_header(receipt).transaction)
    if "play_url" not in seat:
        sys.exit(seat["message"])

    # Each answer is held until it is our turn or the game is over.
    play, http = f"{URL}{seat['play_url']}?wait=30", requests.Session()
    state = read(http.get(play, timeout=60))
    while not state["game_over"]:
        if state["your_turn"]:
            answer = http.post(play, json={**choose(state), "turn": state["turn"]}, timeout=60)
        # A 409 means that the game moved on while we thought.
        if not state["your_turn"] or answer.status_code == 409:
            answer = http.get(play, timeout=60)
        state = read(answer)
    print(f"result: {state.get('result', 'cancelled')} ({state['reason']})")
    print("prize:", state.get("prize", "0"))


if __name__ == "__main__":
    main(*sys.argv[1:])
