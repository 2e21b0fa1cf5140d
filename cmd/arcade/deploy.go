package main

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"errors"
	"fmt"
	"io"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/shopspring/decimal"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/config"
	"github.com/agentarcade/arcade/internal/loop"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

const deployTimeout = 2 * time.Minute

func deployCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "deploy", Short: "Install the Batcher contract with the relayer's key, unless it is there"}
	return configured(cmd, func(cmd *cobra.Command, c *config.Config) error {
		network, networkErr := c.Network()
		urls, urlsErr := c.Nodes()
		if err := errors.Join(networkErr, urlsErr); err != nil {
			return err
		}
		client, err := chain.Dial(urls...)
		if err != nil {
			return err
		}
		d := deployer{client: client, network: network, ceiling: c.Server.Relay.MaxGasPrice, out: cmd.OutOrStdout()}
		return d.run(cmd.Context(), c.Relayer)
	})
}

type deployer struct {
	client  *chain.Client
	network x402.Network
	ceiling *big.Int
	out     io.Writer
}

func (d deployer) run(ctx context.Context, relayer config.Key) error {
	if err := d.client.CheckID(ctx, d.network.ChainID); err != nil {
		return err
	}
	if there, err := d.installed(ctx); err != nil {
		return err
	} else if there {
		fmt.Fprintf(d.out, "The Batcher is already at %s on %s.\n", contracts.BatcherAddress, d.network.Name)
		return nil
	}
	key, err := relayer.Open()
	if err != nil {
		return err
	}
	tx, err := d.sign(ctx, key)
	if err != nil {
		return err
	}
	raw, err := tx.MarshalBinary()
	if err != nil {
		return err
	}
	if err := d.client.Send(ctx, raw); err != nil {
		return fmt.Errorf("send transaction %s: %w; it is safe to run this again", tx.Hash(), err)
	}
	fmt.Fprintf(d.out, "Sent transaction %s.\n", tx.Hash())
	if err := d.await(ctx, tx.Hash()); err != nil {
		return err
	}
	fmt.Fprintf(d.out, "The Batcher is now at %s on %s.\n", contracts.BatcherAddress, d.network.Name)
	return nil
}

func (d deployer) installed(ctx context.Context) (bool, error) {
	code, err := d.client.Code(ctx, contracts.BatcherAddress)
	return bytes.Equal(code, contracts.BatcherCode()), err
}

// sign returns the deployment, once it is sure to be accepted.
func (d deployer) sign(ctx context.Context, key *ecdsa.PrivateKey) (*types.Transaction, error) {
	from := crypto.PubkeyToAddress(key.PublicKey)
	to, data := contracts.BatcherDeployment()
	factory, factoryErr := d.client.Code(ctx, to)
	head, headErr := d.client.Block(ctx, chain.Latest)
	tip, tipErr := d.client.Tip(ctx)
	held, heldErr := d.client.Ether(ctx, from)
	nonce, nonceErr := d.client.Nonce(ctx, from)
	if err := errors.Join(factoryErr, headErr, tipErr, heldErr, nonceErr); err != nil {
		return nil, err
	}
	if len(factory) == 0 {
		return nil, fmt.Errorf("this chain lacks the CREATE2 deployer at %s, which %s has; check the RPC URL", to, d.network.Name)
	}
	price := new(big.Int).Add(head.BaseFee, tip)
	if price.Cmp(d.ceiling) > 0 {
		return nil, fmt.Errorf("gas costs %s gwei, which is above relayer.max_gas_price; wait, or raise that", decimal.NewFromBigInt(price, -9))
	}
	if price.Add(price, head.BaseFee).Cmp(d.ceiling) > 0 { // room for the base fee to double
		price = d.ceiling
	}
	chainID := new(big.Int).SetUint64(d.network.ChainID)
	tx, err := types.SignNewTx(key, types.LatestSignerForChainID(chainID), &types.DynamicFeeTx{
		ChainID: chainID, Nonce: nonce, To: &to, Data: data, GasTipCap: tip, GasFeeCap: price,
		// A byte costs 200 to store and 16 to send. What is not used is not charged.
		Gas: 100_000 + 250*uint64(len(data)),
	})
	if err == nil && held.Cmp(tx.Cost()) < 0 {
		err = fmt.Errorf("the relayer has %s ETH and needs at least %s for gas; send ETH to %s on %s",
			decimal.NewFromBigInt(held, -18), decimal.NewFromBigInt(tx.Cost(), -18), from, d.network.Name)
	}
	return tx, err
}

// await looks for the code and not for success, since somebody else's deployment will do as well.
func (d deployer) await(ctx context.Context, tx common.Hash) error {
	ctx, cancel := context.WithTimeout(ctx, deployTimeout)
	defer cancel()
	for {
		receipt, _ := d.client.Receipt(ctx, tx) // asked again below
		there, err := d.installed(ctx)
		switch {
		case there:
			return nil
		case err == nil && receipt != nil && !receipt.Succeeded:
			return fmt.Errorf("transaction %s reverted in block %d, and installed nothing", tx, receipt.Block)
		}
		if loop.Sleep(ctx, 250*time.Millisecond) != nil {
			return fmt.Errorf("transaction %s has not been seen in a block; it is safe to run this again", tx)
		}
	}
}
