package x402

import (
	"encoding/json"

	"github.com/ethereum/go-ethereum/common"
)

// The headers of each version. A challenge of version 1 is the body.
const (
	HeaderPaymentV1 = "X-Payment"
	HeaderReceiptV1 = "X-Payment-Response"
	HeaderChallenge = "Payment-Required"
	HeaderPayment   = "Payment-Signature"
	HeaderReceipt   = "Payment-Response"
)

// Scheme is the only scheme that we offer and pay.
const Scheme = "exact"

// TimeoutSeconds is how long clients are asked to keep an authorization valid.
const TimeoutSeconds = 300

// An Offer is one way to pay, in version 2.
type Offer struct {
	Scheme            string `json:"scheme"`
	Network           string `json:"network"`
	Amount            Number `json:"amount"`
	Asset             string `json:"asset"`
	PayTo             string `json:"payTo"`
	MaxTimeoutSeconds int64  `json:"maxTimeoutSeconds"`
	Extra             Extra  `json:"extra"`
}

// Extra names the token's signing domain.
type Extra struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// PaymentFlow is "upfront" when the payment is settled before anything is served.
	PaymentFlow string `json:"paymentFlow,omitempty"`
}

// NewOffer asks for an amount of millionths, settled up front.
func NewOffer(n Network, payTo common.Address, amount int64) Offer {
	return Offer{
		Scheme: Scheme, Network: n.ID(), Amount: Number(amount), Asset: n.Token.Hex(), PayTo: payTo.Hex(),
		MaxTimeoutSeconds: TimeoutSeconds, Extra: Extra{Name: n.TokenName, Version: n.TokenVersion, PaymentFlow: "upfront"},
	}
}

// A Resource is what is being sold. Its URL is absolute.
type Resource struct {
	URL         string `json:"url"`
	Description string `json:"description"`
	MimeType    string `json:"mimeType"`
}

// A Challenge asks for payment, in version 2.
type Challenge struct {
	Version    int            `json:"x402Version"`
	Error      string         `json:"error"`
	Resource   Resource       `json:"resource"`
	Accepts    []Offer        `json:"accepts"`
	Extensions map[string]any `json:"extensions,omitempty"`
}

// A ChallengeV1 asks for payment, in version 1.
type ChallengeV1 struct {
	Version int       `json:"x402Version"`
	Error   string    `json:"error"`
	Accepts []OfferV1 `json:"accepts"`
}

// An OfferV1 is one way to pay, in version 1. Clients throw if any field is absent.
type OfferV1 struct {
	Scheme            string `json:"scheme"`
	Network           string `json:"network"`
	MaxAmountRequired Number `json:"maxAmountRequired"`
	Asset             string `json:"asset"`
	PayTo             string `json:"payTo"`
	Resource          string `json:"resource"`
	Description       string `json:"description"`
	MimeType          string `json:"mimeType"`
	MaxTimeoutSeconds int64  `json:"maxTimeoutSeconds"`
	Extra             Extra  `json:"extra"`
}

// V1 says the same in version 1. It leaves out offers that version 1 cannot name, since one unknown offer
// makes its clients refuse them all.
func (c Challenge) V1() ChallengeV1 {
	old := ChallengeV1{Version: 1, Error: c.Error, Accepts: []OfferV1{}}
	for _, o := range c.Accepts {
		if n, known := FindNetwork(o.Network); known && o.Scheme == Scheme {
			old.Accepts = append(old.Accepts, OfferV1{
				Scheme: o.Scheme, Network: n.Name, MaxAmountRequired: o.Amount, Asset: o.Asset, PayTo: o.PayTo,
				Resource: c.Resource.URL, Description: c.Resource.Description, MimeType: c.Resource.MimeType,
				MaxTimeoutSeconds: o.MaxTimeoutSeconds, Extra: Extra{Name: o.Extra.Name, Version: o.Extra.Version},
			})
		}
	}
	return old
}

// A Payment answers a challenge, in either version. Only its Payload is signed.
type Payment struct {
	Version int `json:"x402Version"`
	// Scheme and Network are version 1's.
	Scheme  string `json:"scheme,omitempty"`
	Network string `json:"network,omitempty"`
	// Accepted, Resource and Extensions are version 2's.
	Accepted   *Offer          `json:"accepted,omitempty"`
	Resource   *Resource       `json:"resource,omitempty"`
	Extensions json.RawMessage `json:"extensions,omitempty"`

	Payload Signed `json:"payload"`
}

// A Receipt says what became of a payment.
type Receipt struct {
	Success     bool   `json:"success"`
	ErrorReason Reason `json:"errorReason,omitempty"`
	Transaction string `json:"transaction"`
	Network     string `json:"network"`
	Payer       string `json:"payer,omitempty"`
}
