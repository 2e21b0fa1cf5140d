package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/agentarcade/arcade/internal/config"
	"github.com/agentarcade/arcade/internal/dev"
)

// A target is the deployment that an operator's command works on. Reaching it takes no private key.
type target struct {
	data, config string
}

// A deployment is how to reach a target.
type deployment struct {
	URL, OperatorToken, DatabaseURL string
	RPCURLs                         []string
}

func (t *target) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&t.data, "data", "", "the `folder` of a running arcade dev (default "+defaultData+")")
	flags.StringVar(&t.config, "config", "", "the configuration `file` of an arcade serve")
}

func (t *target) resolve() (deployment, error) {
	switch {
	case t.config != "" && t.data != "":
		return deployment{}, errors.New("give --config or --data, not both")
	case t.config != "":
		return configuredDeployment(t.config)
	case t.data != "":
		return devDeployment(t.data)
	}
	return devDeployment(defaultData)
}

func devDeployment(dir string) (deployment, error) {
	at, err := dev.Running(dir)
	if err != nil {
		return deployment{}, err
	}
	token, err := os.ReadFile(filepath.Join(dir, dev.OperatorTokenFile))
	return deployment{at.URL, strings.TrimSpace(string(token)), at.DatabaseURL, []string{at.RPCURL}}, err
}

func configuredDeployment(path string) (deployment, error) {
	c, err := config.Load(path, os.Environ())
	if err != nil {
		return deployment{}, err
	}
	at := deployment{URL: c.URL()}
	var errs [3]error
	at.DatabaseURL, errs[0] = c.Database()
	at.RPCURLs, errs[1] = c.Nodes()
	at.OperatorToken, errs[2] = c.OperatorToken.Optional()
	return at, errors.Join(errs[:]...)
}
