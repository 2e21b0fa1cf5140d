package devchain_test

import (
	"crypto/ecdsa"
	"crypto/rand"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/contracts"
	"github.com/agentarcade/arcade/internal/testchain"
	"github.com/agentarcade/arcade/payments/devchain"
)

const (
	cent   = 10_000
	funded = 100_000_000
)

var (
	token = contracts.NewDevUSDC()
	payee = common.HexToAddress("0x2222222222222222222222222222222222222222")
	// The real token's, on Base Sepolia.
	domain   = common.FromHex("0x71f17a3b2ff373b803d70a5a07c046c1a2bc8e89c09ef722fcb047abe94c9818")
	typehash = common.FromHex("0x7c7c6cdb67a18743f49ec6fa9b35f50d52ed05cbed4cc592e13b44501c1a2267")
)

func newKey(t testing.TB) *ecdsa.PrivateKey {
	key, err := crypto.GenerateKey()
	require.NoError(t, err)
	return key
}

func address(key *ecdsa.PrivateKey) common.Address { return crypto.PubkeyToAddress(key.PublicKey) }

// signed returns a cent's payment from key to payee, changed by edits before it is signed.
func signed(t testing.TB, key *ecdsa.PrivateKey, edits ...func(*contracts.Authorization)) contracts.Authorization {
	a := contracts.Authorization{From: address(key), To: payee, Value: cent, ValidBefore: 4_000_000_000}
	_, _ = rand.Read(a.Nonce[:])
	for _, edit := range edits {
		edit(&a)
	}
	word := func(v uint64) []byte { return common.BigToHash(new(big.Int).SetUint64(v)).Bytes() }
	message := crypto.Keccak256(typehash, common.LeftPadBytes(a.From[:], 32), common.LeftPadBytes(a.To[:], 32),
		word(a.Value), word(a.ValidAfter), word(a.ValidBefore), a.Nonce[:])
	signature, err := crypto.Sign(crypto.Keccak256([]byte{0x19, 0x01}, domain, message), key)
	require.NoError(t, err)
	signature[64] += 27
	a.Signature = signature
	return a
}

func fromWallet(wallet common.Address) func(*contracts.Authorization) {
	return func(a *contracts.Authorization) { a.From, a.ContractPayer = wallet, true }
}

func withLongestSignature(a contracts.Authorization) contracts.Authorization {
	a.Signature = append(a.Signature, slices.Repeat([]byte{0xff}, contracts.MaxSignatureBytes-len(a.Signature))...)
	return a
}

func gasLimit(batch []contracts.Authorization) uint64 {
	gas := contracts.BatchGas
	for _, a := range batch {
		gas += a.Gas()
	}
	return gas
}

func settle(t testing.TB, c *testchain.Chain, relayer *ecdsa.PrivateKey, batch []contracts.Authorization) *types.Receipt {
	calldata, err := contracts.PackSettle(devchain.Token, batch)
	require.NoError(t, err)
	receipt := c.SendWithGas(relayer, contracts.BatcherAddress, calldata, gasLimit(batch))
	require.Equal(t, types.ReceiptStatusSuccessful, receipt.Status)
	return receipt
}

func simulate(t *testing.T, c *testchain.Chain, batch []contracts.Authorization, gas uint64) []contracts.Verdict {
	calldata, err := contracts.PackSimulate(devchain.Token, batch)
	require.NoError(t, err)
	ret, err := c.Client.CallContract(t.Context(), ethereum.CallMsg{To: &contracts.BatcherAddress, Data: calldata, Gas: gas}, nil)
	require.NoError(t, err)
	verdicts, err := contracts.UnpackSimulate(ret)
	require.NoError(t, err)
	return verdicts
}

func TestBadItemsFailAlone(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	key, listed := c.NewWallet(), c.NewWallet()
	wallet, burner := c.DeployWallet(address(key)), c.DeployWallet(address(key))
	c.BurnGas(burner, true)
	c.Blacklist(address(listed), true)

	good, unsigned := signed(t, key), signed(t, key)
	unsigned.Signature = nil
	cases := []struct {
		item   contracts.Authorization
		reason string
	}{
		{good, ""},
		{good, "FiatTokenV2: authorization is used or canceled"},
		{signed(t, key, fromWallet(burner)), "FiatTokenV2: invalid signature"},
		{withLongestSignature(signed(t, key, fromWallet(wallet))), ""},
		{signed(t, listed, fromWallet(wallet)), "FiatTokenV2: invalid signature"},
		{signed(t, listed), "Blacklistable: account is blacklisted"},
		{unsigned, "ECRecover: invalid signature length"},
		{signed(t, key, func(a *contracts.Authorization) { a.Value = math.MaxUint64 }), "ERC20: transfer amount exceeds balance"},
		{signed(t, key, func(a *contracts.Authorization) { a.ValidBefore = c.Now() }), "FiatTokenV2: authorization is expired"},
		{signed(t, key, func(a *contracts.Authorization) { a.ValidAfter = contracts.MaxValidity }), "FiatTokenV2: authorization is not yet valid"},
		{signed(t, key, func(a *contracts.Authorization) { a.ValidAfter, a.ValidBefore = c.Now()-1, contracts.MaxValidity }), ""},
	}
	var batch []contracts.Authorization
	var verdicts []contracts.Verdict
	failures := map[int]string{}
	for i, tc := range cases {
		batch = append(batch, tc.item)
		verdicts = append(verdicts, contracts.Verdict{OK: tc.reason == "", Reason: tc.reason, ContractPayer: tc.item.ContractPayer})
		if tc.reason != "" {
			failures[i] = tc.reason
		}
	}

	require.Equal(t, verdicts, simulate(t, c, batch, 0))
	receipt := settle(t, c, key, batch)
	require.Equal(t, failures, contracts.Failures(contracts.BatcherAddress, receipt.Logs))
	require.Empty(t, contracts.Failures(payee, receipt.Logs))
	require.EqualValues(t, 3*cent, c.Balance(payee))
	require.EqualValues(t, funded-cent, c.Balance(wallet))
}

func TestSharedPayer(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	owner := c.NewWallet()
	wallet := c.DeployWallet(address(owner))
	var batch []contracts.Authorization
	for i := range uint64(3) {
		batch = append(batch, signed(t, owner, fromWallet(wallet), func(a *contracts.Authorization) {
			a.To, a.Value = address(newKey(t)), i+1
		}))
	}
	require.Equal(t, slices.Repeat([]contracts.Verdict{{OK: true, ContractPayer: true}}, 3), simulate(t, c, batch, 0))
	settle(t, c, owner, batch)
	for _, a := range batch {
		require.Equal(t, a.Value, c.Balance(a.To))
	}
}

// The worst token uses every item's whole cap: this address has code that only ever fails so.
func TestGasLimitSufficesAtWorst(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	key := c.NewWallet()
	salt, creation := make([]byte, 32), common.FromHex("0x60fe5f5360015ff3") // creates the code INVALID
	c.Send(key, params.DeterministicFactoryAddress, append(salt, creation...))
	glutton := crypto.CreateAddress2(params.DeterministicFactoryAddress, common.Hash{}, crypto.Keccak256(creation))

	byKey, byWallet := signed(t, key), signed(t, key, fromWallet(payee))
	for _, item := range []contracts.Authorization{byKey, byWallet, withLongestSignature(byKey), withLongestSignature(byWallet)} {
		// The pool takes no transaction over 128 KB.
		most := min(int((params.MaxTxGas-contracts.BatchGas)/item.Gas()), 120_000/(72+len(item.Signature)))
		for _, size := range []int{1, most} {
			batch := slices.Repeat([]contracts.Authorization{item}, size)
			calldata, err := contracts.PackSettle(glutton, batch)
			require.NoError(t, err)
			receipt := c.SendWithGas(key, contracts.BatcherAddress, calldata, gasLimit(batch))
			failures := contracts.Failures(contracts.BatcherAddress, receipt.Logs)
			require.Len(t, failures, size)
			require.Equal(t, contracts.NoReason, failures[size-1])
		}
	}
}

func TestEstimatedGasStarvesNobody(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	key := c.NewWallet()
	calldata, err := contracts.PackSettle(devchain.Token, []contracts.Authorization{signed(t, key), signed(t, key), signed(t, key)})
	require.NoError(t, err)
	gas, err := c.Client.EstimateGas(t.Context(), ethereum.CallMsg{To: &contracts.BatcherAddress, Data: calldata})
	require.NoError(t, err)

	require.Equal(t, types.ReceiptStatusFailed, c.SendWithGas(key, contracts.BatcherAddress, calldata, gas*95/100).Status)
	require.Zero(t, c.Balance(payee))
	c.SendWithGas(key, contracts.BatcherAddress, calldata, gas)
	require.EqualValues(t, 3*cent, c.Balance(payee))
}

func TestSimulateStopsEarly(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	key := c.NewWallet()
	burner := c.DeployWallet(address(key))
	c.BurnGas(burner, true)

	burners := slices.Repeat([]contracts.Authorization{signed(t, key, fromWallet(burner))}, 8)
	for gas := uint64(100_000); gas < 3_000_000; gas += 99_991 {
		require.InDelta(t, gas/500_000, len(simulate(t, c, burners, gas)), 1, "gas %d", gas)
	}

	expired := slices.Repeat([]contracts.Authorization{{From: address(key), To: payee}}, 600)
	require.Len(t, simulate(t, c, expired, 0), 512)
	verdicts := simulate(t, c, expired, 4_000_000)
	require.Less(t, len(verdicts), 512)
	require.Equal(t, "FiatTokenV2: authorization is expired", verdicts[len(verdicts)-1].Reason)
}

// gasPerEntry settles one cent from each of n wallets to a payee that already holds USDC.
func gasPerEntry(t testing.TB, c *testchain.Chain, n int) uint64 {
	var batch []contracts.Authorization
	addresses := []common.Address{payee}
	for range n {
		batch = append(batch, signed(t, newKey(t)))
		addresses = append(addresses, batch[len(batch)-1].From)
	}
	c.Fund(addresses...)
	receipt := settle(t, c, c.NewWallet(), batch)
	require.Empty(t, contracts.Failures(contracts.BatcherAddress, receipt.Logs))
	return receipt.GasUsed / uint64(n)
}

func TestGasPerEntry(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	for _, n := range []int{1, 10, 50} {
		t.Logf("batch of %d: %d gas each", n, gasPerEntry(t, c, n))
	}
	gas := gasPerEntry(t, c, 100)
	t.Logf("batch of 100: %d gas each", gas)
	require.Less(t, gas, uint64(48_000))
}

func TestBatcherDeployment(t *testing.T) {
	t.Parallel()
	c := testchain.New(t)
	// The address is taken here, so deploy under another salt.
	to, data := contracts.BatcherDeployment()
	salt, hash := common.BytesToHash(data[:32]), crypto.Keccak256(data[32:])
	require.Equal(t, contracts.BatcherAddress, crypto.CreateAddress2(to, salt, hash))
	salt[0], data[0] = 1, 1
	c.Send(c.NewWallet(), to, data)
	code, err := c.Client.CodeAt(t.Context(), crypto.CreateAddress2(to, salt, hash), nil)
	require.NoError(t, err)
	require.Equal(t, contracts.BatcherCode(), code)
}
