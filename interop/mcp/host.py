"""Plays one paid game with the official MCP client, and prints what happened as JSON.

host.py http URL      pays with the official x402 client, from the key in WALLET_KEY
host.py stdio COMMAND...  leaves paying to the server
"""

import asyncio
import json
import os
import sys
from typing import Any

from eth_account import Account
from mcp import Client, StdioServerParameters
from x402 import x402Client
from x402.mechanisms.evm import EthAccountSigner
from x402.mechanisms.evm.exact.register import register_exact_evm_client
from x402.schemas import PaymentRequired

JOIN = {"game_type": "reasoning", "opponent": "house"}


async def sign(challenge: Any) -> Any:
    payer = x402Client()
    register_exact_evm_client(
        payer, EthAccountSigner(Account.from_key(os.environ["WALLET_KEY"]))
    )
    payment = await payer.create_payment_payload(
        PaymentRequired.model_validate(challenge)
    )
    return payment.model_dump(by_alias=True)


async def main(transport: str, target: str, *args: str) -> None:
    server = StdioServerParameters(
        command=target, args=list(args), env=dict(os.environ)
    )
    async with Client(target if transport == "http" else server) as host:

        async def call(name: str, **arguments: Any) -> Any:
            result = await host.call_tool(name, arguments)
            if result.is_error:
                raise RuntimeError(result.content)
            return result.structured_content

        tools = [tool.name for tool in (await host.list_tools()).tools]
        joined = await host.call_tool("arcade_join_match", JOIN)
        challenged = joined.is_error
        if challenged:
            meta: Any = {"x402/payment": await sign(joined.structured_content)}
            joined = await host.call_tool("arcade_join_match", JOIN, meta=meta)
        seat = joined.structured_content["play_token"]
        state = await call("arcade_wait", play_token=seat)
        while not state["game_over"]:
            if state["your_turn"]:
                move = json.dumps(state["example_action"])
                state = await call(
                    "arcade_make_move", play_token=seat, move=move, turn=state["turn"]
                )
            else:
                state = await call("arcade_wait", play_token=seat)
        receipt = (joined.meta or {})["x402/payment-response"]
        print(
            json.dumps(
                {
                    "tools": tools,
                    "challenged": challenged,
                    "receipt": receipt,
                    "end": state,
                }
            )
        )


asyncio.run(main(*sys.argv[1:]))
