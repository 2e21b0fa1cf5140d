package x402

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// MaxHeaderBytes is eight times a usual payment, with room for a contract wallet's signature.
const MaxHeaderBytes = 16 << 10

// EncodeHeader writes one of this package's messages as a header's value.
func EncodeHeader(message any) string {
	data, err := json.Marshal(message)
	if err != nil {
		panic(fmt.Sprintf("x402: %T cannot be written: %v", message, err))
	}
	return base64.StdEncoding.EncodeToString(data)
}

var toStandardAlphabet = strings.NewReplacer("-", "+", "_", "/")

// DecodeHeader reads a header's value, in either base64 alphabet, padded or not.
func DecodeHeader(value string, message any) error {
	if len(value) > MaxHeaderBytes {
		return fmt.Errorf("it is over %d bytes", MaxHeaderBytes)
	}
	data, err := base64.RawStdEncoding.DecodeString(toStandardAlphabet.Replace(strings.TrimRight(value, "= ")))
	if err != nil {
		return errors.New("it is not base64")
	}
	return json.Unmarshal(data, message)
}

// DecodePayment reads a payment header of either version. Its error is a [RefusedError].
func DecodePayment(value string) (Payment, error) {
	var p Payment
	if err := DecodeHeader(value, &p); err != nil {
		return p, InvalidPayload.Refuse("the payment header must be base64 of an x402 payment in JSON: %.200s", err)
	}
	return p, p.Complete()
}

// Complete returns a [RefusedError] if the payment lacks a part. Another scheme's payload is not ours to judge.
func (p Payment) Complete() error {
	auth := p.Payload.Authorization
	switch {
	case p.Version != 1 && p.Version != 2:
		return InvalidVersion.Refuse("x402Version must be 1 or 2")
	case p.Version == 2 && p.Accepted == nil:
		return InvalidPayload.Refuse(`a payment of version 2 needs "accepted", the offer that it answers`)
	case p.scheme() == Scheme && (len(p.Payload.Signature) == 0 || auth.From == common.Address{}):
		return InvalidPayload.Refuse(`"payload" needs a "signature" and an "authorization"`)
	}
	return nil
}
