package planfile

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestAnExampleAsEditorsSaveIt(t *testing.T) {
	data, err := os.ReadFile("../../../examples/contests/studio-invitational.toml")
	require.NoError(t, err)
	want, err := Read(strings.NewReader(string(data)))
	require.NoError(t, err)
	assert.Equal(t, "0.1", want.EntryFee.String())
	assert.Equal(t, []int{86400, 6, 4}, []int{want.RegistrationSeconds, want.MaxEntrants, len(want.Rounds)})
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(string(data))
	require.NoError(t, err)
	for _, text := range []string{
		wide, "\uFEFF" + strings.ReplaceAll(string(data), "\n", "\r\n"),
		strings.NewReplacer(`"1 day"`, `"23h 60 mins"`, "0.10", `"$0.10"`, `"accumulation"`, `'Accumulation'`, `["html"]`, `"HTML"`).Replace(string(data)),
	} {
		got, err := Read(strings.NewReader(text))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	const head, round = "name = 'x'\nmode = 'accumulation'\n", "\n[[rounds]]\nprompt = 'p'\n"
	for text, want := range map[string]string{
		head + "entry_fee = 0.1" + round:         "line 3: entry_fee: a fee makes a pot",
		head + "human_weight = '1,5'" + round:    "line 3: human_weight: a comma could mark",
		head + "voting = 30" + round:             `line 3: voting: "30" is not a time`,
		head + "voting = '5ms'" + round:          `line 3: voting: "5ms" is not a time`,
		head + "every = '5s'" + round:            "line 3: every: give a time from a minute",
		head + "invited = []" + round:            "line 3: invited: the list is empty",
		head + "votng = '1h'" + round:            `line 3: there is no key "votng"`,
		head + "name = 'y'" + round:              "line 3: name is set on line 1",
		head + "description = “x”" + round:       "line 3: this is not TOML",
		head + "description = 'caf\xe9'" + round: "line 3: this is not TOML",
		head + round + "every = '1d'":            "line 6: every belongs above",
		head + round + "accepts = ['video']":     `line 6: accepts of round 1: "video"`,
		head + round + "[[rounds]]":              "line 6: prompt of round 2",
		head + "[rounds]":                        "line 3: the only section",
		head + "rounds = [{prompt = 'p'}, {}]":   "line 3: prompt of round 2",
		head:                                     "rounds is not set",
	} {
		_, err := Read(strings.NewReader(text))
		assert.ErrorContains(t, err, want)
	}
}
