package payments

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/agentarcade/arcade/payments/chain"
	"github.com/agentarcade/arcade/payments/x402"
)

// parallelCalls bounds the questions that are put to the token at once.
const parallelCalls = 16

// check gives the token's own verdict on each item, through the settler if that can be trusted to ask it.
func (s *Service) check(ctx context.Context, items []Item) ([]Verdict, error) {
	if s.cfg.Settler.Trusted() {
		return s.cfg.Settler.Check(ctx, items)
	}
	verdicts := make([]Verdict, len(items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelCalls)
	for i, item := range items {
		group.Go(func() (err error) {
			verdicts[i], err = s.askToken(ctx, item)
			return err
		})
	}
	return verdicts, group.Wait()
}

// admit checks new payments. An outside settler is asked too, since one that it will not send could only hang
// until it expired. It never sees what the token refuses, so junk does not use up its quota.
func (s *Service) admit(ctx context.Context, items []Item) ([]Verdict, error) {
	verdicts, err := s.check(ctx, items)
	if err != nil || s.cfg.Settler.Trusted() {
		return verdicts, err
	}
	var good []Item
	var positions []int
	for i, v := range verdicts {
		if v.Reason == "" {
			good, positions = append(good, items[i]), append(positions, i)
		}
	}
	second, err := s.cfg.Settler.Check(ctx, good)
	for i, v := range second {
		verdicts[positions[i]].Reason = v.Reason
	}
	return verdicts, err
}

func (s *Service) askToken(ctx context.Context, item Item) (Verdict, error) {
	err := s.treasury.Simulate(ctx, item.Packed())
	reverted, ok := errors.AsType[*chain.RevertError](err)
	if !ok {
		return Verdict{}, err
	}
	verdict := Verdict{Reason: x402.FromRevert(reverted.Reason)}
	if verdict.Reason != x402.BadSignature {
		return verdict, nil
	}
	code, err := s.cfg.Chain.Code(ctx, item.Authorization.From)
	verdict.ContractPayer = len(code) > 0
	return verdict, err
}
