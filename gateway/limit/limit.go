// Package limit bounds how often, and how much at once, each caller may ask.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/agentarcade/arcade/internal/fault"
)

// Address is whom a request is counted against. One subscriber has a whole /64 of IPv6.
func Address(c *gin.Context) netip.Addr {
	addr, _ := netip.ParseAddr(c.ClientIP()) // callers with none share the zero address
	if addr = addr.Unmap(); addr.Is6() {
		return netip.PrefixFrom(addr.WithZone(""), 64).Masked().Addr()
	}
	return addr
}

// callersKept bounds a Rate's memory. A caller that is forgotten starts afresh.
const callersKept = 1 << 16

// A Rate allows each caller so many calls a minute, all at once if it likes. The nil Rate allows everything.
type Rate[Caller comparable] struct {
	perMinute int
	refusal   *fault.Error
	buckets   *lru.Cache[Caller, *rate.Limiter]
}

// PerMinute returns a Rate, which is nil for zero. what is the plural of the thing counted, for the refusal.
func PerMinute[Caller comparable](n int, what string) *Rate[Caller] {
	if n == 0 {
		return nil
	}
	buckets, _ := lru.New[Caller, *rate.Limiter](callersKept) // fails only for a size below one
	refusal := fault.TooMany.New("rate_limited", "the limit is %d %s a minute; wait as Retry-After says", n, what)
	return &Rate[Caller]{n, refusal.After(time.Minute / time.Duration(n)), buckets}
}

// Take counts a call, or refuses it.
func (r *Rate[Caller]) Take(caller Caller) error {
	if r == nil {
		return nil
	}
	bucket, ok := r.buckets.Get(caller)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(r.perMinute)/60, r.perMinute)
		if first, raced, _ := r.buckets.PeekOrAdd(caller, bucket); raced {
			bucket = first
		}
	}
	if !bucket.Allow() {
		return r.refusal
	}
	return nil
}

// Streams allows each caller Max streams at a time, or any number if that is zero.
type Streams[Caller comparable] struct {
	Max int
	// What is the plural of the thing counted.
	What string
	mu   sync.Mutex
	open map[Caller]int
}

// Open counts a stream until done is called, or refuses it.
func (s *Streams[Caller]) Open(caller Caller) (done func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Max > 0 && s.open[caller] >= s.Max {
		return nil, fault.TooMany.New("too_many_"+s.What, "the limit is %d %s at a time; let one end", s.Max, s.What).After(10 * time.Second)
	}
	if s.open == nil {
		s.open = map[Caller]int{}
	}
	s.open[caller]++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.open[caller]--; s.open[caller] == 0 {
			delete(s.open, caller)
		}
	}, nil
}
