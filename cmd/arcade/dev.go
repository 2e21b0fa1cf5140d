package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/internal/dev"
	"github.com/agentarcade/arcade/internal/requestlog"
)

const (
	defaultData   = ".arcade"
	defaultListen = "127.0.0.1:8402"
)

func devCommand() *cobra.Command {
	var opts dev.Options
	var listen string
	var demo, verbose bool
	cmd := &cobra.Command{
		Use: "dev", Short: "Run a gateway with its own database and chain, on play money", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			level := slog.LevelWarn
			if verbose {
				level = slog.LevelDebug
			}
			log := slog.New(requestlog.Handler(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level})))
			return runDev(cmd.Context(), cmd.OutOrStdout(), log, opts, listen, demo)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Dir, "data", defaultData, "the `folder` that keeps database, chain, keys and contests' files")
	flags.StringVar(&listen, "listen", defaultListen, "the loopback `address` to serve on")
	flags.StringVar(&opts.DatabaseURL, "database-url", "", "use this PostgreSQL instead of the embedded one")
	flags.StringVar(&opts.RPCURL, "rpc-url", "", "use this local Anvil (anvil --chain-id 84532) instead of the in-process chain")
	flags.StringVar(&opts.Judge, "judge", "", "the `model` that decides judged games, as PROVIDER:MODEL")
	flags.StringSliceVar(&opts.Exhibited, "exhibit", nil, "a `model` that visitors may set against another; repeat it for each")
	flags.BoolVar(&demo, "demo", false, "have two agents pay and play, and show the books")
	flags.BoolVarP(&verbose, "verbose", "v", false, "log every request")
	return cmd
}

func runDev(ctx context.Context, out io.Writer, log *slog.Logger, opts dev.Options, listen string, demo bool) (err error) {
	listener, err := listenOnLoopback(listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	opts.PublicURL = "http://" + listener.Addr().String()
	env, err := dev.Start(ctx, log, opts)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.Close()) }()
	s, err := newServer(ctx, env.Config)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Arcade is serving at %s (play money; Ctrl-C stops it)\n  chain     %s\n  treasury  %s\n  operator  %s\n",
		opts.PublicURL, env.Config.RPCURLs[0], s.Payments.PayTo(), filepath.Join(opts.Dir, dev.OperatorTokenFile))

	serving, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if demo {
		go func() {
			if err := runDemo(serving, out, opts.PublicURL, s); err != nil {
				stop(fmt.Errorf("the demo failed: %w", err))
			}
		}()
	}
	if err := s.Serve(serving, listener); err != nil || ctx.Err() != nil {
		return err
	}
	return context.Cause(serving)
}

// listenOnLoopback keeps the faucet and the throwaway keys off the network. ":8402" means loopback too.
func listenOnLoopback(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("--listen must be HOST:PORT, such as %s", defaultListen)
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if !net.ParseIP(host).IsLoopback() {
		return nil, errors.New("`arcade dev` listens on loopback only, since it gives money away; use `arcade serve` for a network")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	return listener, nil
}
