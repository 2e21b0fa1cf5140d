package config

import (
	"crypto/ecdsa"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/agentarcade/arcade/internal/dev/throwaway"
)

// A Key is a private key, in hex or in a keystore file.
type Key struct {
	section                 string
	hex, keystore, password Secret
}

func (k *Key) table(section string) []*setting {
	k.section = section
	store := file(section+".keystore", &k.keystore)
	store.show = func() string { return k.keystore.String() }
	return []*setting{store, secret(section+".password", &k.password), private(secret(section+".key", &k.hex))}
}

// Given reports whether there is a key to open.
func (k Key) Given() bool { return k.hex.Given() || k.keystore.Given() }

// Open returns the key, unless others may know it.
func (k Key) Open() (key *ecdsa.PrivateKey, err error) {
	var from origin
	switch {
	case k.hex.Given() && k.keystore.Given():
		return nil, k.hex.from.errorf("give a key or a keystore, not both: %s", k.keystore.from.place)
	case k.hex.Given():
		from = k.hex.from
		key, err = k.fromHex()
	case k.keystore.Given():
		from = k.keystore.from
		key, err = k.fromKeystore()
	default:
		err = fmt.Errorf("the %s has no key; name its keystore under [%[1]s], or set %s", k.section, variable(k.hex.key))
	}
	const remedy = "make a new one with `cast wallet new FOLDER` or `geth account new`"
	switch {
	case err != nil:
		return nil, err
	case throwaway.IsKey(key):
		return nil, from.errorf("this is a throwaway key from `arcade dev`; %s", remedy)
	case throwaway.IsAnvilKey(key):
		return nil, from.errorf("this is one of Anvil's keys, which everybody knows; %s", remedy)
	case isPatterned(crypto.FromECDSA(key)):
		return nil, from.errorf("this key is easy to guess; %s", remedy)
	}
	return key, nil
}

func (k Key) fromHex() (*ecdsa.PrivateKey, error) {
	text, err := k.hex.Required()
	if err != nil {
		return nil, err
	}
	key, err := crypto.HexToECDSA(strings.TrimPrefix(strings.ToLower(text), "0x"))
	if err != nil {
		return nil, k.hex.from.errorf("a private key is 64 hex digits, with or without 0x")
	}
	return key, nil
}

func (k Key) fromKeystore() (key *ecdsa.PrivateKey, err error) {
	encrypted, err := k.keystore.read()
	if err != nil {
		return nil, err
	}
	if !k.password.Given() {
		return nil, k.keystore.from.errorf("it needs a password; name a password_file beside it, or set %s", variable(k.password.key))
	}
	password, err := k.password.read()
	if err != nil {
		return nil, err
	}
	damaged := k.keystore.from.errorf("the file is not a version 3 keystore, as `cast wallet new FOLDER` and `geth account new` write")
	defer func() {
		if recover() != nil { // go-ethereum takes the presence of a keystore's fields on trust
			key, err = nil, damaged
		}
	}()
	// A password may end in a space, but not in a line break.
	opened, err := keystore.DecryptKey([]byte(encrypted), strings.TrimRight(password, "\r\n"))
	switch {
	case errors.Is(err, keystore.ErrDecrypt):
		return nil, k.password.from.errorf("this password does not open the %s's keystore", k.section)
	case err != nil:
		return nil, damaged
	}
	return opened.PrivateKey, nil
}
