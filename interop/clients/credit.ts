// Prepays, signs in and plays from credit with @x402/fetch and the official extensions, as docs/credit.md says.
import { decodePaymentRequiredHeader } from "@x402/core/http";
import { registerExactEvmScheme } from "@x402/evm/exact/client";
import { type DiscoveryExtension, validateDiscoveryExtension } from "@x402/extensions/bazaar";
import { createSIWxClientHook } from "@x402/extensions/sign-in-with-x";
import { wrapFetchWithPayment, x402Client, x402HTTPClient } from "@x402/fetch";
import { privateKeyToAccount } from "viem/accounts";

const url = process.env.ARCADE_URL;
const signer = privateKeyToAccount(process.env.ARCADE_PRIVATE_KEY as `0x${string}`);
const client = new x402HTTPClient(registerExactEvmScheme(new x402Client(), { signer })).onPaymentRequired(createSIWxClientHook(signer));
const pay = wrapFetchWithPayment(fetch, client);

async function call(path: string, body?: object): Promise<Record<string, string>> {
  const response = await pay(url + path, body && { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${path}: ${response.status}: ${await response.text()}`);
  return (await response.json()) as Record<string, string>;
}

const asked = await fetch(`${url}/api/matchmaking/join`, { method: "POST", body: '{"game_type": "go"}' });
const challenge = decodePaymentRequiredHeader(asked.headers.get("PAYMENT-REQUIRED") ?? "");
console.log("bazaar:", validateDiscoveryExtension(challenge.extensions?.bazaar as DiscoveryExtension).valid);

console.log("wallet:", signer.address);
await call("/api/wallet/deposit", { amount: "0.50" });
const seat = await call("/api/matchmaking/join", { game_type: "text_adventure", pay_with: "credit" });
console.log("seat:", seat.status);
console.log("credit:", (await call("/api/wallet")).credit);
console.log("withdrawn:", (await call("/api/wallet/withdraw", {})).amount);
