//go:build interop

package chaos

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
)

// The published terms of a game of Go, in millionths of a USDC.
const (
	price = 20_000
	rake  = 4_000
	prize = 2*price - rake
)

// deposit is what a player on credit prepays each time.
const deposit = 5 * price

var (
	transferTopic = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))
	usedTopic     = crypto.Keccak256Hash([]byte("AuthorizationUsed(address,bytes32)"))
)

// An entry is what a client wrote down about one join or deposit.
type entry struct {
	wallet  common.Address
	deposit bool
	// A join has an authorization's nonce, or else payWith.
	nonce   common.Hash
	payWith string
	playURL string
	// moves are those that were acknowledged, by turn.
	moves map[int]string
	// told is how the seat ended, and kept is what its URL said after the last fault.
	told, kept ending
}

// An ending is a seat's last state. Its Result is empty if there was no game.
type ending struct {
	GameID  int64    `json:"game_id"`
	Result  string   `json:"result"`
	Color   string   `json:"your_color"`
	History []string `json:"move_history"`
}

// A chainRecord is what the chain shows.
type chainRecord struct {
	treasury common.Address
	logs     []types.Log
	balances map[common.Address]int64
	// removed holds the nonces that stood in blocks which were later replaced.
	removed map[common.Hash]bool
}

type findings struct {
	played, onCredit, lost, refunded, moves, deposits int
	// unbacked is what wallets spent of deposits that were removed for good, and could not be made to give back.
	unbacked int64
}

// audit works out what each wallet should hold from the chain and the clients' records alone. It uses none of the
// gateway's code and none of the amounts that the gateway reported.
func audit(t assert.TestingT, chain chainRecord, entries []entry) (found findings) {
	want := map[common.Address]int64{}
	paid := map[common.Hash]bool{}
	for i, log := range chain.logs {
		if log.Topics[0] != transferTopic {
			continue
		}
		from, to := common.BytesToAddress(log.Topics[1][:]), common.BytesToAddress(log.Topics[2][:])
		amount := new(big.Int).SetBytes(log.Data).Int64()
		switch {
		case from != chain.treasury && to != chain.treasury: // the faucet, or a wallet's own business
			want[from] -= amount
			want[to] += amount
		case to == chain.treasury && (amount == price || amount == deposit) && i > 0 && chain.logs[i-1].Topics[0] == usedTopic:
			paid[chain.logs[i-1].Topics[2]] = true
		}
	}
	move := func(from, to common.Address, amount int64) { want[from], want[to] = want[from]-amount, want[to]+amount }

	results := map[int64][]string{}
	gone := map[common.Address]int64{}
	for _, e := range entries {
		// All credit has been withdrawn, so a deposit that arrived changes nothing.
		if e.deposit {
			if paid[e.nonce] {
				found.deposits++
			} else if chain.removed[e.nonce] {
				gone[e.wallet] += deposit
			}
			continue
		}
		assert.Equal(t, e.told, e.kept, "the ending of game %d changed", e.told.GameID)
		for turn, sent := range e.moves {
			at := 2 * (turn - 1)
			if e.kept.Color == "white" {
				at++
			}
			assert.True(t, at < len(e.kept.History) && e.kept.History[at] == sent,
				"game %d lacks %s, acknowledged as turn %d of %s: %v", e.kept.GameID, sent, turn, e.kept.Color, e.kept.History)
			found.moves++
		}
		if e.told.Result != "win" && e.told.Result != "loss" {
			// What bought no game costs nothing: it was never taken, or it came back.
			if paid[e.nonce] {
				found.refunded++
			}
			continue
		}
		found.played++
		results[e.told.GameID] = append(results[e.told.GameID], e.told.Result)
		switch {
		case e.payWith != "":
			found.onCredit++
			move(e.wallet, chain.treasury, price)
		case paid[e.nonce]:
			move(e.wallet, chain.treasury, price)
		default:
			found.lost++
			assert.True(t, chain.removed[e.nonce], "%s played game %d on a payment that was never mined", e.wallet, e.told.GameID)
		}
		if e.told.Result == "win" {
			move(chain.treasury, e.wallet, prize)
		}
	}
	for game, both := range results {
		assert.ElementsMatch(t, []string{"win", "loss"}, both, "the results of game %d", game)
	}
	// How much of a removed deposit was left to take back depends on timing. It is never more than all, or less than none.
	for wallet, most := range gone {
		kept := min(max(chain.balances[wallet]-want[wallet], 0), most)
		move(chain.treasury, wallet, kept)
		found.unbacked += kept
	}
	for wallet, balance := range chain.balances {
		assert.Equal(t, want[wallet], balance, "the balance of %s (the treasury is %s)", wallet, chain.treasury)
	}
	return found
}

type complaints int

func (c *complaints) Errorf(string, ...any) { *c++ }

func TestTheAuditorNoticesWhatIsWrong(t *testing.T) {
	black, white, treasury := common.Address{1}, common.Address{2}, common.Address{3}
	transfer := func(from, to common.Address, amount int64) types.Log {
		return types.Log{Topics: []common.Hash{transferTopic, common.BytesToHash(from[:]), common.BytesToHash(to[:])}, Data: big.NewInt(amount).Bytes()}
	}
	for name, spoil := range map[string]func(*chainRecord, []entry){
		"nothing":            func(*chainRecord, []entry) {},
		"a millionth":        func(c *chainRecord, _ []entry) { c.balances[white]-- },
		"a prize paid twice": func(c *chainRecord, _ []entry) { c.balances[black] += prize; c.balances[treasury] -= prize },
		"a lost move":        func(_ *chainRecord, e []entry) { e[1].moves[2] = "E5" },
		"a changed result":   func(_ *chainRecord, e []entry) { e[0].kept.Result = "loss" },
		"credit for nothing": func(c *chainRecord, e []entry) {
			e[1].payWith = "credit"
			c.balances[white] += price
			c.balances[treasury] -= price
		},
		"more than a removed deposit": func(c *chainRecord, e []entry) {
			e[2].wallet, c.removed = white, map[common.Hash]bool{e[2].nonce: true}
			c.balances[white] += deposit + 1
			c.balances[treasury] -= deposit + 1
		},
		"a game for nothing": func(c *chainRecord, _ []entry) {
			c.logs = c.logs[:3]
			c.balances[treasury] -= price
		},
	} {
		chain := chainRecord{treasury: treasury, balances: map[common.Address]int64{black: prize, white: 0, treasury: rake}}
		var entries []entry
		for i, wallet := range []common.Address{black, white} {
			nonce := common.Hash{byte(i)}
			end := ending{GameID: 1, Result: []string{"win", "loss"}[i], Color: []string{"black", "white"}[i], History: []string{"D4", "pass", "pass"}}
			entries = append(entries, entry{wallet: wallet, nonce: nonce, moves: map[int]string{1: end.History[i]}, told: end, kept: end})
			chain.logs = append(chain.logs, transfer(common.Address{}, wallet, price),
				types.Log{Topics: []common.Hash{usedTopic, {}, nonce}}, transfer(wallet, treasury, price))
		}
		entries = append(entries, entry{wallet: black, deposit: true, nonce: common.Hash{9}})
		spoil(&chain, entries)
		var heard complaints
		audit(&heard, chain, entries)
		assert.Equal(t, name != "nothing", heard > 0, name)
	}
}
