package config

import (
	"maps"
	"slices"

	"github.com/agentarcade/arcade/matchmaking"
)

// table lists every setting, in the order of arcade.example.toml.
func (c *Config) table() []*setting {
	s := &c.Server
	table := []*setting{
		field("network", &s.Network, network),
		field("public_url", &s.PublicURL, publicURL),
		list(secret("rpc_urls", &c.RPCURLs)),
		secret("database_url", &c.DatabaseURL),
		secret("token_secret", &c.TokenSecret),
		secret("operator_token", &c.OperatorToken),
		field("listen", &c.Listen, listenAddress),
		field("log_level", &c.LogLevel, logLevel),
	}
	table = append(table, c.Treasury.table("treasury")...)
	table = append(table, c.Relayer.table("relayer")...)
	table = append(table,
		field("relayer.max_gas_price", &s.Relay.MaxGasPrice, gasPrice),
		field("relayer.poll_every", &s.Relay.PollEvery, duration),
		field("relayer.replace_after", &s.Relay.ReplaceAfter, duration),

		secret("facilitator.url", &c.Facilitator.URL),
		secret("facilitator.bearer_token", &c.Facilitator.BearerToken),
		secret("facilitator.cdp_key_id", &c.Facilitator.CDPKeyID),
		secret("facilitator.cdp_key_secret", &c.Facilitator.CDPKeySecret),

		list(field("access.trusted_proxies", &s.Access.TrustedProxies, proxies)),
		field("access.public_metrics", &s.Access.PublicMetrics, boolean),

		field("rates.requests", &s.Access.Rates.Requests, count),
		field("rates.play", &s.Access.Rates.Play, count),
		field("rates.joins", &s.Access.Rates.Joins, count),
		field("rates.registrations", &s.Access.Rates.Registrations, count),

		field("payments.payout_threshold", &s.Payments.PayoutThreshold, usdc),
		field("payments.payout_interval", &s.Payments.PayoutInterval, duration),
		field("payments.finality", &s.Payments.Finality, finality),
		field("payments.follow_every", &s.Payments.FollowEvery, duration),
		field("payments.patience", &s.Payments.Patience, patience),

		field("matchmaking.prizes", &s.Floor.Prizes, boolean),
		field("matchmaking.rake", &s.Floor.Rake, share),
		field("matchmaking.tournament_entry", &s.Floor.TournamentEntry, usdc),
		field("matchmaking.seat_life", &s.Floor.SeatLife, duration),
		field("matchmaking.house_after", &s.Floor.HouseAfter, duration),
		field("matchmaking.rated_per_day", &s.Floor.RatedPerDay, count),
		field("matchmaking.waste_per_hour", &s.Floor.WastePerHour, count),

		field("models.judge", &s.Models.Judge, model),
		list(field("models.exhibited", &s.Models.Exhibited, models)),
		field("models.tokens_per_day", &s.Models.TokensPerDay, count),

		folder("media.dir", &s.Media.Dir),
		field("media.s3_url", &s.Media.S3.URL, storeURL),
		field("media.s3_region", &s.Media.S3.Region, word),
		field("media.s3_bucket", &s.Media.S3.Bucket, word),
		secret("media.s3_access_key", &c.S3.Access),
		secret("media.s3_secret_key", &c.S3.Secret),

		field("clocks.grace", &s.Floor.Timing.Grace, duration),
	)
	for _, clock := range slices.Sorted(maps.Keys(s.Floor.Timing.Clocks)) {
		table = append(table, entry("clocks", s.Floor.Timing.Clocks, clock, duration))
	}
	for _, game := range s.Catalog.Current() {
		price := usdc
		if game.Name == matchmaking.AlwaysFree {
			price = chessPrice
		}
		table = append(table, entry("prices", s.Floor.Prices, game.Name, price))
	}
	for _, each := range table {
		if each.secret != nil {
			table = append(table, file(each.key+"_file", each.secret))
		}
	}
	return table
}
