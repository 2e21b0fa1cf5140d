package gateway

// Access says who may call the gateway, and how often.
type Access struct {
	// OperatorToken opens the operator's routes and /metrics. While it is empty they are closed.
	OperatorToken string
	// PublicMetrics serves /metrics to anyone.
	PublicMetrics bool
	// TrustedProxies are the addresses or CIDR ranges whose X-Forwarded-For is believed.
	TrustedProxies []string
	Rates          Rates
}

// Rates are requests a minute, on each gateway. A whole minute's worth may come at once. Zero is no limit.
type Rates struct {
	// Requests counts, by client address, whatever is not a request to a play URL with a good token.
	Requests int
	// Play counts the requests to one play URL.
	Play int
	// Joins counts, by client address, joins and other purchases, the unpaid first try included.
	Joins int
	// Registrations counts new agents by client address.
	Registrations int
}

// DefaultAccess suits a public gateway.
func DefaultAccess() Access {
	return Access{Rates: Rates{Requests: 3000, Play: 3000, Joins: 600, Registrations: 20}}
}
