package ledger

import (
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/agentarcade/arcade/internal/fault"
)

// ParseWallet returns an address as the books write it. Mixed case must be a right EIP-55 checksum.
func ParseWallet(text string) (string, error) {
	text = strings.TrimSpace(text)
	if !common.IsHexAddress(text) {
		return "", fault.Invalid.New("invalid_wallet", "a wallet's address is 0x and 40 hexadecimal digits")
	}
	wallet, digits := common.HexToAddress(text).Hex(), text[len(text)-2*common.AddressLength:]
	if digits != wallet[2:] && digits != strings.ToLower(digits) && digits != strings.ToUpper(digits) {
		return "", fault.Invalid.New("invalid_wallet", "the address %s fails its checksum; look for a mistyped character", text)
	}
	return wallet, nil
}
