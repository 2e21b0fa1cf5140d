package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/internal/config"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/payments/facilitator"
)

// configured makes a command run on the operator's settings, and keeps their secrets out of its error.
func configured(cmd *cobra.Command, run func(*cobra.Command, *config.Config) error) *cobra.Command {
	path := cmd.Flags().String("config", "", "the TOML `file` of settings, which ARCADE_* variables override")
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		c, err := config.Load(*path, os.Environ())
		if err != nil {
			return err
		}
		if *path == "" && c.Server.Network.Name == "" {
			return errors.New("give --config FILE; arcade.example.toml is one to start from, and `arcade dev` needs none")
		}
		return c.Redactor().Error(run(cmd, c))
	}
	return cmd
}

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run a gateway on Base or Base Sepolia"}
	check := cmd.Flags().Bool("check", false, "check the settings and keys, print what is in force, and stop; it uses no network")
	return configured(cmd, func(cmd *cobra.Command, c *config.Config) error {
		cfg, err := c.Gateway(c.Logger(cmd.ErrOrStderr()))
		switch {
		case err != nil:
			return err
		case *check:
			return printSettings(cmd.OutOrStdout(), c, cfg)
		}
		return runServe(cmd.Context(), c, cfg)
	})
}

func printSettings(out io.Writer, c *config.Config, cfg server.Config) error {
	fmt.Fprintln(out, "# treasury", crypto.PubkeyToAddress(cfg.Treasury.PublicKey))
	if cfg.Relayer != nil {
		fmt.Fprintln(out, "# relayer ", crypto.PubkeyToAddress(cfg.Relayer.PublicKey))
	}
	return c.Print(out)
}

func runServe(ctx context.Context, c *config.Config, cfg server.Config) error {
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with the listen setting", err)
	}
	defer listener.Close()
	settler := "facilitator"
	if cfg.Relayer != nil {
		settler = "relayer " + crypto.PubkeyToAddress(cfg.Relayer.PublicKey).Hex()
	} else if err := useFacilitator(ctx, &cfg, c.Facilitator); err != nil {
		return err
	}
	s, err := newServer(ctx, cfg)
	if err != nil {
		return err
	}
	cfg.Log.InfoContext(ctx, "serving", "listen", listener.Addr().String(), "public_url", cfg.PublicURL,
		"network", cfg.Network.Name, "treasury", s.Payments.PayTo().Hex(), "settler", settler)
	if err := s.Serve(ctx, listener); err != nil {
		return err
	}
	cfg.Log.InfoContext(ctx, "stopped")
	return nil
}

func useFacilitator(ctx context.Context, cfg *server.Config, given config.Facilitator) (err error) {
	f := facilitator.Config{Network: cfg.Network, Log: cfg.Log}
	var errs [4]error
	f.URL, errs[0] = given.URL.Required()
	f.BearerToken, errs[1] = given.BearerToken.Optional()
	f.CDPKeyID, errs[2] = given.CDPKeyID.Optional()
	f.CDPKeySecret, errs[3] = given.CDPKeySecret.Optional()
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	cfg.Settler, err = facilitator.New(ctx, f)
	return err
}
