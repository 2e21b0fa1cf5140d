package server_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/internal/testarcade"
	"github.com/agentarcade/arcade/internal/testbinary"
	"github.com/agentarcade/arcade/internal/testmodel"
)

// cliHome is the environment of a user who has never run the command.
func cliHome(t *testing.T, url string) (dir string, env []string) {
	dir = t.TempDir()
	return dir, []string{"HOME=" + dir, "XDG_CONFIG_HOME=" + dir, "ARCADE_URL=" + url, "ARCADE_TOKEN=", "ARCADE_PRIVATE_KEY=", "ARCADE_RPC_URL="}
}

func cliEnd(t *testing.T, env []string, args ...string) client.State {
	t.Helper()
	ran := testbinary.Run(t, env, append([]string{"play", "--json", "--opponent", "house"}, args...)...)
	require.Zero(t, ran.Code, ran.Stderr)
	var end client.State
	require.NoError(t, json.Unmarshal([]byte(ran.Stdout), &end))
	require.Equal(t, "finished", end.Status)
	return end
}

func cliScript(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "my bot.sh")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return fmt.Sprintf("sh '%s'", path)
}

func TestPlayCommand(t *testing.T) {
	t.Parallel()
	a := testarcade.New(t)

	t.Run("a name is registered once and kept private", func(t *testing.T) {
		home, env := cliHome(t, a.URL)
		first := cliEnd(t, env, "tictactoe", "--name", "Ada")
		assert.Equal(t, first.YourPlayerID, cliEnd(t, env, "TicTacToe", "--name", "ada", "--url", a.URL+"/").YourPlayerID)
		kept, err := filepath.Glob(filepath.Join(home, "arcade", "*", "agents", "*.json"))
		require.NoError(t, err)
		require.Len(t, kept, 1)
		info, err := os.Stat(kept[0])
		require.NoError(t, err)
		assert.Equal(t, fs.FileMode(0o600), info.Mode())

		_, stranger := cliHome(t, a.URL)
		assert.Contains(t, testbinary.Run(t, stranger, "play", "tictactoe", "--name", "Ada").Stderr, "is taken")
	})

	t.Run("a program is told of refusals and of the end, and of no secret", func(t *testing.T) {
		home, env := cliHome(t, a.URL)
		seen := filepath.Join(home, "seen")
		env = append(env, "SEEN="+seen, fmt.Sprintf("ARCADE_PRIVATE_KEY=%064d", 1))
		end := cliEnd(t, env, "chess", "--exec", cliScript(t, `
			echo "key=$ARCADE_PRIVATE_KEY" > "$SEEN"
			for answer in e9e9 '{"move":' '{"resign": true}' ''; do read -r state; printf '%s\n' "$state" >> "$SEEN"; echo "$answer"; done`))
		assert.Equal(t, "resignation", end.Reason)
		data, err := os.ReadFile(seen)
		require.NoError(t, err)
		lines := strings.Split(strings.TrimSpace(string(data)), "\n")
		require.Len(t, lines, 5)
		assert.Equal(t, "key=", lines[0])
		assert.NotContains(t, lines[1], `"valid"`)
		assert.Contains(t, lines[2], `"valid":false`)
		assert.Contains(t, lines[3], `"code":"unreadable_action"`)
		assert.Contains(t, lines[4], `"game_over":true`)
	})

	t.Run("a paid seat outlives a program that crashes", func(t *testing.T) {
		_, env := cliHome(t, a.URL)
		key := a.Node.NewWallet()
		env = append(env, fmt.Sprintf("ARCADE_PRIVATE_KEY=%x", crypto.FromECDSA(key)))
		assert.Contains(t, testbinary.Run(t, env, "play", "text_adventure", "--exec", "/no/such/bot").Stderr, "cannot start")
		assert.Contains(t, testbinary.Run(t, env, "play", "text_adventure", "--max-spend", "0").Stderr, "raise --max-spend")
		crashed := testbinary.Run(t, env, "play", "text_adventure", "--exec", cliScript(t, "read -r state"))
		assert.Equal(t, 2, crashed.Code)
		assert.Contains(t, crashed.Stderr, "--resume")
		cliEnd(t, env, "text_adventure", "--resume")
		assert.Contains(t, testbinary.Run(t, env, "play", "text_adventure", "--resume").Stderr, "no unfinished game")
		a.AwaitUSDC(testarcade.Address(key), "99.99")
	})

	t.Run("credit", func(t *testing.T) {
		_, env := cliHome(t, a.URL)
		key := a.Node.NewWallet()
		env = append(env, fmt.Sprintf("ARCADE_PRIVATE_KEY=%x", crypto.FromECDSA(key)))
		run := func(args ...string) string {
			ran := testbinary.Run(t, env, args...)
			return ran.Stdout + ran.Stderr
		}
		assert.Contains(t, run("credit", "deposit", "0.50"), "has 0.5 USDC of credit")
		played := run("play", "text_adventure", "--credit", "--name", "Prepaid", "--games", "2", "--max-spend", "0.01")
		assert.Contains(t, played, "Prepaid (you)")
		assert.Contains(t, played, "raise --max-spend")
		assert.Contains(t, run("credit", "withdraw", "0"), "above zero")
		assert.Contains(t, run("credit", "balance"), "has 0.49 USDC of credit")
		assert.Contains(t, run("credit", "withdraw"), "Withdrew 0.49 USDC")
		a.AwaitUSDC(testarcade.Address(key), "99.99")
	})

	t.Run("a model plays", func(t *testing.T) {
		_, env := cliHome(t, a.URL)
		provider := testmodel.Start(t, func(testmodel.Call) testmodel.Answer { return testmodel.Say(`{"move": "4"}`) })
		end := cliEnd(t, append(env, provider.Env()...), "connect4", "--model", "openai:stubborn", "--hints")
		assert.Greater(t, end.Turn, 3)
		assert.GreaterOrEqual(t, len(provider.Calls()), 3)
	})

	t.Run("a model's provider fails", func(t *testing.T) {
		_, env := cliHome(t, a.URL)
		provider := testmodel.Start(t, func(testmodel.Call) testmodel.Answer { return testmodel.Answer{Status: 403} })
		played := testbinary.Run(t, append(env, provider.Env()...), "play", "connect4", "--opponent", "house", "--model", "openai:shut-out")
		assert.Contains(t, played.Stdout, "Stopped: loss (resignation)")
		assert.NotContains(t, a.Do("GET /api/leaderboard/models", "").Body, "shut-out")
	})

	t.Run("a person types", func(t *testing.T) {
		_, env := cliHome(t, a.URL)
		cmd := exec.CommandContext(t.Context(), testbinary.Path(t), "play", "chess", "--human", "--opponent", "house")
		cmd.Env, cmd.Stdin = env, strings.NewReader("?\r\n\nKe5\nResign\n")
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, string(out))
		for _, want := range []string{"(you)", "Standard chess", "Legal now:", "Refused:", "Result: loss (resignation)"} {
			assert.Contains(t, string(out), want)
		}
	})

	t.Run("an interrupt in the queue is refunded", func(t *testing.T) {
		_, env := cliHome(t, a.URL)
		key := a.Node.NewWallet()
		output := &testbinary.Process{}
		cmd := exec.CommandContext(t.Context(), testbinary.Path(t), "play", "poker")
		cmd.Env, cmd.Stdout = append(env, fmt.Sprintf("ARCADE_PRIVATE_KEY=%x", crypto.FromECDSA(key))), output
		require.NoError(t, cmd.Start())
		a.Eventually("the queue", func() bool { return strings.Contains(output.Output(), "Waiting for an opponent") })
		require.NoError(t, cmd.Process.Signal(os.Interrupt))
		require.Error(t, cmd.Wait())
		assert.Contains(t, output.Output(), "0.02 USDC refunded")
		a.AwaitUSDC(testarcade.Address(key), "100")
	})
}
