package poker

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/agentarcade/arcade/games"
)

type phase int

const (
	preFlop phase = iota
	flop
	turn
	river
	showdown
)

var (
	phaseNames = [...]string{"pre_flop", "flop", "turn", "river", "showdown"}
	boardSizes = [...]int{0, 3, 4, 5, 5}
)

// A hand is one deal, from the blinds to the award of the pot.
type hand struct {
	number int
	dealer games.Seat
	hole   [2][2]Card
	// board includes the cards that are still to come.
	board [5]Card

	phase phase
	actor games.Seat
	// chips are what each seat has left to bet, bets what it has bet on this street, and collected the
	// bets of earlier streets. Once the hand is over, collected is the pot that was awarded.
	chips, bets [2]int
	collected   int
	// raiseSize is the least by which the highest bet may be raised.
	raiseSize     int
	acted, folded [2]bool
	events        []event

	over bool
	// order compares seat 0's claim to the pot with seat 1's.
	order int
}

// An event is a blind or an action. Its amount is the seat's bet on that street afterwards.
type event struct {
	seat   games.Seat
	phase  phase
	verb   string
	amount int
	allIn  bool
}

func newHand(number int, dealer games.Seat, chips [2]int, deck []int) *hand {
	h := &hand{number: number, dealer: dealer, chips: chips, raiseSize: bigBlind(number)}
	for i := range 4 {
		h.hole[i%2][i/2] = Card(deck[i])
	}
	for i := range h.board {
		h.board[i] = Card(deck[4+i])
	}
	h.betTo(dealer, "small_blind", bigBlind(number)/2)
	h.betTo(dealer.Other(), "big_blind", bigBlind(number))
	h.passTo(dealer)
	return h
}

func (h *hand) highestBet() int { return max(h.bets[0], h.bets[1]) }

// allIn is the bet that would take all of a seat's chips.
func (h *hand) allIn(seat games.Seat) int { return h.bets[seat] + h.chips[seat] }

func (h *hand) toCall() int { return min(h.highestBet(), h.allIn(h.actor)) - h.bets[h.actor] }

// raiseRange returns the least and the most that the actor may raise to, if it may raise at all.
func (h *hand) raiseRange() (least, most int, ok bool) {
	most = h.allIn(h.actor)
	ok = min(most, h.allIn(h.actor.Other())) > h.highestBet()
	return min(h.highestBet()+h.raiseSize, most), most, ok
}

// choices says in words what the actor may do.
func (h *hand) choices() string {
	choices := []string{fold, check}
	if owed := h.toCall(); owed > 0 {
		choices[1] = fmt.Sprintf("call (%d more)", owed)
	}
	if least, most, ok := h.raiseRange(); ok {
		choices = append(choices, fmt.Sprintf("raise (to an amount from %d to %d)", least, most))
	}
	return strings.Join(choices, ", ") + " or " + allIn
}

func (h *hand) play(verb string, amount int) error {
	seat := h.actor
	least, most, canRaise := h.raiseRange()
	switch {
	case verb == allIn && canRaise:
		verb, amount = raise, most
	case verb == allIn:
		verb = call
	case verb == check && h.toCall() > 0:
		return games.Illegal("you cannot check when facing a bet; you may %s", h.choices())
	case verb == raise && !canRaise:
		return games.Illegal("you cannot raise, as the bet already covers a player's chips; you may %s", h.choices())
	case verb == raise && (amount < least || amount > most):
		return games.Illegal(`you cannot raise to %d ("amount" is your total bet on this street); you may %s`,
			amount, h.choices())
	}

	h.acted[seat] = true
	switch {
	case verb == fold:
		h.folded[seat] = true
		h.betTo(seat, fold, h.bets[seat])
		h.collect()
		h.award(cmp.Compare(seat, seat.Other()))
		return nil
	case verb == raise:
		h.raiseSize = max(h.raiseSize, amount-h.highestBet())
		h.betTo(seat, raise, amount)
	case h.toCall() > 0:
		h.betTo(seat, call, h.highestBet())
	default:
		h.betTo(seat, check, h.bets[seat])
	}
	h.passTo(seat.Other())
	return nil
}

// betTo brings a seat's bet up to amount, or as near as its chips allow.
func (h *hand) betTo(seat games.Seat, verb string, amount int) {
	total := h.allIn(seat)
	h.bets[seat] = min(amount, total)
	h.chips[seat] = total - h.bets[seat]
	h.events = append(h.events, event{seat, h.phase, verb, h.bets[seat], h.chips[seat] == 0})
}

// passTo gives the turn to seat if it has a decision to make, and deals on while nobody has.
func (h *hand) passTo(seat games.Seat) {
	for ; h.phase < showdown; h.phase++ {
		for _, h.actor = range [2]games.Seat{seat, seat.Other()} {
			owes := h.bets[h.actor] < h.highestBet()
			if h.chips[h.actor] > 0 && (owes || !h.acted[h.actor] && h.chips[h.actor.Other()] > 0) {
				return
			}
		}
		h.collect()
		seat = h.dealer.Other()
	}
	h.award(cmp.Compare(h.strength(0), h.strength(1)))
}

// collect ends a street, and returns the part of a bet that was not called.
func (h *hand) collect() {
	called := min(h.bets[0], h.bets[1])
	for seat, bet := range h.bets {
		h.chips[seat] += bet - called
	}
	h.collected += 2 * called
	h.bets, h.acted, h.raiseSize = [2]int{}, [2]bool{}, bigBlind(h.number)
}

// award pays out the pot. Both seats put in as much, so a split leaves no odd chip.
func (h *hand) award(order int) {
	h.over, h.order = true, order
	h.chips[0] += h.collected / 2 * (1 + order)
	h.chips[1] += h.collected / 2 * (1 - order)
}

// pot is every chip at stake, with this street's bets.
func (h *hand) pot() int {
	if h.over {
		return 0
	}
	return h.collected + h.bets[0] + h.bets[1]
}

func (h *hand) community() []Card { return h.board[:boardSizes[h.phase]] }

func (h *hand) strength(seat games.Seat) Strength {
	return (setOf(h.hole[seat][:]...) | setOf(h.community()...)).strength()
}
