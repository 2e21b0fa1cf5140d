package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/agentarcade/arcade/client/compete"
	"github.com/agentarcade/arcade/client/versus"
	"github.com/agentarcade/arcade/games/buildoff"
	"github.com/agentarcade/arcade/games/judged"
	"github.com/agentarcade/arcade/internal/llm"
	"github.com/agentarcade/arcade/internal/textfile"
)

const maxRubricKiB = 64

type competeFlags struct {
	castFlags
	rounds                         int
	models                         []string
	rubric, deliverable, pick, out string
}

func competeCommand() *cobra.Command {
	var f competeFlags
	cmd := &cobra.Command{
		Use: `compete "MISSION"`, Short: "Have two language models build for a mission, and keep the better work",
		Long: "A pragmatist and an architect each build a set of files for the mission, review each other's and improve their own.\n" +
			"The gateway's judge scores both out of 100, and you pick one or fuse them. Nothing that they write is run.\n\n" +
			"The gateway needs a judge, as in `arcade dev --judge openai:gpt-5-mini`. The mission and the files are public on it.",
		Example: `  arcade compete "Review pull requests for missing tests" --rounds 2 --model openai:gpt-5-mini`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || strings.TrimSpace(args[0]) == "" {
				return errors.New(`give one mission, in quotes, as in: arcade compete "Review pull requests for missing tests"`)
			}
			if err := f.run(cmd, args[0]); err != nil {
				return errors.New(printable(err.Error()))
			}
			return nil
		},
	}
	flags := cmd.Flags()
	f.addFlags(cmd)
	_ = flags.MarkHidden("hints")
	// A set of files is far longer than a move.
	f.maxTokens, f.timeout = 16_000, 5*time.Minute
	for _, name := range []string{"max-tokens", "timeout"} {
		flags.Lookup(name).DefValue = flags.Lookup(name).Value.String()
	}
	flags.IntVar(&f.rounds, "rounds", 1, "how many times both review and improve")
	flags.StringSliceVar(&f.models, "model", []string{"openai:gpt-5-mini"}, "the `PROVIDER:MODEL` of both, or given twice, of the pragmatist and the architect")
	flags.StringVar(&f.rubric, "rubric", "", "a JSON `file` of criteria whose points add up to 100")
	flags.StringVar(&f.deliverable, "deliverable", buildoff.Plugin, "the `kind` of thing to build; another needs --rubric")
	flags.StringVar(&f.pick, "pick", "", "what goes into final/: `a|b|winner|fuse` (default: ask at a terminal, or else winner)")
	flags.StringVar(&f.out, "out", ".", "the `folder` in which the mission's own is made")
	return cmd
}

func (f *competeFlags) run(cmd *cobra.Command, mission string) error {
	options, err := f.readOptions(mission)
	if err != nil {
		return err
	}
	pick := compete.Winner
	if f.pick != "" {
		if pick, err = compete.ReadPick(f.pick); err != nil {
			return err
		}
	}
	if len(f.models) < 1 || len(f.models) > 2 {
		return errors.New("give --model once for both builders, or twice")
	}
	for _, name := range f.models {
		if _, err := llm.Open(name, os.Getenv); err != nil {
			return fmt.Errorf("--model %s: %w", name, err)
		}
	}
	folder, err := compete.NewFolder(f.out, options.Mission)
	if err != nil {
		return err
	}
	defer folder.Close()
	ctx, start := cmd.Context(), time.Now()
	out, progress := printableWriter{cmd.OutOrStdout()}, printableWriter{cmd.ErrOrStderr()}
	cast, err := f.cast(ctx, buildoff.Game.Name, []string{f.models[0], f.models[len(f.models)-1]}, 1)
	if err != nil {
		return err
	}
	contest := &compete.Contest{
		Options: options, Contenders: [2]versus.Contender(cast.contenders), Folder: folder,
		Progress: func(line string) { fmt.Fprintf(progress, "[%s] %s\n", time.Since(start).Round(time.Second), line) },
	}
	if err := contest.Play(ctx); err != nil {
		return explainCompeteStop(contest, err)
	}
	fmt.Fprintf(out, "%s\nReport: %s\n", contest.Outcome(), filepath.Join(folder.Path, "judge-report.md"))
	if f.pick == "" && isatty.IsTerminal(os.Stdin.Fd()) && isatty.IsTerminal(os.Stderr.Fd()) {
		if pick, err = askPick(ctx, cmd.InOrStdin(), progress); err != nil {
			return explainCompeteStop(contest, err)
		}
	}
	what, err := contest.Finish(ctx, pick)
	if err != nil {
		return explainCompeteStop(contest, err)
	}
	_, err = fmt.Fprintf(out, "Final:  %s is %s.\nModels wrote these files, and nothing has run them. Read them before you use them.\n", filepath.Join(folder.Path, "final"), what)
	return err
}

// readOptions has the engine check the choices here, before anything is registered or paid for.
func (f *competeFlags) readOptions(mission string) (options buildoff.Options, err error) {
	options = buildoff.Options{Mission: mission, Deliverable: f.deliverable, Rounds: f.rounds}
	if f.rubric != "" {
		if options.Rubric, err = readRubric(f.rubric); err != nil {
			return options, fmt.Errorf("--rubric %s: %w", f.rubric, err)
		}
	}
	raw, err := json.Marshal(options)
	if err != nil {
		return options, err
	}
	return buildoff.ReadOptions(raw)
}

func readRubric(path string) (judged.Rubric, error) {
	text, err := textfile.ReadFile(path, maxRubricKiB)
	switch {
	case err != nil:
		return nil, err
	case !utf8.Valid(text):
		return nil, errors.New("the file is not UTF-8; save it as UTF-8")
	}
	return buildoff.ReadRubric(text)
}

// askPick asks until it is understood. An empty line, or the end of input, picks the winner.
func askPick(ctx context.Context, in io.Reader, out io.Writer) (compete.Pick, error) {
	picked := make(chan compete.Pick, 1)
	go func() { // a read of the terminal cannot be cancelled
		for lines := bufio.NewScanner(in); ; {
			fmt.Fprint(out, "Keep a, b, the winner, or fuse both? [winner] ")
			if !lines.Scan() || strings.TrimSpace(lines.Text()) == "" {
				picked <- compete.Winner
				return
			}
			pick, err := compete.ReadPick(lines.Text())
			if err == nil {
				picked <- pick
				return
			}
			fmt.Fprintln(out, err)
		}
	}()
	select {
	case pick := <-picked:
		return pick, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func explainCompeteStop(contest *compete.Contest, err error) error {
	switch {
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	case errors.Is(err, llm.ErrBudget):
		err = fmt.Errorf("%w; raise --token-budget", err)
	}
	if !contest.Began() {
		return err
	}
	return fmt.Errorf("%w\nThe work so far is in %s", err, contest.Folder.Path)
}
