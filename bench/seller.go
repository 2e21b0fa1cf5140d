package main

import (
	"encoding/hex"
	"net/http"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/payments/relay"
	"github.com/agentarcade/arcade/payments/x402"
)

const (
	joinPath = "/api/matchmaking/join"
	// peerToolchain is what the official SDK needs.
	peerToolchain = "GOTOOLCHAIN=go1.27.3"
	peerName      = "the official Go SDK"
)

// A seller takes x402 payments for joins: it is our gateway or the peer. Both get the same requests.
type seller struct {
	server
	name, address string
	chain         anvil
	payTo         common.Address
	// audit checks what only this seller keeps.
	audit func(sold int)
}

func ourSeller(t *trial) seller {
	a := t.newArcade()
	return seller{a.gateway, "ours", a.address, a.chain, a.Treasury, func(sold int) {
		a.requireCount(sold, `seats WHERE status IN ('queued', 'matched') AND payment_id <> 0`)
		a.reconcile()
	}}
}

func peerSeller(t *trial) seller {
	t.goTool("bench/peer", []string{peerToolchain}, "build", "-o", t.kept("peer"), ".")
	chain, key, payTo := t.newAnvil(), t.newKey(), addressOf(t.newKey())
	chain.FundGas(addressOf(key))
	address, pid := t.startBaseline(t.kept("peer"), []string{"PEER_KEY=" + hex.EncodeToString(crypto.FromECDSA(key))},
		"-rpc-url", chain.URL, "-pay-to", payTo.Hex(), "-poll", relay.DefaultPolicy().PollEvery.String())
	return seller{baseline(pid), peerName, address, chain, payTo, func(int) {}}
}

// requireSold checks that the money for so many joins is on chain.
func (s seller) requireSold(t *trial, sold int) {
	require.EqualValues(t, sold*entryPrice, s.chain.Balance(s.payTo), "what %s was paid on chain", s.name)
	s.audit(sold)
}

// A purchase is the two requests of a paid join, written and signed beforehand.
type purchase struct{ ask, pay []byte }

func (p purchase) make(c *conn) {
	c.do(p.ask, http.StatusPaymentRequired)
	if c.do(p.pay, http.StatusCreated, http.StatusAccepted); c.has(`"status":"paying"`) {
		c.t.Fatal("a join was answered before its payment had settled")
	}
}

// purchases prepares so many rounds for each of so many new wallets.
func (s seller) purchases(t *trial, wallets, rounds int) [][]purchase {
	answer, err := http.Post("http://"+s.address+joinPath, "application/json", strings.NewReader(t.joinBody(0, 0, "")))
	t.check(err)
	t.check(answer.Body.Close())
	var challenge x402.Challenge
	t.check(x402.DecodeHeader(answer.Header.Get(x402.HeaderChallenge), &challenge))

	payers, all := s.chain.wallets(wallets), make([][]purchase, wallets)
	prepare := func(payer *client.Wallet, body string) purchase {
		payment, err := payer.Pay(challenge)
		t.check(err)
		return purchase{request(joinPath, body), request(joinPath, body, x402.HeaderPayment+": "+x402.EncodeHeader(payment))}
	}
	t.spread(wallets, func(i int) {
		for round := range rounds {
			all[i] = append(all[i], prepare(payers[i], t.joinBody(i, round, "")))
		}
	})
	return all
}
