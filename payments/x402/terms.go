package x402

import (
	"bytes"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// maxValue bounds what a version 1 payment may overpay: a billion USDC.
const maxValue = 1e15

// erc6492Suffix ends the signature of a wallet that is still to be deployed. USDC knows nothing of it, and
// deploying the wallet would mean sending any call that the payer likes.
var erc6492Suffix = bytes.Repeat([]byte{0x64, 0x92}, 16)

func (p Payment) scheme() string {
	if p.Version == 2 {
		return p.Accepted.Scheme
	}
	return p.Scheme
}

func (p Payment) network() string {
	if p.Version == 2 {
		return p.Accepted.Network
	}
	return p.Network
}

// Meets checks a complete payment against our own terms, as far as that needs no chain. Its error is a
// [RefusedError].
func (p Payment) Meets(n Network, payTo common.Address, price int64) error {
	auth := p.Payload.Authorization
	switch {
	case p.scheme() != Scheme:
		return InvalidScheme.Refuse("only the scheme %q is accepted", Scheme)
	case !n.Is(p.network()):
		return InvalidNetwork.Refuse("pay on %s", n.In(p.Version))
	case auth.To != payTo || auth.From == payTo:
		return WrongRecipient.Refuse("pay to %s, from another wallet", payTo)
	case p.Version == 1 && (auth.Value < Number(price) || auth.Value > maxValue):
		return WrongValueV1.Refuse("the value must be %d millionths of a USDC", price)
	case p.Version == 2 && auth.Value != Number(price):
		return WrongValue.Refuse("the value must be exactly %d millionths of a USDC", price)
	case p.Version == 2 && (!strings.EqualFold(p.Accepted.Asset, n.Token.Hex()) ||
		!strings.EqualFold(p.Accepted.PayTo, payTo.Hex()) || p.Accepted.Amount != Number(price)):
		return InvalidRequirements.Refuse(`"accepted" is not the offer in the challenge`)
	case bytes.HasSuffix(p.Payload.Signature, erc6492Suffix):
		return UndeployedWallet.Refuse("deploy the wallet first, and sign without the ERC-6492 wrapper")
	}
	return nil
}
