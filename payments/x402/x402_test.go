package x402_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/payments/x402"
)

const (
	signature = "0xbde0f5e6051577af419797b621c0571e280febcd44a508a202347f06e3f529a97d1c8f7c65fa117406682a6a20e2ec73f371323d4f34e1b9b67de0ce86d10dcc1b"
	payload   = `{"signature":"` + signature + `","authorization":{"from":"0x19E7E376E7C213B7E7e7e46cc70A5dD086DAff2A",
		"to":"0x2222222222222222222222222222222222222222","value":"10000","validAfter":"0","validBefore":"2000000000",
		"nonce":"0x3333333333333333333333333333333333333333333333333333333333333333"}}`
	offer = `{"scheme":"exact","network":"eip155:84532","amount":"10000","asset":"0x036CbD53842c5426634e7929541eC2318f3dCF7e",
		"payTo":"0x2222222222222222222222222222222222222222","maxTimeoutSeconds":300,"extra":{"name":"USDC","version":"2","paymentFlow":"upfront"}}`
	paymentV1 = `{"x402Version":1,"scheme":"exact","network":"base-sepolia","payload":` + payload + `}`
	// The note makes the two base64 alphabets differ.
	paymentV2 = `{"x402Version":2,"note":"???>>>","accepted":` + offer + `,"payload":` + payload + `}`
)

var (
	payee  = common.Address(bytes.Repeat([]byte{0x22}, 20))
	vector = x402.Authorization{
		From: common.HexToAddress("0x19E7E376E7C213B7E7e7e46cc70A5dD086DAff2A"), To: payee,
		Value: 10000, ValidBefore: 2000000000, Nonce: common.Hash(bytes.Repeat([]byte{0x33}, 32)),
	}
)

func header(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func reasonOf(err error) x402.Reason {
	if refusal, ok := errors.AsType[*x402.RefusedError](err); ok {
		return refusal.Reason
	}
	return ""
}

func TestSigningMatchesTheOfficialClients(t *testing.T) {
	assert.Equal(t, "0x02fa7265e7c5d81118673727957699e4d68f74cd74b7db77da710fe8a2c7834f", x402.Base.DomainSeparator().Hex())
	assert.Equal(t, "0x71f17a3b2ff373b803d70a5a07c046c1a2bc8e89c09ef722fcb047abe94c9818", x402.BaseSepolia.DomainSeparator().Hex())
	assert.Equal(t, "0x6593f1eaf4191d09def9592d52d61750e9dc0971dc3f7e12a9be531fa43781e1", vector.Digest(x402.BaseSepolia).Hex())
	key, err := crypto.ToECDSA(bytes.Repeat([]byte{0x11}, 32))
	require.NoError(t, err)
	signed, err := vector.Sign(x402.BaseSepolia, key)
	require.NoError(t, err)
	assert.Equal(t, signature, signed.Signature.String())
}

func TestEverySpellingOfAPaymentReadsTheSame(t *testing.T) {
	for _, text := range []string{paymentV1, paymentV2, paymentV2 + " ", strings.ReplaceAll(paymentV2, `"10000"`, `10000`)} {
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawStdEncoding, base64.URLEncoding, base64.RawURLEncoding} {
			p, err := x402.DecodePayment(encoding.EncodeToString([]byte(text)))
			require.NoError(t, err)
			assert.Equal(t, vector, p.Payload.Authorization)
			assert.NoError(t, p.Meets(x402.BaseSepolia, payee, 10000))
		}
	}
}

var unreadable = map[string]x402.Reason{
	"":                                 x402.InvalidPayload,
	paymentV2:                          x402.InvalidPayload,
	header(`[]`):                       x402.InvalidPayload,
	header(`null`):                     x402.InvalidVersion,
	header(`{"x402Version":3}`):        x402.InvalidVersion,
	header(`{"x402Version":2}`):        x402.InvalidPayload,
	header(strings.Repeat("[", 11000)): x402.InvalidPayload,
	header(paymentV1 + strings.Repeat(" ", x402.MaxHeaderBytes)): x402.InvalidPayload,
	header(`{"x402Version":1,"scheme":"exact"}`):                 x402.InvalidPayload,
	header(strings.Replace(paymentV1, `"10000"`, `"-1"`, 1)):     x402.InvalidPayload,
	header(strings.Replace(paymentV1, `"10000"`, `"0.01"`, 1)):   x402.InvalidPayload,
	header(strings.Replace(paymentV1, `"10000"`, `1e4`, 1)):      x402.InvalidPayload,
	header(strings.Replace(paymentV1, `0x3333`, `0x`, 1)):        x402.InvalidPayload,
}

func TestUnreadablePayments(t *testing.T) {
	for value, want := range unreadable {
		_, err := x402.DecodePayment(value)
		assert.Equal(t, want, reasonOf(err), "%.80s", value)
	}
}

func TestAValueThatWouldWrapIsRefused(t *testing.T) {
	p, err := x402.DecodePayment(header(strings.Replace(paymentV1, `"10000"`, `"18446744073709561616"`, 1))) // 2^64 + 10000
	require.NoError(t, err)
	assert.Equal(t, x402.WrongValueV1, reasonOf(p.Meets(x402.BaseSepolia, payee, 10000)))
}

func TestChallengeInBothVersions(t *testing.T) {
	good := x402.NewOffer(x402.BaseSepolia, payee, 10000)
	written, err := json.Marshal(good)
	require.NoError(t, err)
	assert.JSONEq(t, offer, string(written))

	unknown := good
	unknown.Scheme = "upto"
	written, err = json.Marshal(x402.Challenge{Resource: x402.Resource{URL: "https://arcade.test/join"}, Accepts: []x402.Offer{unknown, good}}.V1())
	require.NoError(t, err)
	assert.JSONEq(t, `{"x402Version":1,"error":"","accepts":[{"scheme":"exact","network":"base-sepolia","maxAmountRequired":"10000",
		"asset":"0x036CbD53842c5426634e7929541eC2318f3dCF7e","payTo":"0x2222222222222222222222222222222222222222",
		"resource":"https://arcade.test/join","description":"","mimeType":"","maxTimeoutSeconds":300,"extra":{"name":"USDC","version":"2"}}]}`, string(written))
}

func FuzzPaymentHeader(f *testing.F) {
	for _, text := range []string{paymentV1, paymentV2, `{"x402Version":2,"accepted":{"scheme":"upto"}}`} {
		f.Add([]byte(text))
	}
	for value := range unreadable {
		f.Add([]byte(value))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		// As a header it tries the base64, and inside one the JSON.
		for _, value := range []string{string(data), header(string(data))} {
			p, err := x402.DecodePayment(value)
			if err == nil {
				err = p.Meets(x402.BaseSepolia, payee, 10000)
			}
			if err != nil {
				require.NotEmpty(t, reasonOf(err))
				require.Less(t, len(err.Error()), 1200, "an error does not echo a header")
				continue
			}
			auth := p.Payload.Authorization
			require.Equal(t, payee, auth.To)
			require.True(t, auth.Value >= 10000 && auth.ValidAfter >= 0 && auth.ValidBefore >= 0)
			var again x402.Signed
			written, err := json.Marshal(p.Payload)
			require.NoError(t, errors.Join(err, json.Unmarshal(written, &again)))
			require.Equal(t, p.Payload, again)
		}
	})
}
