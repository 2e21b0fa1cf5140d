package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/agentarcade/arcade/internal/config"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/matchmaking/match"
	"github.com/agentarcade/arcade/payments/x402"
)

func save(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func load(t *testing.T, text string, environ ...string) (*config.Config, error) {
	return config.Load(save(t, t.TempDir(), "arcade.toml", text), environ)
}

func inForce(t *testing.T, text string, environ ...string) string {
	dir := t.TempDir()
	c, err := config.Load(save(t, dir, "arcade.toml", text), environ)
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, c.Print(&out))
	return strings.ReplaceAll(out.String(), dir, "FOLDER")
}

func TestExampleShowsEverySettingWithItsDefault(t *testing.T) {
	raw, err := os.ReadFile("../../arcade.example.toml")
	require.NoError(t, err)
	uncommented := regexp.MustCompile(`(?m)^#(\w+ =)`).ReplaceAllString(string(raw), "$1")
	defaults := inForce(t, "", "ARCADE_NETWORK=base-sepolia", "ARCADE_PUBLIC_URL=https://arcade.example.com")
	assert.Equal(t, defaults, inForce(t, string(raw)))
	assert.Equal(t, defaults, inForce(t, uncommented))

	for line := range strings.Lines(defaults) {
		key, value, _ := strings.Cut(line, " = ")
		if strings.HasSuffix(key, ".key") || strings.HasPrefix(key, "prices.") && value == "0\n" {
			continue
		}
		pattern := `(?m)^` + key + ` = `
		if section, name, ok := strings.Cut(key, "."); ok {
			pattern = `(?m)^\[` + section + `\]\n([^\[\n].*\n|\n)*` + name + ` = `
		}
		assert.True(t, regexp.MustCompile(pattern).MatchString(uncommented), "arcade.example.toml lacks %s", key)
	}
}

const everything = `
network = "base"
public_url = "HTTPS://Play.Example.com/"
[relayer]
max_gas_price = "1.5 gwei"
poll_every = "1s"
replace_after = "2s"
[access]
trusted_proxies = ["10.0.0.0/8", "::1"]
public_metrics = true
[rates]
requests = 10_000
play = 2
joins = 3
registrations = 0
[payments]
payout_threshold = 2.5
payout_interval = "1h 30m"
finality = "latest"
follow_every = "3s"
patience = "4s"
[matchmaking]
prizes = false
rake = "2.5%"
tournament_entry = "0.25"
seat_life = "5s"
house_after = "6s"
rated_per_day = 7
waste_per_hour = 8
[clocks]
grace = "9s"
blitz = "11s" # café
[prices]
go = 0.07
`

func TestEveryPolicyCanBeSet(t *testing.T) {
	c, err := load(t, everything)
	require.NoError(t, err)
	got, defaults := c.Server, server.Defaults(nil)
	assert.Equal(t, x402.Base, got.Network)
	assert.Equal(t, "https://play.example.com", got.PublicURL)
	assert.Equal(t, "{1500000000 1s 2s}", fmt.Sprint(got.Relay))
	assert.Equal(t, "{10000 2 3 0}", fmt.Sprint(got.Access.Rates))
	assert.Equal(t, []string{"10.0.0.0/8", "::1"}, got.Access.TrustedProxies)
	assert.Equal(t, 90*time.Minute, got.Payments.PayoutInterval)
	assert.Equal(t, "0.025", got.Floor.Rake.String())
	assert.Equal(t, "0.07", got.Floor.Prices["go"].String())
	assert.Equal(t, "0.02", got.Floor.Prices["poker"].String())
	assert.Equal(t, 11*time.Second, got.Floor.Timing.Clocks[match.Blitz])

	got.Access.OperatorToken = "set by Gateway"
	for _, pair := range [][2]any{
		{got.Access, defaults.Access}, {got.Access.Rates, defaults.Access.Rates}, {got.Payments, defaults.Payments},
		{got.Relay, defaults.Relay}, {got.Floor, defaults.Floor}, {got.Floor.Timing, defaults.Floor.Timing},
	} {
		set, unset := reflect.ValueOf(pair[0]), reflect.ValueOf(pair[1])
		for i := range set.NumField() {
			assert.NotEqual(t, unset.Field(i).Interface(), set.Field(i).Interface(),
				"%s.%s needs a line in settings.go, and one in this test", set.Type(), set.Type().Field(i).Name)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	windows := strings.ReplaceAll(everything, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"CRLF": windows, "BOM": "\ufeff" + everything, "UTF-16": utf16, "no last newline": strings.TrimSpace(everything),
		"a Latin-1 comment": strings.ReplaceAll(everything, "é", "\xe9"), "indented": strings.ReplaceAll(everything, "\n", " \n\t"),
	} {
		assert.Equal(t, inForce(t, everything), inForce(t, text), name)
	}
}

func TestPricesAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		`0.03`: "0.03", `"0.03"`: "0.03", `"$0.03"`: "0.03", `" 0.030 USDC"`: "0.03", `".03"`: "0.03",
		`"3 usdc"`: "3", `3.0`: "3", `"$3"`: "3", `0`: "0", `0.000001`: "0.000001",
	} {
		assert.Contains(t, inForce(t, "[prices]\ngo = "+text), "prices.go = "+want+"\n", text)
		assert.Contains(t, inForce(t, "prices = {go = "+text+"}"), "prices.go = "+want+"\n", text)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nnetwerk = 'base'":                            `no setting "netwerk"; did you mean network,`,
		"[payment]\npatience = '1s'":                    "did you mean patience, under [payments]?",
		"[prices]\nlisten = ':80'":                      "did you mean listen, above the first section?",
		"[prices]\ncode-challenge = 0.01":               "did you mean code_challenge, under [prices]?",
		"[prices]\nbackgammon = 0.01":                   "arcade.example.toml lists them all",
		"\nfaucet = true":                               "only `arcade dev` has a faucet",
		"[prices]\ngo = 2":                              `could mean USDC, cents or millionths; write it in USDC, as "2.00", "0.02" or "0.000002"`,
		"[prices]\ngo = '20000'":                        "could mean USDC, cents or millionths",
		"[prices]\ngo = '0,02'":                         "write it with a point",
		"[prices]\ngo = 0,02":                           "this is not TOML",
		"[prices]\ngo = '2 cents'":                      "write a number",
		"[prices]\ngo = -0.02":                          "zero or more",
		"[prices]\ngo = 1e999999999":                    "write a number",
		"[prices]\ngo = 0.0000001":                      "only 6 decimal places",
		"[prices]\ngo = 99999999999999.0":               "at most 1000000",
		"[prices]\ngo = [0.01, 0.02]":                   "no list or table",
		"[prices]\nchess = 0.01":                        "chess is always free",
		"[matchmaking]\nrake = 1":                       "a share or a percentage",
		"[matchmaking]\nrake = '101%'":                  "more than 100%",
		"[matchmaking]\nprizes = 'nope'":                "true or false",
		"[clocks]\nblitz = 2":                           "with its unit",
		"[clocks]\nblitz = '0s'":                        "from 1ms",
		"[payments]\npatience = '2m'":                   "to 1m0s",
		"[relayer]\nmax_gas_price = 0.1":                "wei, gwei or ETH",
		"[rates]\nplay = -1":                            "a whole number",
		"[access]\ntrusted_proxies = ['proxy']":         "item 1 must be an IP address",
		"[access]\ntrusted_proxies = ['::1', '::/0']":   "item 2 would let every caller",
		"\nnetwork = 'ethereum'":                        `"base" or "base-sepolia"`,
		"\nnetwork = “base”":                            "straight quotes",
		"\nnetwork = 'base":                             "this is not TOML",
		"\nnetwork =":                                   "this is not TOML",
		"\npublic_url = 'https://example.com/arcade'":   "no path",
		"\nlisten = 8402":                               "HOST:PORT",
		"listen = ':1'\nlisten = ':2'":                  "set twice",
		"token_secret = 'a'\ntoken_secret_file = 'b'":   "not both",
		"\ntoken_secret = 'caf\xe9'":                    "not UTF-8",
		"[treasury]\nkey = 'a'":                         "set ARCADE_TREASURY_KEY",
		"\n[[prices]]":                                  "single brackets",
		"\nprices = " + strings.Repeat("{a = ", 30_000): "this is not TOML",
	} {
		_, err := load(t, text)
		assert.ErrorContains(t, err, "arcade.toml, line 2: ", "%.60s", text)
		assert.ErrorContains(t, err, want, "%.60s", text)
	}
	_, err := load(t, "a = 1\nb = 2")
	assert.Regexp(t, "line 1: .*\n.*line 2: ", err.Error(), "all at once")
	_, err = load(t, strings.Repeat("#", 2<<20))
	assert.ErrorContains(t, err, "larger than 1 MiB")
}

func TestVariablesOverrideTheFile(t *testing.T) {
	got := inForce(t, everything, "ARCADE_PRICES_GO=0.05\r", "ARCADE_ACCESS_TRUSTED_PROXIES=10.1.1.1, 10.2.2.2", "ARCADE_RATES_PLAY=",
		"ARCADE_URL=the client's", "ARCADE_TOKEN=the client's", "ARCADE_RPC_URL=the client's",
		"ARCADE_SERVICE_HOST=Kubernetes's", "ARCADE_PORT=too")
	for _, line := range []string{"prices.go = 0.05", "access.trusted_proxies = [10.1.1.1 10.2.2.2]", "rates.play = 2"} {
		assert.Contains(t, got, line+"\n")
	}
	for pair, want := range map[string]string{
		"ARCADE_PRICES_GO=5":          "ARCADE_PRICES_GO: 5 could mean",
		"ARCADE_RCP_URLS=x":           "did you mean ARCADE_RPC_URLS?",
		"ARCADE_PAYMENTS_THRESHOLD=1": "ARCADE_PAYMENTS_THRESHOLD is no setting",
	} {
		_, err := load(t, "", pair)
		assert.ErrorContains(t, err, want)
	}
}
