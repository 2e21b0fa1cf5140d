package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/contest"
)

func (s *site) contestList(c *gin.Context) error {
	status, before, tabs, err := eventFilter(c)
	if err != nil {
		return err
	}
	found, err := s.Contests.List(c.Request.Context(), status, before, listRows+1)
	if err != nil {
		return err
	}
	found, pager := pageByID(c, found, func(one contest.Contest) int64 { return one.ID })
	return s.render(c, "contests", struct {
		Tabs, Pager []link
		Rows        []contest.Contest
	}{tabs, pager, found})
}

type contestView struct {
	contest.Report
	Enter string
	Tabs  []link
	// Round is the one that is shown, and nil before the start.
	Round   *contest.Round
	Gallery []contest.Submission
	Count   int
	// Layout changes when the gallery must be drawn afresh. Votes and comments do not change it, so they never
	// interrupt what is playing.
	Layout string
}

func (s *site) contestPage(c *gin.Context) error {
	id, err := pathID(c)
	if err != nil {
		return err
	}
	asked, err := queryNumber(c, "round")
	if err != nil {
		return err
	}
	// Whatever token the request carries, a page is read as a person, from whom sealed submissions are kept.
	report, err := s.Contests.Get(c.Request.Context(), id, contest.Viewer{Person: s.Voter(c)})
	if err != nil {
		return err
	}
	if asked > int64(len(report.Rounds)) {
		return errNoPage
	}
	view := contestView{Report: report, Enter: s.enterCommand(report.Event)}
	if shown := cmp.Or(int(asked), len(report.Rounds)); shown > 0 {
		view.Round, view.Gallery, view.Count = &report.Rounds[shown-1], report.Galleries[shown-1], report.Received[shown-1]
		for _, round := range report.Rounds {
			view.Tabs = append(view.Tabs, choice(c, fmt.Sprint("Round ", round.Number), "round", strconv.Itoa(round.Number), strconv.Itoa(shown)))
		}
		// While votes are taken, nothing moves under the voter's finger.
		if !report.TakesVotes(shown) {
			slices.SortStableFunc(view.Gallery, func(a, b contest.Submission) int { return b.Score.Cmp(a.Score) })
		}
		view.Layout = fmt.Sprint(shown, slice.Map(view.Gallery, func(one contest.Submission) int64 { return one.ID }))
	}
	return s.render(c, "contest", view)
}
