// Command bindgen prints contracts/bindings.go, given forge's output folder.
//
// It calls abigen as a library, which needs no module that the product lacks, and adds the
// runtime code, which abigen leaves out.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/ethereum/go-ethereum/accounts/abi/abigen"
)

type artifact struct {
	ABI                        json.RawMessage
	Bytecode, DeployedBytecode struct{ Object string }
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: bindgen FORGE_OUT")
	}
	batcher, token, wallet := read("Batcher"), read("DevUSDC"), read("TestWallet")
	code, err := abigen.BindV2(
		[]string{"Batcher", "DevUSDC", "TestWallet"},
		[]string{string(batcher.ABI), string(token.ABI), string(wallet.ABI)},
		[]string{batcher.Bytecode.Object, "", wallet.Bytecode.Object}, // the token is never deployed
		"contracts", nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\nconst batcherRuntime = %q\n\nconst devUSDCRuntime = %q\n",
		code, batcher.DeployedBytecode.Object, token.DeployedBytecode.Object)
}

func read(contract string) artifact {
	data, err := os.ReadFile(filepath.Join(os.Args[1], contract+".sol", contract+".json"))
	if err != nil {
		log.Fatal(err)
	}
	var a artifact
	if err := json.Unmarshal(data, &a); err != nil {
		log.Fatalf("%s: %v", contract, err)
	}
	return a
}
