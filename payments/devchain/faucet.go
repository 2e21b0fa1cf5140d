package devchain

import (
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/params"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/loop"
)

// What the faucet gives to one address.
const (
	faucetMillionths = 100_000_000
	faucetEther      = 10
)

const (
	dripAddresses  = 128 // to a transaction
	dripBaseGas    = 70_000
	dripAddressGas = 72_000
	// dripTimeout keeps a transaction that is never mined from blocking the faucet for good.
	dripTimeout = time.Minute
	maxPoll     = 50 * time.Millisecond
)

var errFaucetClosed = errors.New("the faucet is closed")

// Faucet hands out dev USDC and ETH. It is safe for concurrent use: requests that arrive while one
// is being mined share the next transactions.
type Faucet struct {
	client   *ethclient.Client
	key      *ecdsa.PrivateKey
	token    *contracts.DevUSDC
	requests chan request
	stop     context.CancelFunc
	done     chan struct{}
}

type request struct {
	addresses  []common.Address
	millionths uint64
	result     chan error
}

// newFaucet takes over client and key, which nobody else may send from.
func newFaucet(client *ethclient.Client, key *ecdsa.PrivateKey) *Faucet {
	ctx, stop := context.WithCancel(context.Background())
	f := &Faucet{
		client: client, key: key, token: contracts.NewDevUSDC(),
		requests: make(chan request), stop: stop, done: make(chan struct{}),
	}
	go f.run(ctx)
	return f
}

// Fund gives each address 100 USDC and 10 ETH, and returns once that is mined. A contract that
// refuses ETH gets the USDC alone.
func (f *Faucet) Fund(ctx context.Context, addresses ...common.Address) error {
	return f.ask(ctx, addresses, faucetMillionths)
}

// FundGas gives address 10 ETH, and returns once that is mined.
func (f *Faucet) FundGas(ctx context.Context, address common.Address) error {
	return f.ask(ctx, []common.Address{address}, 0)
}

func (f *Faucet) ask(ctx context.Context, addresses []common.Address, millionths uint64) error {
	if slices.Contains(addresses, common.Address{}) {
		return fault.Invalid.New("invalid_address", "the faucet cannot fund the zero address")
	}
	r := request{slices.Clone(addresses), millionths, make(chan error, 1)}
	select {
	case f.requests <- r:
	case <-f.done:
		return errFaucetClosed
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case err := <-r.result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (f *Faucet) run(ctx context.Context) {
	defer close(f.done)
	for {
		var round []request
		select {
		case r := <-f.requests:
			round = f.withWaiting(r)
		case <-ctx.Done():
			return
		}
		err := f.serve(ctx, round)
		if err != nil {
			err = fmt.Errorf("faucet: %w", err)
		}
		for _, r := range round {
			r.result <- err
		}
	}
}

func (f *Faucet) withWaiting(first request) []request {
	round := []request{first}
	for {
		select {
		case r := <-f.requests:
			round = append(round, r)
		default:
			return round
		}
	}
}

func (f *Faucet) serve(ctx context.Context, round []request) error {
	ctx, cancel := context.WithTimeout(ctx, dripTimeout)
	defer cancel()

	byAmount := map[uint64][]common.Address{}
	for _, r := range round {
		byAmount[r.millionths] = append(byAmount[r.millionths], r.addresses...)
	}
	// Asked afresh each round, because a reorg can take nonces back.
	nonce, err := f.client.PendingNonceAt(ctx, addressOf(f.key))
	if err != nil {
		return err
	}
	var sent []common.Hash
	for millionths, addresses := range byAmount {
		for chunk := range slices.Chunk(addresses, dripAddresses) {
			hash, err := f.drip(ctx, nonce+uint64(len(sent)), chunk, millionths)
			if err != nil {
				return err
			}
			sent = append(sent, hash)
		}
	}
	for _, hash := range sent {
		receipt, err := WaitMined(ctx, f.client, hash)
		if err != nil {
			return err
		}
		if receipt.Status != types.ReceiptStatusSuccessful {
			return fmt.Errorf("transaction %s reverted", hash)
		}
	}
	return nil
}

func (f *Faucet) drip(ctx context.Context, nonce uint64, to []common.Address, millionths uint64) (common.Hash, error) {
	tx, err := types.SignNewTx(f.key, types.LatestSignerForChainID(big.NewInt(ChainID)), &types.DynamicFeeTx{
		Nonce:     nonce,
		To:        &Token,
		Data:      f.token.PackDrip(to, millionths),
		Value:     new(big.Int).Mul(big.NewInt(int64(len(to))*faucetEther), big.NewInt(params.Ether)),
		Gas:       dripBaseGas + dripAddressGas*uint64(len(to)),
		GasTipCap: big.NewInt(params.GWei / 1000),
		GasFeeCap: big.NewInt(100 * params.GWei),
	})
	if err != nil {
		return common.Hash{}, err
	}
	return tx.Hash(), f.client.SendTransaction(ctx, tx)
}

func (f *Faucet) close() {
	f.stop()
	<-f.done
	f.client.Close()
}

// WaitMined returns a transaction's receipt, polling as fast as a local chain deserves.
func WaitMined(ctx context.Context, client *ethclient.Client, hash common.Hash) (*types.Receipt, error) {
	for pause := time.Millisecond; ; pause = min(2*pause, maxPoll) {
		receipt, err := client.TransactionReceipt(ctx, hash)
		if !errors.Is(err, ethereum.NotFound) {
			return receipt, err
		}
		if err := loop.Sleep(ctx, pause); err != nil {
			return nil, fmt.Errorf("transaction %s was not mined: %w", hash, err)
		}
	}
}
