// Package dev runs all that a gateway needs on one machine, with no set-up: a database, a chain and throwaway
// keys, kept in one folder.
package dev

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/gofrs/flock"

	"github.com/agentarcade/arcade/gateway"
	"github.com/agentarcade/arcade/internal/postgres"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/devchain"
	"github.com/agentarcade/arcade/payments/x402"
)

// Files in the data folder.
const (
	OperatorTokenFile = "operator.token"
	endpointsFile     = "endpoints.json"
	lockFile          = "dev.lock"
)

// Options say where things are kept. An empty URL means the embedded part.
type Options struct {
	Dir, DatabaseURL, RPCURL string
	// PublicURL is where the gateway will listen.
	PublicURL string
	// Judge and Exhibited name language models, as in server.Models.
	Judge     string
	Exhibited []string
}

// Endpoints say how to reach a running `arcade dev`.
type Endpoints struct {
	URL         string `json:"url"`
	DatabaseURL string `json:"database_url"`
	RPCURL      string `json:"rpc_url"`
}

// An Environment is the running parts, and a gateway's Config for them.
type Environment struct {
	Config  server.Config
	closers []func() error
}

// Defaults returns the policies for a dev chain: payouts within seconds, any gas price, and rates that no test
// of an agent reaches.
func Defaults(log *slog.Logger) server.Config {
	cfg := server.Defaults(log)
	cfg.Network = x402.BaseSepolia
	cfg.Payments.Finality, cfg.Payments.PayoutInterval, cfg.Payments.FollowEvery = chain.Latest, time.Second, 500*time.Millisecond
	cfg.Relay.MaxGasPrice, cfg.Relay.PollEvery = big.NewInt(100*params.GWei), 20*time.Millisecond
	cfg.Access.Rates = gateway.Rates{Requests: 6_000_000, Play: 6_000_000, Joins: 1_000_000, Registrations: 1_000_000}
	cfg.Floor.WastePerHour = 1_000_000
	return cfg
}

// Start brings up database and chain.
func Start(ctx context.Context, log *slog.Logger, opts Options) (*Environment, error) {
	e := &Environment{Config: Defaults(log)}
	if err := e.start(ctx, opts); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

func (e *Environment) start(ctx context.Context, opts Options) error {
	if err := os.MkdirAll(opts.Dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(opts.Dir, lockFile))
	// Running takes the lock for a moment, to see whether it is free.
	patience, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
	defer cancel()
	if locked, err := lock.TryLockContext(patience, 20*time.Millisecond); !locked {
		if patience.Err() == nil {
			return err
		}
		return fmt.Errorf("another `arcade dev` is using %s; stop it, or give this one its own --data", opts.Dir)
	}
	e.closers = append(e.closers, lock.Unlock)

	cfg := &e.Config
	var errs [4]error
	var secret string
	cfg.Treasury, errs[0] = keepKey(opts.Dir, "treasury")
	cfg.Relayer, errs[1] = keepKey(opts.Dir, "relayer")
	secret, errs[2] = keepSecret(opts.Dir, "token.secret")
	cfg.Access.OperatorToken, errs[3] = keepSecret(opts.Dir, OperatorTokenFile)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	cfg.Secret, cfg.PublicURL, cfg.DatabaseURL = []byte(secret), opts.PublicURL, opts.DatabaseURL
	cfg.Media.Dir = filepath.Join(opts.Dir, "media")
	cfg.Models.Judge, cfg.Models.Exhibited = opts.Judge, opts.Exhibited

	if err := e.startChain(ctx, opts); err != nil {
		return err
	}
	if cfg.DatabaseURL == "" {
		db, err := postgres.Start(ctx, filepath.Join(opts.Dir, "postgres"))
		if err != nil {
			return err
		}
		cfg.DatabaseURL, e.closers = db.URL(), append(e.closers, db.Close)
	}
	endpoints, err := json.Marshal(Endpoints{cfg.PublicURL, cfg.DatabaseURL, cfg.RPCURLs[0]})
	if err != nil {
		return err
	}
	return write(filepath.Join(opts.Dir, endpointsFile), endpoints)
}

func (e *Environment) startChain(ctx context.Context, opts Options) error {
	admin, err := keepKey(opts.Dir, "admin")
	if err != nil {
		return err
	}
	var node interface {
		URL() string
		Faucet() *devchain.Faucet
		Close() error
	}
	if opts.RPCURL != "" {
		node, err = devchain.UseAnvil(ctx, opts.RPCURL, admin)
	} else {
		node, err = devchain.Start(ctx, devchain.Options{Dir: filepath.Join(opts.Dir, "chain"), Admin: admin})
	}
	if err != nil {
		return err
	}
	e.closers = append(e.closers, node.Close)
	e.Config.RPCURLs = []string{node.URL()}
	e.Config.Faucet = &gateway.Faucet{RPCURL: node.URL(), Fund: func(ctx context.Context, address string) error {
		return node.Faucet().Fund(ctx, common.HexToAddress(address))
	}}
	return node.Faucet().FundGas(ctx, crypto.PubkeyToAddress(e.Config.Relayer.PublicKey))
}

// Close stops what Start started.
func (e *Environment) Close() (err error) {
	for _, closer := range slices.Backward(e.closers) {
		err = errors.Join(err, closer())
	}
	return err
}

// Running returns the endpoints of the `arcade dev` that is using a folder.
func Running(dir string) (Endpoints, error) {
	var e Endpoints
	notRunning := fmt.Errorf("`arcade dev` is not running on %s; start it, or name its folder with --data", dir)
	data, err := os.ReadFile(filepath.Join(dir, endpointsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return e, notRunning
	} else if err != nil {
		return e, err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	if free, err := lock.TryRLock(); free || err != nil {
		return e, errors.Join(notRunning, err, lock.Unlock())
	}
	return e, json.Unmarshal(data, &e)
}
