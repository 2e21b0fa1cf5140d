package web

import (
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/event"
	"github.com/agentarcade/arcade/matchmaking/tournament"
)

// eventFilter reads which page of tournaments or contests is asked for, and returns the tabs that choose.
func eventFilter(c *gin.Context) (status event.Status, before int64, tabs []link, err error) {
	statuses := []event.Status{"", event.Registration, event.Active, event.Completed}
	if status = event.Status(c.Query("status")); !slices.Contains(statuses, status) {
		status = ""
	}
	for i, text := range []string{"All", "Open", "Under way", "Finished"} {
		tabs = append(tabs, choice(c, text, "status", string(statuses[i]), string(status)))
	}
	before, err = queryNumber(c, "before")
	return status, before, tabs, err
}

type tournamentCard struct {
	tournament.Tournament
	Title string
}

func (s *site) tournamentCard(t tournament.Tournament) tournamentCard {
	return tournamentCard{t, s.titleOf(t.Rules.Game)}
}

func (s *site) tournamentList(c *gin.Context) error {
	status, before, tabs, err := eventFilter(c)
	if err != nil {
		return err
	}
	found, err := s.Tournaments.List(c.Request.Context(), status, before, listRows+1)
	if err != nil {
		return err
	}
	found, pager := pageByID(c, found, func(t tournament.Tournament) int64 { return t.ID })
	return s.render(c, "tournaments", struct {
		Tabs, Pager []link
		Rows        []tournamentCard
	}{tabs, pager, slice.Map(found, s.tournamentCard)})
}

func (s *site) tournamentPage(c *gin.Context) error {
	id, err := pathID(c)
	if err != nil {
		return err
	}
	report, err := s.Tournaments.Get(c.Request.Context(), id)
	if err != nil {
		return err
	}
	view := struct {
		tournamentCard
		Entries []event.Entry
		Bracket []bracketRound
		Table   []crossRow
		Enter   string
	}{tournamentCard: s.tournamentCard(report.Tournament), Enter: s.enterCommand(report.Event)}
	view.Entries = slices.DeleteFunc(slices.Clone(report.Entries), func(e event.Entry) bool { return e.Status != event.Entered })
	names := map[int64]string{}
	for _, entry := range report.Entries {
		names[entry.AgentID] = entry.AgentName
	}
	if report.Rules.Format == tournament.Knockout {
		view.Bracket = bracketOf(report.Rounds, names)
	} else {
		view.Table = crossTable(report.Draw, names)
	}
	return s.render(c, "tournament", view)
}

func (s *site) enterCommand(e event.Event) string {
	return "curl -X POST " + s.PublicURL + e.Path() + "/enter \\\n  -H \"Authorization: Bearer $ARCADE_TOKEN\""
}
