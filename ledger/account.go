package ledger

import (
	"slices"
	"strings"

	"github.com/agentarcade/arcade/internal/fault"
)

// An Account is a name, and comes into being with its first transfer. A balance is what the account received
// less what it gave, so all balances of an asset sum to zero.
type Account string

// The accounts of which there is one. The first four may go below zero, as may [Displaced].
const (
	// Treasury mirrors the treasury wallet. Money enters the books from it, so its balance is the
	// negative of what the wallet holds.
	Treasury Account = "treasury"
	// Losses gives what the operator has to make good.
	Losses Account = "losses"
	// Suspense gives what left the treasury unasked. Payouts wait until the operator has emptied it.
	Suspense Account = "suspense"
	// Relayer gives the ETH that is spent on Gas.
	Relayer Account = "relayer"
	// Gas is the ETH spent on transactions.
	Gas Account = "gas"
	// Fees is what the operator has earned and not withdrawn.
	Fees Account = "fees"
	// Unattributed holds USDC that nobody asked for.
	Unattributed Account = "unattributed"
)

// playersClasses are the classes of account that hold players' money.
var playersClasses = []string{"held", "pot", "owed", "sending", "credit"}

// Held holds the price of a purchase until it is used or refunded.
func Held(purchase string) Account { return Account("held:" + purchase) }

// Pot holds the entries to a match or an event.
func Pot(name string) Account { return Account("pot:" + name) }

// Owed holds a wallet's winnings and refunds until they are paid out.
func Owed(wallet string) Account { return Account("owed:" + wallet) }

// Sending holds what is on its way to a wallet.
func Sending(wallet string) Account { return Account("sending:" + wallet) }

// Credit holds what a wallet has prepaid.
func Credit(wallet string) Account { return Account("credit:" + wallet) }

// Displaced stands in for a payment that a reorganisation took off the chain, until it returns or expires.
func Displaced(payment string) Account { return Account("displaced:" + payment) }

// Class returns the part of the name before the colon.
func (a Account) Class() string {
	class, _, _ := strings.Cut(string(a), ":")
	return class
}

// Owner returns the part of the name after the colon.
func (a Account) Owner() string {
	_, owner, _ := strings.Cut(string(a), ":")
	return owner
}

// wallet returns the wallet that the account belongs to, or "".
func (a Account) wallet() string {
	switch owner := a.Owner(); a {
	case Owed(owner), Sending(owner), Credit(owner):
		return owner
	}
	return ""
}

// ParseAccount reads the name of an account that a correction may use.
func ParseAccount(text string) (Account, error) {
	class, owner, _ := strings.Cut(strings.TrimSpace(text), ":")
	class = strings.ToLower(class)
	switch a := Account(class + ":" + owner); {
	case owner == "" && slices.Contains([]Account{Fees, Losses, Unattributed}, Account(class)):
		return Account(class), nil
	case a.wallet() != "":
		wallet, err := ParseWallet(owner)
		return Account(class + ":" + wallet), err
	case owner != "" && (slices.Contains(playersClasses, class) || a == Displaced(owner)):
		return a, nil
	}
	return "", fault.Invalid.New("invalid_account",
		"%q is no account to correct; use fees, losses, unattributed, owed:WALLET or credit:WALLET, and for the treasury or suspense name a difference", text)
}
