package dev

import (
	"crypto/ecdsa"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/google/renameio/v2"

	"github.com/agentarcade/arcade/internal/dev/throwaway"
)

// NewKey returns a key for play money, which `arcade serve` refuses.
func NewKey() *ecdsa.PrivateKey { return throwaway.NewKey() }

func keepKey(dir, name string) (*ecdsa.PrivateKey, error) {
	path := filepath.Join(dir, name+".key")
	text, err := keep(path, hexutil.Encode(crypto.FromECDSA(NewKey())))
	if err != nil {
		return nil, err
	}
	key, err := crypto.HexToECDSA(strings.TrimPrefix(text, "0x"))
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: it must hold a key in hex", path)
	}
	return key, nil
}

func keepSecret(dir, name string) (string, error) {
	return keep(filepath.Join(dir, name), throwaway.NewSecret())
}

// keep returns the line in a file, having written fresh there if there is no such file.
func keep(path, fresh string) (string, error) {
	kept, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fresh, write(path, []byte(fresh+"\n"))
	}
	return strings.TrimSpace(string(kept)), err
}

// write replaces a private file whole, so that a crash leaves no half of it.
func write(path string, data []byte) error { return renameio.WriteFile(path, data, 0o600) }
