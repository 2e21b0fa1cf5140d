package x402

import (
	"fmt"
	"strings"
)

// A Reason is x402's word for why a payment was not accepted.
type Reason string

// The specification's words, and the official SDKs' where it has none.
const (
	InvalidPayload      Reason = "invalid_payload"
	InvalidVersion      Reason = "invalid_x402_version"
	InvalidScheme       Reason = "invalid_scheme"
	InvalidNetwork      Reason = "invalid_network"
	InvalidRequirements Reason = "invalid_payment_requirements"
	InsufficientFunds   Reason = "insufficient_funds"
	WrongRecipient      Reason = "invalid_exact_evm_payload_recipient_mismatch"
	WrongValueV1        Reason = "invalid_exact_evm_payload_authorization_value"
	WrongValue          Reason = "invalid_exact_evm_payload_authorization_value_mismatch"
	TooEarly            Reason = "invalid_exact_evm_payload_authorization_valid_after"
	TooLate             Reason = "invalid_exact_evm_payload_authorization_valid_before"
	BadSignature        Reason = "invalid_exact_evm_payload_signature"
	UndeployedWallet    Reason = "invalid_exact_evm_payload_undeployed_smart_wallet"
	NonceUsed           Reason = "invalid_exact_evm_nonce_already_used"
	ChainRefused        Reason = "invalid_transaction_state"
	// NoVerdict is not a refusal: the payment could not be checked.
	NoVerdict Reason = "unexpected_verify_error"
	// SettlementPending is not a refusal: the outcome is not known yet.
	SettlementPending Reason = "settlement_pending"
)

var advice = map[Reason]string{
	InsufficientFunds: "the wallet holds too little USDC on this network",
	TooEarly:          "validAfter is not yet past by the chain's clock; 0 always works",
	TooLate:           "the authorization has expired; sign a new one",
	BadSignature:      "the signature is not the payer's for this token and network",
	NonceUsed:         "the authorization was already used or cancelled; sign a new one",
	ChainRefused:      "the token refused the transfer; it may be paused, or the wallet blocked",
}

// A RefusedError means that a payment was not accepted and no money moved.
type RefusedError struct {
	Reason Reason
	// Message says what to do.
	Message string
}

func (e *RefusedError) Error() string { return fmt.Sprintf("%s (%s)", e.Message, e.Reason) }

// Refuse returns a refusal with a message.
func (r Reason) Refuse(format string, args ...any) error {
	return &RefusedError{Reason: r, Message: fmt.Sprintf(format, args...)}
}

// Err returns a refusal with the reason's usual message.
func (r Reason) Err() error {
	if message, ok := advice[r]; ok {
		return r.Refuse("%s", message)
	}
	return r.Refuse("the facilitator will not settle this payment")
}

// FromRevert translates the token's revert strings.
func FromRevert(revert string) Reason {
	switch {
	case strings.Contains(revert, "exceeds balance"):
		return InsufficientFunds
	case strings.Contains(revert, "not yet valid"):
		return TooEarly
	case strings.Contains(revert, "is expired"):
		return TooLate
	case strings.Contains(revert, "used or canceled"):
		return NonceUsed
	case strings.Contains(revert, "invalid signature"):
		return BadSignature
	}
	return ChainRefused
}
