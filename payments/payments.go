// Package payments carries an authorization through its life, in or out.
//
// Any gateway checks a payment and claims it with a unique row. One gateway at a time, the leader, hands
// claimed payments to a [Settler] and follows the chain. Only what it then reads from the token's logs marks a
// payment paid, whoever sent the transaction. So an attempt may be repeated, lost or lied about without harm:
// the token refuses a nonce's second use, and the books copy the token.
package payments

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/batch"
	"github.com/agentarcade/arcade/internal/notify"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/sale"
	"github.com/agentarcade/arcade/payments/x402"
)

// maxBatch bounds the payments that share one check, claim or read.
const maxBatch = 500

// Config is what a Service needs. Every field is required.
type Config struct {
	DB      *pgxpool.Pool
	Hub     *notify.Hub
	Log     *slog.Logger
	Chain   *chain.Client
	Network x402.Network
	// Treasury receives payments and signs payouts. It never sends a transaction, and needs no ETH.
	Treasury *ecdsa.PrivateKey
	Settler  Settler
	// Merchants are known by a name that is stored with their payments.
	Merchants map[string]sale.Merchant
	Policy
}

// Policy is the operator's choice of timings.
type Policy struct {
	// A wallet is paid as soon as it is owed PayoutThreshold, and otherwise every PayoutInterval.
	PayoutThreshold decimal.Decimal
	PayoutInterval  time.Duration
	// Finality is the tag of the block that payments must reach before they are paid out: chain.Safe, or
	// chain.Latest for a dev chain.
	Finality int64
	// FollowEvery is the pause between looks at the chain while no payment is under way.
	FollowEvery time.Duration
	// Patience is how long a buyer is held before being told that the outcome is unknown.
	Patience time.Duration
}

// DefaultPolicy suits real money on Base.
func DefaultPolicy() Policy {
	return Policy{
		PayoutThreshold: decimal.NewFromInt(1), PayoutInterval: time.Hour,
		Finality: chain.Safe, FollowEvery: time.Second, Patience: 20 * time.Second,
	}
}

// A Service takes payments and makes payouts.
type Service struct {
	cfg      Config
	treasury chain.Wallet
	// payee is the treasury's address as it is stored.
	payee string

	checks  *batch.Batcher[x402.Signed, Verdict]
	claims  *batch.Batcher[claim, *Payment]
	lookups *batch.Batcher[identity, *Payment]
	clock   chainClock
}

// New checks that chain, token and books belong together, and opens the books if they are new.
func New(ctx context.Context, cfg Config) (*Service, error) {
	address := crypto.PubkeyToAddress(cfg.Treasury.PublicKey)
	s := &Service{cfg: cfg, payee: address.Hex(), treasury: chain.Wallet{Client: cfg.Chain, Token: cfg.Network.Token, Address: address}}
	s.checks = batch.New(maxBatch, s.checkAll)
	s.claims = batch.New(maxBatch, s.claimAll)
	s.lookups = batch.New(maxBatch, s.lookUpAll)

	if err := cfg.Chain.CheckID(ctx, cfg.Network.ChainID); err != nil {
		return nil, err
	}
	separator, err := s.treasury.DomainSeparator(ctx)
	if err != nil {
		return nil, err
	}
	if separator != cfg.Network.DomainSeparator() {
		return nil, fmt.Errorf("the token at %s does not sign as %q version %s, so every payment would fail; check the network and the RPC URL",
			cfg.Network.Token, cfg.Network.TokenName, cfg.Network.TokenVersion)
	}
	if _, err := cfg.Chain.Block(ctx, cfg.Finality); err != nil {
		return nil, fmt.Errorf("the node cannot say which block is final, so nothing could be paid out; use another RPC URL: %w", err)
	}
	if err := s.openBooks(ctx); err != nil {
		return nil, err
	}
	return s, s.checkBooks(ctx)
}

// Network returns the network that payments are taken on.
func (s *Service) Network() x402.Network { return s.cfg.Network }

// PayTo returns the treasury's address.
func (s *Service) PayTo() common.Address { return s.treasury.Address }

// Offer returns the terms for a price.
func (s *Service) Offer(price decimal.Decimal) x402.Offer {
	return x402.NewOffer(s.cfg.Network, s.treasury.Address, ledger.Millionths(price))
}

func (s *Service) checkBooks(ctx context.Context) error {
	d, err := ledger.ReadDeployment(ctx, s.cfg.DB)
	if err != nil {
		return err
	}
	if uint64(d.ChainID) != s.cfg.Network.ChainID || d.Token != s.cfg.Network.Token.Hex() || d.Treasury != s.payee {
		return fmt.Errorf("this database keeps the books of treasury %s on chain %d, not of %s on chain %d; use that key and network, or a new database",
			d.Treasury, d.ChainID, s.payee, s.cfg.Network.ChainID)
	}
	same, err := s.cfg.Chain.Has(ctx, d.Start.Number, d.Start.Hash)
	if err != nil && !errors.Is(err, chain.ErrNoBlock) {
		return err
	}
	if !same {
		return fmt.Errorf("the books were opened at block %d (%s), which this chain does not have; if it is a dev chain that was reset, start with new data",
			d.Start.Number, d.Start.Hash)
	}
	return nil
}
