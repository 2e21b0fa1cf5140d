package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/agentarcade/arcade/internal/dev"
)

// A target is the deployment that an operator's command works on.
type target struct {
	data string
}

// A deployment is how to reach a target.
type deployment struct {
	URL, OperatorToken, DatabaseURL string
	RPCURLs                         []string
}

func (t *target) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&t.data, "data", defaultData, "the `folder` of a running arcade dev")
}

func (t *target) resolve() (deployment, error) {
	at, err := dev.Running(t.data)
	if err != nil {
		return deployment{}, err
	}
	token, err := os.ReadFile(filepath.Join(t.data, dev.OperatorTokenFile))
	return deployment{at.URL, strings.TrimSpace(string(token)), at.DatabaseURL, []string{at.RPCURL}}, err
}
