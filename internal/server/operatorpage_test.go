package server_test

import (
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testarcade"
)

// A formVisitor opens pages and sends forms. It follows no redirect.
type formVisitor struct {
	t      testing.TB
	at     *testarcade.Arcade
	cookie *http.Cookie
}

var formClient = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func (v formVisitor) try(method, path string, form url.Values, headers ...string) (testarcade.Answer, error) {
	req, err := http.NewRequestWithContext(v.t.Context(), method, v.at.URL+path, strings.NewReader(form.Encode()))
	require.NoError(v.t, err)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	if v.cookie != nil {
		req.AddCookie(v.cookie)
	}
	resp, err := formClient.Do(req)
	if err != nil {
		return testarcade.Answer{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return testarcade.Answer{Status: resp.StatusCode, Header: resp.Header, Body: string(body)}, err
}

func (v formVisitor) get(path string) testarcade.Answer {
	answer, err := v.try(http.MethodGet, path, nil)
	require.NoError(v.t, err)
	return answer
}

func (v formVisitor) post(path string, form url.Values, headers ...string) testarcade.Answer {
	answer, err := v.try(http.MethodPost, path, form, headers...)
	require.NoError(v.t, err)
	return answer
}

func (v formVisitor) formToken() string {
	found := regexp.MustCompile(`name="form_token" value="(\w+)"`).FindStringSubmatch(v.get("/operator/switches").Body)
	require.NotNil(v.t, found)
	return found[1]
}

func signInAsOperator(t testing.TB, a *testarcade.Arcade, name string) formVisitor {
	v := formVisitor{t: t, at: a}
	// A token that is copied from its file ends in a new line.
	answer := v.post("/operator/sign-in", url.Values{"token": {a.Config.Access.OperatorToken + "\n"}, "name": {name}})
	require.Equal(t, http.StatusSeeOther, answer.Status, answer.Body)
	var err error
	v.cookie, err = http.ParseSetCookie(answer.Header.Get("Set-Cookie"))
	require.NoError(t, err)
	return v
}

func TestOperatorPagesNeedASession(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	secret := a.Config.Access.OperatorToken
	in := signInAsOperator(t, a, "night shift")
	assert.True(t, in.cookie.HttpOnly)
	assert.Equal(t, http.SameSiteStrictMode, in.cookie.SameSite)
	assert.False(t, in.cookie.Secure)
	var claims jwt.RegisteredClaims
	_, _, err := jwt.NewParser().ParseUnverified(in.cookie.Value, &claims)
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now().Add(8*time.Hour), claims.ExpiresAt.Time, time.Hour)
	assert.NotContains(t, fmt.Sprint(claims), secret)

	// The secret that signs agents' tokens is not enough to make a session.
	homemade, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(a.Config.Secret)
	require.NoError(t, err)
	changed := a.Another(func(c *server.Config) {
		c.Access.OperatorToken, c.PublicURL = secret+"2", strings.Replace(c.PublicURL, "http:", "https:", 1)
	})
	closed := a.Another(func(c *server.Config) { c.Access.OperatorToken = "" })
	off := url.Values{"name": {"chess"}, "on": {"false"}, "form_token": {in.formToken()}}
	for who, stranger := range map[string]formVisitor{
		"no cookie":           {t, a, nil},
		"a homemade cookie":   {t, a, &http.Cookie{Name: in.cookie.Name, Value: homemade}},
		"an old token":        {t, changed, in.cookie},
		"a gateway with none": {t, closed, in.cookie},
	} {
		for _, page := range []string{"", "/payments", "/ledger", "/export", "/switches", "/audit"} {
			assert.Equal(t, "/operator/sign-in", stranger.get("/operator"+page).Header.Get("Location"), who+page)
		}
		assert.Equal(t, http.StatusForbidden, stranger.post("/operator/switches", off).Status, who)
	}
	assert.True(t, signInAsOperator(t, changed, "").cookie.Secure)
	assert.Equal(t, http.StatusForbidden, formVisitor{t, closed, nil}.post("/operator/sign-in", url.Values{"token": {""}}).Status)

	for _, headers := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", changed.URL}} {
		assert.Equal(t, http.StatusForbidden, in.post("/operator/switches", off, headers...).Status, headers)
	}
	for _, formToken := range []string{"", signInAsOperator(t, a, secret).formToken()} {
		assert.Equal(t, http.StatusForbidden, in.post("/operator/switches", url.Values{"name": {"chess"}, "on": {"false"}, "form_token": {formToken}}).Status)
	}
	audit := a.Operator("GET /api/admin/audit", "").Body
	assert.NotContains(t, audit, "switch_off")
	assert.NotContains(t, audit, secret, "a token typed as the name")

	assert.Equal(t, http.StatusSeeOther, in.post("/operator/switches", off).Status)
	assert.Equal(t, "game_closed", a.Do("POST /api/matchmaking/join", `{"game_type":"chess"}`).String("code"))
	assert.Regexp(t, `"author":"night shift","address":"127.0.0.1","action":"switch_off","subject":"chess"`, a.Operator("GET /api/admin/audit", "").Body)

	copied, colleague := formVisitor{t, a.Another(), in.cookie}, signInAsOperator(t, a, "day shift")
	assert.Equal(t, http.StatusOK, copied.get("/operator").Status)
	assert.Contains(t, in.post("/operator/sign-out", off).Header.Get("Set-Cookie"), "Max-Age=0")
	assert.Equal(t, http.StatusSeeOther, copied.get("/operator").Status, "a copy of the cookie, at another gateway")
	assert.Equal(t, http.StatusForbidden, copied.post("/operator/switches", off).Status)
	assert.Equal(t, http.StatusOK, colleague.get("/operator").Status)

	guesser := formVisitor{t, a, nil}
	assert.Equal(t, http.StatusForbidden, guesser.post("/operator/sign-in?token="+secret, nil).Status, "a token in the URL")
	a.Eventually("wrong tokens to be limited", func() bool {
		answer := guesser.post("/operator/sign-in", url.Values{"token": {"mistyped"}})
		require.Empty(t, answer.Header.Get("Set-Cookie"))
		require.NotContains(t, answer.Body, "mistyped")
		return answer.Status == http.StatusTooManyRequests
	})
}

func TestOperatorPagesShowTheBooks(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)
	in := signInAsOperator(t, a, "")
	assert.Contains(t, in.get("/operator").Body, "None in this period")
	assert.Contains(t, in.get("/operator/export?format=jsonl").Header.Get("Content-Disposition"), ".jsonl", "an empty export is a file")

	winner := a.Payer()
	won, lost := a.Join(winner, client.Join{Game: "go"}), a.Join(a.Payer(), client.Join{Game: "go"})
	match := a.Look(won).GameID
	a.Books()
	a.Node.Blacklist(winner.Wallet.Address(), true)
	_, err := lost.Resign(t.Context())
	require.NoError(t, err)
	wallet := winner.Wallet.Address().Hex()
	a.Eventually("the payout to be parked", func() bool { return strings.Contains(in.get("/operator/payments").Body, ">Parked</span>") })
	assert.Contains(t, in.get("/operator/payments").Body, wallet)
	a.Reconcile()

	overview := in.get("/operator?days=7").Body
	assert.Contains(t, overview, `id="revenue">0.004<`)
	assert.Contains(t, overview, ": 0.004 USDC</title>")
	assert.Contains(t, overview, "90% of the treasury")
	assert.Contains(t, overview, ">Agreed<")
	assert.Equal(t, http.StatusBadRequest, in.get("/operator?days=100000").Status)

	file := in.get("/operator/export")
	rows, err := csv.NewReader(strings.NewReader(file.Body)).ReadAll()
	require.NoError(t, err)
	var transaction string
	for _, row := range rows {
		if row[2] == "payment" && row[7] == wallet {
			transaction = row[11]
		}
	}
	require.NotEmpty(t, transaction)
	assert.Contains(t, in.get("/operator/audit").Body, "Export <b>start to ")
	for _, query := range []string{"format=xls", "from=yesterday"} {
		refused := in.get("/operator/export?" + query)
		assert.Equal(t, http.StatusBadRequest, refused.Status)
		assert.Empty(t, refused.Header.Get("Content-Disposition"))
	}

	for typed, want := range map[string]struct{ has, lacks string }{
		fmt.Sprint(match): {"Fee", "Payment"}, fmt.Sprint(" #", match): {"Fee", "Payment"}, fmt.Sprint(a.URL, "/games/", match): {"Fee", "Payment"},
		wallet: {"Prize", "Fee"}, strings.ToLower(wallet[2:]): {"Prize", "Fee"},
		transaction: {"Payment", "Prize"}, "https://explorer.example/tx/" + transaction + "#eventlog": {"Payment", "Prize"},
	} {
		found := in.get("/operator/ledger?q=" + url.QueryEscape(typed)).Body
		assert.Contains(t, found, "<td>"+want.has+"</td>", typed)
		assert.NotContains(t, found, "<td>"+want.lacks+"</td>", typed)
	}
	for _, typed := range []string{wallet[:30], "0", "go", "0x" + strings.Repeat("z", 64)} {
		assert.Equal(t, http.StatusBadRequest, in.get("/operator/ledger?q="+typed).Status, typed)
	}

	// An export that fails after it has begun must not pass for a whole file.
	bookFees(t, a, 5000, 1)
	assert.Contains(t, in.get("/operator/ledger").Body, "before=")
	_, err = a.DB.Exec(t.Context(), `
		ALTER TABLE ledger_transfers ALTER kind DROP NOT NULL;
		INSERT INTO ledger_transfers (key, source, destination, amount) VALUES ('unreadable', 'relayer', 'gas', 1)`)
	require.NoError(t, err)
	cut, err := in.try(http.MethodGet, "/operator/export", nil)
	assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
	assert.NotEmpty(t, cut.Body)
}

// bookFees adds entries that are spread evenly over the last days.
func bookFees(t testing.TB, a *testarcade.Arcade, entries, days int) {
	for from := 0; from < entries; from += 50_000 {
		_, err := a.DB.Exec(t.Context(), `
			INSERT INTO ledger_transfers (key, kind, source, destination, amount, game, created_at)
			SELECT 'filler:' || n, 'fee', 'losses', 'fees', 0.004, 'game ' || n % 7, now() - interval '1 day' * $4::int * (1 - n::float8 / $3::int)
			FROM generate_series($1::int + 1, $2::int) n`, from, min(from+50_000, entries), entries, days)
		require.NoError(t, err)
	}
}

// BenchmarkOperatorPages has a million entries, over a year.
func BenchmarkOperatorPages(b *testing.B) {
	a := testarcade.New(b)
	bookFees(b, a, 1_000_000, 365)
	_, err := a.DB.Exec(b.Context(), `VACUUM ANALYZE ledger_transfers`)
	require.NoError(b, err)
	in := signInAsOperator(b, a, "")
	for _, page := range []string{"?days=7", "?days=30", "?days=90", "/ledger", "/ledger?q=1", "/export"} {
		b.Run(page, func(b *testing.B) {
			for b.Loop() {
				require.Equal(b, http.StatusOK, in.get("/operator"+page).Status)
			}
		})
	}
}
