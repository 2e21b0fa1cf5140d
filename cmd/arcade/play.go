package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/shopspring/decimal"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
)

// A playRun is one `arcade play`.
type playRun struct {
	agent                  agentFlags
	player                 playerFlags
	join                   client.Join
	name, options          string
	count                  int
	resume, credit, asJSON bool

	client   *client.Client
	progress io.Writer
	price    decimal.Decimal
}

func playCommand() *cobra.Command {
	var r playRun
	cmd := &cobra.Command{
		Use: "play GAME", Short: "Join a game, pay for it if need be, and play it", Args: cobra.ExactArgs(1), RunE: r.run,
		Long: "Join a game, pay for it if need be, and play it: with a built-in bot, an engine, a model, your own program or by hand.\n\n" +
			"Against `arcade dev` no wallet is needed. Ctrl-C leaves the queue with a refund, or resigns a game that has begun.",
		Example: "  arcade play chess --human --opponent house\n" +
			"  arcade play chess --engine stockfish --name my-agent\n" +
			"  arcade play poker --exec 'python3 bot.py' --key-file wallet.key",
	}
	flags := cmd.Flags()
	r.agent.addFlags(flags)
	r.player.addFlags(cmd)
	addNameFlag(flags, &r.name)
	flags.StringVar(&r.join.Opponent, "opponent", "", "any (the default), agent or house")
	flags.StringVar(&r.join.Clock, "clock", "standard", "standard, blitz, realtime or correspondence")
	flags.StringVar(&r.join.Room, "room", "", "meet only those who give this `word` of 8 to 64 characters")
	flags.IntVar(&r.join.RatingBand, "rating-band", 0, "ask for an opponent within this many `points`")
	flags.StringVar(&r.options, "options", "", "the game's own choices, as a `JSON` object")
	flags.IntVar(&r.count, "games", 1, "how many games to play")
	flags.BoolVar(&r.resume, "resume", false, "take up an unfinished game instead of joining one")
	flags.BoolVar(&r.credit, "credit", false, "pay from the wallet's prepaid credit")
	flags.BoolVar(&r.asJSON, "json", false, "print each game's last state as a line of JSON")
	cmd.AddCommand(playContestsCommand())
	return cmd
}

func (r *playRun) run(cmd *cobra.Command, args []string) (err error) {
	if r.count < 1 {
		return errors.New("--games must be 1 or more")
	}
	if r.options != "" {
		if r.join.Options = json.RawMessage(r.options); json.Unmarshal(r.join.Options, new(map[string]any)) != nil {
			return errors.New(`--options must be a JSON object, quoted for the shell: '{"name": "value"}'`)
		}
	}
	if r.progress = cmd.OutOrStdout(); r.asJSON {
		r.progress = cmd.ErrOrStderr()
	}
	if r.client, err = r.agent.client(); err != nil {
		return err
	}
	r.client.Patience = 5 * time.Second // a wrong --url should not take a minute to say so
	rules, err := fetchRules(cmd.Context(), r.client, strings.TrimSpace(args[0]))
	if err != nil {
		return err
	}
	r.join.Game, r.price, r.client.Patience = rules.Type, rules.Price, 0
	if err := logIn(cmd.Context(), r.client, r.name); err != nil {
		return err
	}
	if r.credit {
		if err := useCredit(cmd.Context(), r.client); err != nil {
			return err
		}
		r.join.PayWith = client.PayWithCredit
	}
	for range r.count {
		end, err := r.playOne(cmd)
		if err != nil {
			return err
		}
		if r.asJSON {
			fmt.Fprintf(cmd.OutOrStdout(), "%s\n", end.Raw)
		} else {
			fmt.Fprintf(r.progress, "%s\nResult: %s\n", indent(printable(end.Text)), describeEnd(end))
		}
	}
	return nil
}

func (r *playRun) playOne(cmd *cobra.Command) (end client.State, err error) {
	ctx := cmd.Context()
	player, err := r.player.start(cmd, r.client, r.join.Game, r.progress)
	if err != nil {
		return end, err
	}
	defer func() { player.Finish(end) }()
	if opened := r.player.opened; opened != nil {
		r.join.Model = opened.Name
	}
	seat, kept, err := r.takeSeat(ctx)
	if err != nil {
		return end, err
	}
	defer func() { kept.release(end.GameOver) }()
	if end, err = seat.Play(ctx, player, r.narrator()); err == nil {
		return end, nil
	}

	// A seat that is still waiting is refunded. A game is given up only if the user stopped it, or its model's
	// provider failed: losing on time would count against the model.
	stopped := ctx.Err() != nil
	if r.player.opened != nil && !stopped && model.Excuse(err) != model.Failed {
		if end, abandonErr := model.Abandon(ctx, seat, err); abandonErr == nil {
			fmt.Fprintln(r.progress, "Stopped:", describeEnd(end))
			return end, err
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	end, leaveErr := seat.Leave(ctx)
	if stopped && client.Code(leaveErr) == "already_matched" {
		end, leaveErr = seat.Resign(ctx)
	}
	if stopped {
		err = errors.New("interrupted")
	}
	if leaveErr != nil {
		return end, fmt.Errorf("%w\nThe seat is kept until its clock runs out: add --resume to go on with it", err)
	}
	fmt.Fprintln(r.progress, "Stopped:", describeEnd(end))
	return end, err
}

func (r *playRun) takeSeat(ctx context.Context) (*client.Seat, keptSeat, error) {
	if r.resume {
		r.resume = false // any further games are new ones
		seat, kept, err := resumeSeat(ctx, r.client, r.join.Game)
		if err == nil {
			fmt.Fprintln(r.progress, "Resumed", printable(r.join.Game))
		}
		return seat, kept, err
	}
	if r.credit {
		if err := r.client.Wallet.Spend(r.price); err != nil {
			return nil, keptSeat{}, fmt.Errorf("%w; raise --max-spend to go on", err)
		}
	}
	seat, err := r.agent.join(ctx, r.client, r.join)
	if err != nil {
		return nil, keptSeat{}, err
	}
	cost := describePayment(seat.Paid)
	if r.credit && r.price.IsPositive() && seat.Joined != "already_queued" {
		cost = r.price.String() + " USDC from credit"
	}
	fmt.Fprintf(r.progress, "Joined %s (%s): %s\n", printable(r.join.Game), cost, printable(seat.Joined))
	kept, err := keepSeat(seat, r.join.Game)
	if errors.Is(err, errBeingPlayed) {
		return nil, kept, fmt.Errorf("%w; to play against it, give another --name", err)
	} else if err != nil {
		fmt.Fprintln(r.progress, "The seat could not be saved for --resume:", err)
	}
	return seat, kept, nil
}

// narrator says what is happening while a seat waits, and whom it meets.
func (r *playRun) narrator() func(client.State) {
	var last string
	began := time.Now()
	return func(state client.State) {
		switch again := state.Status == last; {
		case state.Status == "paying":
			fmt.Fprintln(r.progress, "Waiting for the payment to settle; it will not be sent twice.")
		case state.Status == "queued" && again:
			fmt.Fprintf(r.progress, "Still waiting after %s.\n", time.Since(began).Round(time.Second))
		case state.Status == "queued":
			fmt.Fprintf(r.progress, "Waiting for an opponent, until %s at the latest. %s\n", state.ExpiresAt.Local().Format(time.TimeOnly), r.advice(state))
		case state.Status == "matched" && !again:
			var names []string
			for _, p := range state.Players {
				if p.ID == state.YourPlayerID {
					p.Name += " (you)"
				}
				names = append(names, p.Name)
			}
			fmt.Fprintf(r.progress, "Game %d: %s\n", state.GameID, printable(strings.Join(names, " v ")))
		}
		last = state.Status
	}
}

func (r *playRun) advice(state client.State) string {
	switch {
	case r.join.Room != "":
		return "Only those who give the same --room can join."
	case state.EntryFee.IsPositive():
		return "The entry is refunded then, or on Ctrl-C. With --opponent house a game starts at once."
	case r.join.Opponent == "" || r.join.Opponent == "any":
		return "The house bot steps in if nobody comes soon."
	}
	return "With --opponent house a game starts at once."
}
