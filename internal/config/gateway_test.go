package config_test

import (
	"crypto/ecdsa"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/config"
	"github.com/agentarcade/arcade/internal/dev/throwaway"
	"github.com/agentarcade/arcade/internal/requestlog"
)

// noise returns 64 hex digits that look random.
func noise(seed string) string { return hex.EncodeToString(crypto.Keccak256([]byte(seed))) }

func hexOf(key *ecdsa.PrivateKey) string { return hex.EncodeToString(crypto.FromECDSA(key)) }

// sound is an environment that Gateway accepts, but for the changes.
func sound(changes ...string) (environ []string) {
	values := map[string]string{}
	for _, pair := range append([]string{
		"NETWORK=base", "PUBLIC_URL=https://arcade.example.com",
		"RPC_URLS=http://127.0.0.1:1/v2/" + noise("path") + ",http://127.0.0.1:2?key=" + noise("query"),
		"DATABASE_URL=postgres://arcade:" + noise("database") + "@127.0.0.1:3/arcade",
		"TOKEN_SECRET=" + noise("token"), "OPERATOR_TOKEN=" + noise("operator"),
		"TREASURY_KEY=0x" + noise("treasury"), "RELAYER_KEY=" + noise("relayer"),
	}, changes...) {
		name, value, _ := strings.Cut(pair, "=")
		values[name] = value
	}
	for name, value := range values {
		environ = append(environ, "ARCADE_"+name+"="+value)
	}
	return environ
}

func TestWhatIsUnfitForMoneyIsRefused(t *testing.T) {
	const facilitated = "RELAYER_KEY=|FACILITATOR_URL=http://127.0.0.1:4"
	for changes, want := range map[string]string{
		"NETWORK=":       "network is not set",
		"PUBLIC_URL=":    "set ARCADE_PUBLIC_URL",
		"RPC_URLS=":      "set ARCADE_RPC_URLS",
		"DATABASE_URL=":  "set ARCADE_DATABASE_URL",
		"TOKEN_SECRET=":  "openssl rand",
		"TREASURY_KEY=":  "the treasury has no key",
		"RELAYER_KEY=":   "the relayer has no key",
		"RPC_URLS=ws://": "URL 1 must begin with https://",

		"DATABASE_URL=postgres://me:p@ss@127.0.0.1/db": "percent-encoded",
		"DATABASE_URL=postgres://me:12/3@127.0.0.1/db": "percent-encoded",
		"PUBLIC_URL=http://arcade.example.com":         "on base it must be https",
		"PAYMENTS_FINALITY=latest":                     `on base it must be "safe"`,

		"TOKEN_SECRET=" + noise("")[:31]:                   "shorter than 32",
		"TOKEN_SECRET=" + strings.Repeat("hunter2", 5):     "easy to guess",
		"TOKEN_SECRET=please-CHANGE-me-before-going-live!": "easy to guess",
		"TOKEN_SECRET=" + throwaway.NewSecret():            "from `arcade dev`",
		"OPERATOR_TOKEN=" + throwaway.NewSecret():          "from `arcade dev`",
		"OPERATOR_TOKEN=" + noise("token"):                 "must differ",

		"TREASURY_KEY=" + hexOf(throwaway.NewKey()):     "from `arcade dev`",
		"RELAYER_KEY=" + hexOf(throwaway.NewKey()):      "from `arcade dev`",
		"TREASURY_KEY=" + strings.Repeat("11", 32):      "easy to guess",
		"TREASURY_KEY=" + strings.Repeat("0", 63) + "1": "easy to guess",
		"TREASURY_KEY=" + noise("treasury")[1:]:         "64 hex digits",
		"RELAYER_KEY=" + noise("treasury"):              "the same key",
		"TREASURY_KEYSTORE=store.json":                  "not both",

		"TREASURY_KEY=ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80": "Anvil's keys",

		"FACILITATOR_URL=http://127.0.0.1:4":                                 "takes the relayer's place",
		"FACILITATOR_BEARER_TOKEN=a":                                         "facilitator.url is not set",
		"RELAYER_KEY=|FACILITATOR_URL=http://facilitator.invalid":            "https URL",
		facilitated + "|FACILITATOR_CDP_KEY_ID=a":                            "cdp_key_secret is not set",
		facilitated + "|FACILITATOR_CDP_KEY_ID=a|FACILITATOR_BEARER_TOKEN=b": "not both",
	} {
		c, err := config.Load("", sound(strings.Split(changes, "|")...))
		require.NoError(t, err)
		_, err = c.Gateway(nil)
		assert.ErrorContains(t, err, want, changes)
	}
}

func TestRandomSecretsAndKeysAreAccepted(t *testing.T) {
	for i := range 100 {
		treasury := noise(fmt.Sprint("key", i))
		c, err := config.Load("", sound("TOKEN_SECRET="+noise(fmt.Sprint(i))[:32], "TREASURY_KEY="+treasury))
		require.NoError(t, err)
		cfg, err := c.Gateway(nil)
		require.NoError(t, err)
		assert.Equal(t, treasury, hexOf(cfg.Treasury))
		assert.Len(t, cfg.RPCURLs, 2)
		assert.Nil(t, cfg.Faucet)
	}
}

func TestKeysAndSecretsInFiles(t *testing.T) {
	dir := t.TempDir()
	key, err := crypto.HexToECDSA(noise("stored"))
	require.NoError(t, err)
	store, err := keystore.EncryptKey(&keystore.Key{PrivateKey: key}, "ends in a space ", 2, 1)
	require.NoError(t, err)
	save(t, dir, "store.json", string(store))
	save(t, dir, "password", "\ufeffends in a space \r\n")
	save(t, dir, "secret", noise("in a file")+"\n")
	path := save(t, dir, "arcade.toml", "token_secret_file = 'secret'\n[treasury]\nkeystore = 'store.json'\npassword_file = 'password'")
	open := func(changes ...string) (string, error) {
		c, err := config.Load(path, sound(append([]string{"TREASURY_KEY=", "TOKEN_SECRET="}, changes...)...))
		require.NoError(t, err, "secrets are not read until they are needed")
		cfg, err := c.Gateway(nil)
		if err != nil {
			return "", err
		}
		return hexOf(cfg.Treasury) + string(cfg.Secret), nil
	}
	got, err := open()
	require.NoError(t, err)
	assert.Equal(t, noise("stored")+noise("in a file"), got)
	got, err = open("TOKEN_SECRET=" + noise("override"))
	require.NoError(t, err)
	assert.Equal(t, noise("stored")+noise("override"), got)

	for change, want := range map[string]string{
		"TREASURY_PASSWORD=wrong":                                 "does not open the treasury's keystore",
		"TREASURY_PASSWORD_FILE=" + filepath.Join(dir, "nothing"): "no such file",
		"TREASURY_KEYSTORE=" + path:                               "not a version 3 keystore",

		"TREASURY_KEYSTORE=" + save(t, dir, "cut", strings.Replace(string(store), `"salt"`, `"lost"`, 1)): "not a version 3 keystore",
	} {
		_, err := open(change)
		assert.ErrorContains(t, err, want)
	}
}

func TestASecretInTheWrongPlaceIsNotRepeated(t *testing.T) {
	secret := noise("misplaced")
	for _, line := range []string{
		"treasury.key = 0x%s", "treasury.key = '%s'", "treasury.keystore = '%s'", "treasury.kee = '%s'", "token_secret_file = '%s'",
		"token_secret = %s", "token_secret = '%s", "network = '%s'", "rpc_urls = 'node/%s'", "database_url = 'postgres://me:%s@[/db'", "%s",
	} {
		c, err := load(t, fmt.Sprintf(line, secret))
		if err == nil {
			_, err = c.Gateway(nil)
		}
		require.ErrorContains(t, err, "line 1", line)
		assert.NotContains(t, err.Error(), secret[:8], line)
	}
}

func TestSecretsAreNeitherPrintedNorLogged(t *testing.T) {
	c, err := config.Load("", sound())
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, c.Print(&out))
	fmt.Fprintf(&out, "%+v %#v", c, c)
	log, seeds := c.Logger(&out), []string{"path", "query", "database", "token", "operator", "treasury", "relayer"}
	for _, seed := range seeds {
		said := "the node said " + noise(seed)
		log.WarnContext(requestlog.WithID(t.Context(), "r1"), said, "text", said, "error", errors.New(said))
	}
	for _, seed := range seeds {
		assert.NotContains(t, out.String(), noise(seed), seed)
	}
	assert.Contains(t, out.String(), `"error":"the node said [hidden]","request_id":"r1"}`)
}
