package x402

import (
	"crypto/ecdsa"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
)

// An Authorization is EIP-3009's permission to make one transfer.
type Authorization struct {
	From common.Address `json:"from"`
	To   common.Address `json:"to"`
	// Value is in millionths of a USDC.
	Value       Number      `json:"value"`
	ValidAfter  Number      `json:"validAfter"`
	ValidBefore Number      `json:"validBefore"`
	Nonce       common.Hash `json:"nonce"`
}

// Signed is an authorization with its payer's signature.
type Signed struct {
	Signature     hexutil.Bytes `json:"signature"`
	Authorization Authorization `json:"authorization"`
}

var messageType = crypto.Keccak256([]byte(
	"TransferWithAuthorization(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce)"))

// Digest is the hash that the payer signs.
func (a Authorization) Digest(n Network) common.Hash {
	message := crypto.Keccak256(messageType, addressWord(a.From), addressWord(a.To),
		numberWord(uint64(a.Value)), numberWord(uint64(a.ValidAfter)), numberWord(uint64(a.ValidBefore)), a.Nonce[:])
	return crypto.Keccak256Hash([]byte{0x19, 0x01}, n.DomainSeparator().Bytes(), message)
}

// Sign signs the authorization with a key.
func (a Authorization) Sign(n Network, key *ecdsa.PrivateKey) (Signed, error) {
	signature, err := crypto.Sign(a.Digest(n).Bytes(), key)
	if err != nil {
		return Signed{}, err
	}
	signature[crypto.RecoveryIDOffset] += 27
	return Signed{Signature: signature, Authorization: a}, nil
}

func numberWord(n uint64) []byte { return binary.BigEndian.AppendUint64(make([]byte, 24, 32), n) }

func addressWord(a common.Address) []byte { return common.LeftPadBytes(a[:], 32) }

// A Number is a whole number that is written as a string, and read from a string or a JSON number. One too
// large to hold is read as the largest, which no terms accept.
type Number int64

// MarshalJSON implements [json.Marshaler].
func (n Number) MarshalJSON() ([]byte, error) { return json.Marshal(strconv.FormatInt(int64(n), 10)) }

// UnmarshalJSON implements [json.Unmarshaler].
func (n *Number) UnmarshalJSON(data []byte) error {
	v, err := strconv.ParseUint(strings.Trim(string(data), `"`), 10, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return fmt.Errorf("%.40s is not a whole number", data)
	}
	*n = Number(min(v, math.MaxInt64))
	return nil
}
