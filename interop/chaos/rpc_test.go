//go:build interop

package chaos

import (
	"bytes"
	"encoding/hex"
	"io"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"

	"github.com/agentarcade/arcade/internal/loop"
)

// An rpcProxy is one gateway's unreliable way to the node. The node carries out every call; it is the answer that
// is late or lost.
type rpcProxy struct {
	t       *testing.T
	network *network
	node    http.Client
	// starting spares a gateway its faults, since it rightly refuses to start on a node that fails.
	starting atomic.Bool
	// lastSend is when this gateway last broadcast, in Unix nanoseconds.
	lastSend atomic.Int64

	mu  sync.Mutex
	rng *rand.Rand
}

func (p *rpcProxy) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	call, err := io.ReadAll(req.Body)
	if err != nil {
		return
	}
	dropRate := 0.02
	sending := bytes.Contains(call, []byte(`"eth_sendRawTransaction"`))
	if sending {
		dropRate = 0.15
		p.lastSend.Store(time.Now().UnixNano())
		p.springTraps(call)
	}
	answer, err := p.forward(call)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}

	p.mu.Lock()
	roll, delay := p.rng.Float64(), time.Duration(p.rng.Int64N(int64(400*time.Millisecond)))
	if p.rng.IntN(100) == 0 {
		delay = 6 * time.Second // longer than a gateway waits
	}
	p.mu.Unlock()
	switch faults := p.network.faults; {
	case p.starting.Load() || p.network.calm.Load():
	case roll < dropRate:
		if faults.add(answerDropped); sending {
			faults.add(sendUnanswered)
		}
		panic(http.ErrAbortHandler)
	case roll > 0.97:
		faults.add(answerDelayed)
		_ = loop.Sleep(req.Context(), delay)
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(answer)
}

func (p *rpcProxy) springTraps(call []byte) {
	traps := &p.network.traps
	traps.Range(func(nonce, set any) bool {
		if bytes.Contains(call, hex.AppendEncode(nil, nonce.(common.Hash).Bytes())) && traps.CompareAndDelete(nonce, set) {
			assert.NoError(p.t, p.network.spring(set.(*trap)))
		}
		return true
	})
}

func (p *rpcProxy) forward(call []byte) ([]byte, error) {
	p.network.steady.RLock()
	defer p.network.steady.RUnlock()
	resp, err := p.node.Post(p.network.URL, "application/json", bytes.NewReader(call))
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}
