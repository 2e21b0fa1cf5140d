// The official facilitator behind HTTP on loopback. It prints its URL.
// Arguments: the RPC URL, a throwaway key with ETH, a bearer token, and the one x402 version to announce.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { x402Facilitator } from "@x402/core/facilitator";
import { toFacilitatorEvmSigner } from "@x402/evm";
import { registerExactEvmScheme } from "@x402/evm/exact/facilitator";
import { createWalletClient, http, nonceManager, publicActions } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { baseSepolia } from "viem/chains";

const [rpcURL, key, token, version] = process.argv.slice(2);
const account = privateKeyToAccount(key, { nonceManager });
const chain = { ...baseSepolia, rpcUrls: { default: { http: [rpcURL] } } };
const client = createWalletClient({ account, chain, transport: http(rpcURL), pollingInterval: 100 }).extend(publicActions);
const facilitator = registerExactEvmScheme(new x402Facilitator(), {
  signer: toFacilitatorEvmSigner({ ...client, address: account.address }),
  networks: "eip155:84532",
});

async function answer(request) {
  if (request.url === "/supported") {
    const supported = facilitator.getSupported();
    return { ...supported, kinds: supported.kinds.filter((kind) => kind.x402Version === Number(version)) };
  }
  const { paymentPayload, paymentRequirements } = await json(request);
  return facilitator[request.url === "/settle" ? "settle" : "verify"](paymentPayload, paymentRequirements);
}

const server = createServer(async (request, response) => {
  if (request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
  try {
    response.end(JSON.stringify(await answer(request)));
  } catch (error) {
    console.error(error);
    response.writeHead(500).end();
  }
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
