package notify

import (
	"context"
	"slices"
)

// Until calls check, and again whenever one of the topics that it returned is signalled, until it reports done
// or fails. The end of ctx ends the wait, and is no error.
func (h *Hub) Until(ctx context.Context, check func() (done bool, topics []Topic, err error)) error {
	var listening []Topic
	var changed chan struct{}
	unsubscribe := func() {}
	defer func() { unsubscribe() }()
	for {
		done, topics, err := check()
		if done || err != nil || ctx.Err() != nil {
			return err
		}
		// A check made before its topics were listened to may have missed a signal.
		if !slices.Equal(topics, listening) {
			unsubscribe()
			changed, unsubscribe = h.Subscribe(topics...)
			listening = topics
			continue
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return nil
		}
	}
}
