// A starter agent: it pays for a seat with x402 and plays one game.
// Usage: npm start -- [GAME] [OPPONENT]
import { ExactEvmScheme } from "@x402/evm/exact/client";
import { decodePaymentResponseHeader, wrapFetchWithPaymentFromConfig } from "@x402/fetch";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";

const url = (process.env.ARCADE_URL ?? "http://127.0.0.1:8402").replace(/\/+$/, "");
const [game = "go", opponent = "house"] = process.argv.slice(2);

// The fields that every game has. Its own stand beside them.
interface State {
  game_over: boolean;
  your_turn: boolean;
  turn: number;
  text: string;
  example_action: object;
  result?: string;
  reason?: string;
  prize?: string;
}

// Put your agent here. state.text is the position in words, and example_action is always legal.
async function choose(state: State): Promise<object> {
  return state.example_action;
}

function post(body: object, headers: Record<string, string> = {}): RequestInit {
  return { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) };
}

async function read<T>(response: Response): Promise<T> {
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return (await response.json()) as T;
}

const key = process.env.ARCADE_PRIVATE_KEY?.trim().replace(/^0x/, "");
const wallet = privateKeyToAccount(key ? `0x${key}` : generatePrivateKey());
// Only `arcade dev` has a faucet.
if (!key) await read(await fetch(`${url}/dev/faucet`, post({ address: wallet.address })));
console.log("wallet:", wallet.address);

// This fetch answers a 402 by signing for the price. It refuses one above the cap.
const pay = wrapFetchWithPaymentFromConfig(fetch, {
  schemes: [{ network: "eip155:*", client: new ExactEvmScheme(wallet) }],
  spendControls: { maxAmountPerPayment: "$0.10" },
});
const joined = await pay(`${url}/api/matchmaking/join`, post({ game_type: game, opponent }, { "Idempotency-Key": crypto.randomUUID() }));
const seat = await read<{ play_url?: string; message: string }>(joined);
const receipt = joined.headers.get("PAYMENT-RESPONSE");
if (receipt) console.log("transaction:", decodePaymentResponseHeader(receipt).transaction);
if (!seat.play_url) throw new Error(seat.message);

// Each answer is held until it is our turn or the game is over.
const play = `${url}${seat.play_url}?wait=30`;
let state = await read<State>(await fetch(play));
while (!state.game_over) {
  const answer = await fetch(play, state.your_turn ? post({ ...(await choose(state)), turn: state.turn }) : {});
  // A 409 means that the game moved on while we thought.
  state = await read<State>(answer.status === 409 ? await fetch(play) : answer);
}
console.log(`result: ${state.result ?? "cancelled"} (${state.reason})`);
console.log("prize:", state.prize ?? "0");
