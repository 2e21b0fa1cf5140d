package dev

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/google/renameio/v2"
)

// Dev keys and secrets are random but for a mark, by which `arcade serve` refuses them: they lie unencrypted in
// a folder that nobody guards.
var keyMark = []byte{0x0d, 0xe7, 0x0d, 0xe7, 0x0d, 0xe7}

const secretMark = "dev-"

// IsKey reports whether `arcade dev` made this key.
func IsKey(key *ecdsa.PrivateKey) bool { return bytes.HasPrefix(crypto.FromECDSA(key), keyMark) }

// IsSecret reports whether `arcade dev` made this secret or operator token.
func IsSecret(secret string) bool { return strings.HasPrefix(secret, secretMark) }

// NewKey returns a throwaway key.
func NewKey() *ecdsa.PrivateKey {
	raw := make([]byte, 32)
	_, _ = rand.Read(raw) // documented never to fail
	copy(raw, keyMark)
	return crypto.ToECDSAUnsafe(raw) // the mark keeps it in range
}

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
	return keep(filepath.Join(dir, name), secretMark+rand.Text()+rand.Text())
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
