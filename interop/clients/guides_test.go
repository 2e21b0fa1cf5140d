//go:build interop

package clients

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testdb"
	"github.com/agentarcade/arcade/internal/testport"
	"github.com/agentarcade/arcade/interop/tools"
)

// snippets returns a text's code blocks in one language.
func snippets(text, language string) (found []string) {
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1) {
		found = append(found, block[1])
	}
	return found
}

func output(t *testing.T, cmd *exec.Cmd, env ...string) string {
	t.Helper()
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func TestWhatTheGuidesSay(t *testing.T) {
	t.Parallel()
	gateway := testbinary.Dev(t, t.TempDir(), testport.Address(t), "--database-url", testdb.URL(t))
	a := arcade{Client: &client.Client{URL: gateway.URL}}
	bash := func(script string) *exec.Cmd { return exec.CommandContext(t.Context(), "bash", "-euc", script) }

	t.Run("the README's walk-through", func(t *testing.T) {
		readme, err := os.ReadFile(tools.Path(t, "..", "README.md"))
		require.NoError(t, err)
		assert.Regexp(t, `\n(loss|draw)\n$`, output(t, bash(snippets(string(readme), "sh")[1]), "ARCADE_URL="+a.URL))
	})

	t.Run("skill.md", func(t *testing.T) {
		resp, err := http.Get(a.URL + "/skill.md")
		require.NoError(t, err)
		defer resp.Body.Close()
		skill, err := io.ReadAll(resp.Body)
		require.NoError(t, err)

		// Each step gets what a reader would have kept from those before.
		var env []string
		var all strings.Builder
		for _, step := range snippets(string(skill), "sh") {
			out := output(t, bash(step), env...)
			require.NotContains(t, out, `"error":`, step)
			for _, kept := range regexp.MustCompile(`"(token|play_url)":"(.*?)"`).FindAllStringSubmatch(out, -1) {
				env = append(env, strings.ToUpper(kept[1])+"="+kept[2])
			}
			all.WriteString(out)
		}
		assert.Contains(t, all.String(), `"valid":true`)
		assert.Contains(t, all.String(), `"rules_url"`)
		key := "WALLET_KEY=" + hexutil.Encode(crypto.FromECDSA(a.newWallet(t)))
		paid := output(t, tools.Python(t, "-c", strings.Join(snippets(string(skill), "python"), "\n")), append(env, key)...)
		seats := regexp.MustCompile(`"status":"queued".*"agent_id":(\d+)`).FindAllStringSubmatch(paid, -1)
		require.Len(t, seats, 2, paid)
		assert.Equal(t, seats[0][1], seats[1][1], "credit plays as the same agent")
		assert.Contains(t, paid, `{"amount":"0.48"}`)
	})

	t.Run("credit with the official sign-in", func(t *testing.T) {
		said := a.start(t, exec.CommandContext(t.Context(), tools.Program(t, "tsx"), "credit.ts"), a.newWallet(t))(t)
		delete(said, "wallet")
		assert.Equal(t, map[string]string{"bazaar": "true", "seat": "matched", "credit": "0.49", "withdrawn": "0.49"}, said)
	})
}
