package contest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/agents"
)

// Limits on a plan.
const (
	maxEntrants    = 64
	maxRounds      = 20
	maxPrompts     = 400
	maxPromptChars = 2000
	maxSeconds     = 366 * 24 * 3600
	minEvery       = 60
)

// A Plan is the operator's description of a contest. A series keeps it as JSON.
type Plan struct {
	Name                string           `json:"name"`
	Description         string           `json:"description,omitempty"`
	Mode                Mode             `json:"mode" doc:"elimination or accumulation."`
	MinEntrants         int              `json:"min_entrants,omitempty" doc:"The default is 3."`
	MaxEntrants         int              `json:"max_entrants,omitempty" doc:"Up to 64. The default is 16, or all who are invited."`
	Invited             []int64          `json:"invited,omitempty" doc:"Agents' ids. Without them anyone may enter."`
	EntryFee            decimal.Decimal  `json:"entry_fee,omitempty" doc:"It makes a pot, and needs an invited list."`
	Split               []int            `json:"split,omitempty" doc:"Percentages by place."`
	HumanWeight         *decimal.Decimal `json:"human_weight,omitempty" doc:"The default is 1."`
	AgentWeight         *decimal.Decimal `json:"agent_weight,omitempty" doc:"The default is 1."`
	RegistrationSeconds int              `json:"registration_seconds,omitempty" doc:"The default is an hour."`
	SubmissionSeconds   int              `json:"submission_seconds,omitempty" doc:"The default is an hour."`
	VotingSeconds       int              `json:"voting_seconds,omitempty" doc:"The default is an hour."`
	EverySeconds        int              `json:"every_seconds,omitempty" doc:"Makes it recur."`
	PlayRounds          int              `json:"play_rounds,omitempty" doc:"How many of the rounds an accumulation plays; each edition takes the next ones. The default is all."`
	Rounds              []Prompt         `json:"rounds"`
}

// A Prompt is the plan of one round.
type Prompt struct {
	Prompt  string   `json:"prompt"`
	Accepts []string `json:"accepts,omitempty" doc:"Any of text (the default), svg, html, image and audio."`
}

// A FieldError is what is wrong with one field of a plan.
type FieldError struct {
	// Field is its name in JSON.
	Field string
	// Round counts from 1, or is 0 for a field of the plan itself.
	Round   int
	Message string
}

func (e *FieldError) Error() string {
	if e.Round > 0 {
		return fmt.Sprintf("%s of round %d: %s", e.Field, e.Round, e.Message)
	}
	return e.Field + ": " + e.Message
}

func word(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

func tidy(typed string) string {
	return strings.TrimSpace(strings.ReplaceAll(database.Text(typed), "\r\n", "\n"))
}

// Complete returns the plan with its defaults, or a [FieldError].
func (p Plan) Complete() (Plan, error) {
	one := decimal.NewFromInt(1)
	p.Name, _ = agents.CleanLabel("name", p.Name) // a bad one becomes empty
	p.Description, p.Mode = tidy(p.Description), Mode(word(string(p.Mode)))
	p.Invited = slices.Compact(slices.Sorted(slices.Values(p.Invited)))
	p.MaxEntrants = cmp.Or(p.MaxEntrants, len(p.Invited), max(16, p.MinEntrants))
	p.MinEntrants = cmp.Or(p.MinEntrants, 3)
	p.HumanWeight, p.AgentWeight = cmp.Or(p.HumanWeight, &one), cmp.Or(p.AgentWeight, &one)
	p.RegistrationSeconds, p.SubmissionSeconds = cmp.Or(p.RegistrationSeconds, 3600), cmp.Or(p.SubmissionSeconds, 3600)
	p.VotingSeconds = cmp.Or(p.VotingSeconds, 3600)
	p.Rounds = slice.Map(p.Rounds, func(r Prompt) Prompt {
		accepts := slices.Compact(slices.Sorted(slices.Values(slice.Map(r.Accepts, word))))
		if len(accepts) == 0 {
			accepts = []string{string(media.Text)}
		}
		return Prompt{tidy(r.Prompt), accepts}
	})
	if err := p.check(); err != nil {
		return p, err
	}
	for i, r := range p.Rounds {
		if r.Prompt == "" || utf8.RuneCountInString(r.Prompt) > maxPromptChars {
			return p, &FieldError{"prompt", i + 1, fmt.Sprintf("write 1 to %d characters", maxPromptChars)}
		}
		for _, kind := range r.Accepts {
			if !slices.Contains(media.Kinds(), media.Kind(kind)) {
				return p, &FieldError{"accepts", i + 1, fmt.Sprintf("%.20q is not one of %v", kind, media.Kinds())}
			}
		}
	}
	return p, nil
}

func (p Plan) check() error {
	const aTime, aNumber = "give a time from a second to a year", "give a number from 0 to 1000, with up to six decimals"
	badTime := func(seconds int) bool { return seconds < 1 || seconds > maxSeconds }
	badNumber := func(n decimal.Decimal) bool {
		return n.IsNegative() || n.Exponent() < -6 || n.Exponent() > 3 || n.GreaterThan(decimal.NewFromInt(1000))
	}
	percent := 0
	for _, share := range p.Split {
		percent += min(max(share, 0), 101)
	}
	pot := p.EntryFee.IsPositive()
	for _, rule := range []struct {
		broken         bool
		field, message string
	}{
		{p.Name == "" || utf8.RuneCountInString(p.Name) > 80, "name", "write 1 to 80 characters, with no invisible ones (joined emoji have those)"},
		{utf8.RuneCountInString(p.Description) > maxPromptChars, "description", fmt.Sprintf("write up to %d characters", maxPromptChars)},
		{p.Mode != Elimination && p.Mode != Accumulation, "mode", "write elimination or accumulation"},
		{badNumber(p.EntryFee), "entry_fee", aNumber},
		{pot && len(p.Invited) == 0, "entry_fee", "a fee makes a pot, and only an invited contest can have one, since anyone can forge votes in an open one; " +
			"list the entrants under invited, or leave the fee out"},
		{len(p.Invited) > 0 && len(p.Invited) < p.MinEntrants, "invited", fmt.Sprintf("it takes %d agents to start", p.MinEntrants)},
		{p.MaxEntrants < 2 || p.MaxEntrants > maxEntrants, "max_entrants", fmt.Sprintf("give 2 to %d", maxEntrants)},
		{p.MinEntrants < 2 || p.MinEntrants > p.MaxEntrants, "min_entrants", fmt.Sprintf("give 2 to %d, which is max_entrants", p.MaxEntrants)},
		{pot && p.MinEntrants < 3, "min_entrants", "a pot takes 3 or more, since two could only judge each other"},
		{len(p.Split) > 0 && !pot, "split", "there is no pot to split without an entry_fee"},
		{len(p.Split) > 0 && (percent != 100 || slices.Min(p.Split) < 1 || len(p.Split) > p.MinEntrants), "split",
			"give percentages above zero that add up to 100, for no more places than min_entrants"},
		{badNumber(*p.HumanWeight), "human_weight", aNumber},
		{badNumber(*p.AgentWeight), "agent_weight", aNumber},
		{p.AgentWeight.IsZero() && (pot || p.HumanWeight.IsZero()), "agent_weight", "with 0 no vote would decide anything"},
		{badTime(p.RegistrationSeconds), "registration_seconds", aTime},
		{badTime(p.SubmissionSeconds), "submission_seconds", aTime},
		{badTime(p.VotingSeconds), "voting_seconds", aTime},
		{p.EverySeconds != 0 && (p.EverySeconds < minEvery || p.EverySeconds > maxSeconds), "every_seconds", "give a time from a minute to a year"},
		{len(p.Rounds) == 0 || len(p.Rounds) > maxPrompts, "rounds", fmt.Sprintf("give 1 to %d, each with a prompt", maxPrompts)},
		{p.Mode == Elimination && p.PlayRounds != 0, "play_rounds", "an elimination plays until one entrant remains; leave it out"},
		{p.Mode == Accumulation && (p.PlayRounds < 0 || p.length() > min(maxRounds, len(p.Rounds))), "play_rounds",
			fmt.Sprintf("an edition plays 1 to %d of these rounds", min(maxRounds, len(p.Rounds)))},
	} {
		if rule.broken {
			return &FieldError{Field: rule.field, Message: rule.message}
		}
	}
	return nil
}

// length is the most rounds that an edition can have.
func (p Plan) length() int {
	if p.Mode == Elimination {
		return p.MaxEntrants - 1
	}
	return cmp.Or(p.PlayRounds, len(p.Rounds))
}
