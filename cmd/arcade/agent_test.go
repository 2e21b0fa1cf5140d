package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/agentarcade/arcade/internal/dev"
)

func TestAKeyFileAsEditorsSaveIt(t *testing.T) {
	key := dev.NewKey()
	text := hexutil.Encode(crypto.FromECDSA(key)) + "\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, saved := range []string{text, "\uFEFF" + text, wide} {
		agent := agentFlags{keyFile: filepath.Join(t.TempDir(), "wallet.key")}
		require.NoError(t, os.WriteFile(agent.keyFile, []byte(saved), 0o600))
		c, err := agent.client()
		require.NoError(t, err)
		assert.Equal(t, crypto.PubkeyToAddress(key.PublicKey), c.Wallet.Address())
	}
}

func TestMaxSpendIsReadAsAnAmount(t *testing.T) {
	var agent agentFlags
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	agent.addFlags(flags)
	assert.Equal(t, "0.1", agent.maxSpend.String())
	require.NoError(t, flags.Set("max-spend", "$2.50"))
	assert.Equal(t, "2.5", agent.maxSpend.String())
	assert.ErrorContains(t, flags.Set("max-spend", "1e9"), "write a number")
}
