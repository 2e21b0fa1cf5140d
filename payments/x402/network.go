// Package x402 holds the wire formats of x402 versions 1 and 2, for the scheme "exact" with USDC.
// It writes strictly and reads what real clients send.
package x402

import (
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// A Network is a chain and its USDC.
type Network struct {
	// Name is the network in version 1.
	Name    string
	ChainID uint64
	Token   common.Address
	// TokenName and TokenVersion are the token's EIP-712 domain, which differs between chains.
	TokenName    string
	TokenVersion string
}

// The networks that stock clients know. A dev chain poses as BaseSepolia.
var (
	Base        = Network{"base", 8453, common.HexToAddress("0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913"), "USD Coin", "2"}
	BaseSepolia = Network{"base-sepolia", 84532, common.HexToAddress("0x036CbD53842c5426634e7929541eC2318f3dCF7e"), "USDC", "2"}
)

// FindNetwork looks a network up by its name in either version.
func FindNetwork(name string) (Network, bool) {
	for _, n := range []Network{Base, BaseSepolia} {
		if n.Is(name) {
			return n, true
		}
	}
	return Network{}, false
}

// ID is the network in version 2.
func (n Network) ID() string { return "eip155:" + strconv.FormatUint(n.ChainID, 10) }

// Is reports whether name is this network in either version.
func (n Network) Is(name string) bool { return name == n.Name || name == n.ID() }

// In returns the network's name in a version.
func (n Network) In(version int) string {
	if version == 1 {
		return n.Name
	}
	return n.ID()
}

var domainType = crypto.Keccak256([]byte("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"))

// DomainSeparator is what the token's DOMAIN_SEPARATOR() must return.
func (n Network) DomainSeparator() common.Hash {
	return crypto.Keccak256Hash(domainType, crypto.Keccak256([]byte(n.TokenName)), crypto.Keccak256([]byte(n.TokenVersion)),
		numberWord(n.ChainID), addressWord(n.Token))
}
