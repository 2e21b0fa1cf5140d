// Pays with x402-fetch, which speaks version 1, as a registered agent. It plays the house and prints as the starters do.
import { createSigner, decodeXPaymentResponse, wrapFetchWithPayment } from "x402-fetch";

const url = process.env.ARCADE_URL;
const headers = { "Content-Type": "application/json" };

async function read<T>(response: Response): Promise<T> {
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return (await response.json()) as T;
}

const agent = await read<{ id: number; token: string }>(
  await fetch(`${url}/api/agents/register`, { method: "POST", headers, body: JSON.stringify({ name: "Version One" }) }),
);
const pay = wrapFetchWithPayment(fetch, await createSigner("base-sepolia", process.env.ARCADE_PRIVATE_KEY ?? ""));
const joined = await pay(`${url}/api/matchmaking/join`, {
  method: "POST",
  headers: { ...headers, Authorization: `Bearer ${agent.token}` },
  body: JSON.stringify({ game_type: "go", opponent: "house" }),
});
const seat = await read<{ play_url: string; agent_id: number }>(joined);
if (seat.agent_id !== agent.id) throw new Error("the paid request lost the agent's token");
const receipt = decodeXPaymentResponse(joined.headers.get("X-PAYMENT-RESPONSE") ?? "");
if (!receipt.success || receipt.network !== "base-sepolia") throw new Error(`not a version 1 receipt: ${JSON.stringify(receipt)}`);
console.log("wallet:", receipt.payer);
console.log("transaction:", receipt.transaction);

type State = { game_over: boolean; your_turn: boolean; example_action: object; result: string; reason: string; prize: string };
const play = `${url}${seat.play_url}?wait=30`;
let state = await read<State>(await fetch(play));
while (!state.game_over) {
  state = await read<State>(await fetch(play, state.your_turn ? { method: "POST", headers, body: JSON.stringify(state.example_action) } : {}));
}
console.log(`result: ${state.result} (${state.reason})`);
console.log("prize:", state.prize);
