// Package verify checks a finished match without taking the gateway's word: it plays the log again on this
// release's engines, and looks for the money on chain. It shares no code with the match runtime that it checks.
package verify

import (
	"context"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/games"
)

// A Verdict is what one check found.
type Verdict string

// The verdicts.
const (
	OK      Verdict = "ok"
	Failed  Verdict = "failed"
	Unknown Verdict = "unknown"
)

// A Check is one finding.
type Check struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"`
}

// A Report is all that was checked of a match. Its verdict is the worst of its checks'.
type Report struct {
	GameID  int64   `json:"game_id"`
	Type    string  `json:"type"`
	Verdict Verdict `json:"verdict"`
	Checks  []Check `json:"checks"`
}

func (r *Report) add(name string, verdict Verdict, format string, args ...any) {
	r.Checks = append(r.Checks, Check{name, verdict, fmt.Sprintf(format, args...)})
	if verdict == Failed || r.Verdict == OK {
		r.Verdict = verdict
	}
}

// Options are what the checker knows from elsewhere than the gateway.
type Options struct {
	Games games.Catalog
	// SeedHash, if it is set, is the hash that was shown while the match was played.
	SeedHash string
	// RPCURL is a node of the gateway's chain. A dev gateway on this machine names its own.
	RPCURL string
}

// Match checks a match. An error means that there was nothing to check.
func Match(ctx context.Context, c *client.Client, id int64, opts Options) (Report, error) {
	first, err := fetchPage(ctx, c, id, 0)
	if err != nil {
		return Report{}, err
	}
	if !first.Finished {
		return Report{}, fmt.Errorf("game %d is still being played, and its seed is secret until it ends", id)
	}
	r := Report{GameID: id, Type: first.Type, Verdict: OK}
	if seed, ok := r.checkSeed(first, opts.SeedHash); ok {
		r.checkLog(ctx, c, first, opts.Games.Version(first.Type, first.RulesVersion), seed)
	}
	r.checkMoney(ctx, c, first, opts.RPCURL)
	return r, ctx.Err()
}

func (r *Report) checkSeed(p page, shown string) (seed games.Seed, ok bool) {
	data, err := hex.DecodeString(p.Seed)
	copy(seed[:], data)
	shown = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(shown)), "0x")
	switch {
	case err != nil || len(data) != len(seed):
		r.add("seed", Failed, "the seed is not 32 bytes in hex")
	case seed.Hash() != p.SeedHash:
		r.add("seed", Failed, "the seed hashes to %s, not to %s", seed.Hash(), p.SeedHash)
	case shown != "" && seed.Hash() != shown:
		r.add("seed", Failed, "the seed hashes to %s, and %s was shown during play", seed.Hash(), shown)
	default:
		r.add("seed", OK, "hashes to %s", p.SeedHash)
		return seed, true
	}
	return seed, false
}
