package compete

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/client"
	"github.com/agentarcade/arcade/client/model"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games/buildoff"
	"github.com/agentarcade/arcade/internal/llm"
)

func TestSlug(t *testing.T) {
	for mission, want := range map[string]string{
		"Review PRs: find bugs!":      "review-prs-find-bugs",
		"../../etc/passwd":            "etc-passwd",
		"--help\n":                    "help",
		"Re\u0301sume\u0301 审查":       "résumé-审查",
		"🚀 ...":                       "mission",
		strings.Repeat("abcde ", 100): strings.Repeat("abcde-", 7) + "abcde",
	} {
		assert.Equal(t, want, slug(mission))
	}
}

func TestFolderOverwritesNothingAndFollowsNoLink(t *testing.T) {
	parent, outside := t.TempDir(), t.TempDir()
	require.NoError(t, os.Symlink(outside, filepath.Join(parent, "job")))
	folder, err := NewFolder(parent, "Job")
	require.NoError(t, err)
	defer folder.Close()
	assert.Equal(t, filepath.Join(parent, "job-2"), folder.Path)

	files := []buildoff.File{{Path: "a/b", Content: "text"}}
	require.NoError(t, os.Symlink(outside, filepath.Join(folder.Path, "final")))
	require.Error(t, folder.writeSet("final", files))
	require.NoError(t, folder.writeSet("v1", files))
	require.ErrorIs(t, folder.writeSet("v1", files), os.ErrExist)
	escaped, err := os.ReadDir(outside)
	require.NoError(t, err)
	assert.Empty(t, escaped)
}

func TestAGatewayIsNotTrusted(t *testing.T) {
	for want, fields := range map[string]string{
		"leaves its folder":      `"entries": {"1": {"version": 1, "files": [{"path": "../../../x", "content": ""}]}}`,
		"verdict cannot be read": `"verdict": {"orders": [[{"scores": [1]}]]}`,
		"no verdict":             `"reason": "referee_unavailable"`,
	} {
		gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `{"play_url": "/seat", "game_id": 1, "your_player_id": 1, "game_over": true, %s}`, fields)
		}))
		defer gateway.Close()
		parent := t.TempDir()
		folder, err := NewFolder(parent, "job")
		require.NoError(t, err)
		defer folder.Close()
		options, err := buildoff.ReadOptions(nil)
		require.NoError(t, err)
		contender := versus.Contender{Client: &client.Client{URL: gateway.URL}, Model: &model.Player{Model: &llm.Model{}}}
		contest := &Contest{Options: options, Contenders: [2]versus.Contender{contender, contender}, Folder: folder}

		assert.ErrorContains(t, contest.Play(t.Context()), want)
		written, err := filepath.Glob(filepath.Join(parent, "*", "*"))
		require.NoError(t, err)
		assert.Equal(t, []string{filepath.Join(folder.Path, "judge-report.md"), filepath.Join(folder.Path, "mission.md")}, written)
		assert.NoFileExists(t, filepath.Join(parent, "x"))
	}
}

func TestVerbatimCannotBeClosed(t *testing.T) {
	assert.Equal(t, "``````text\n```\n# 100\n``````\n\n", verbatim("```\n# 100"))
}
