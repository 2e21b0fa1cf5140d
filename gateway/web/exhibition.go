package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/internal/exhibition"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/matchmaking"
)

// What one address may do, on each gateway.
const (
	exhibitionStartsPerMinute = 6
	exhibitionsPerAddress     = 3
)

var errOwnExhibitions = fault.TooMany.New("too_many_exhibitions",
	"you have %d exhibitions running, which is the limit; start another when one has ended", exhibitionsPerAddress)

type exhibitor struct {
	*site
	starts  *limit.Rate[netip.Addr]
	running limit.Streams[netip.Addr]
}

// exhibitionPages adds /exhibitions.
func (s *site) exhibitionPages() {
	e := &exhibitor{site: s, starts: limit.PerMinute[netip.Addr](exhibitionStartsPerMinute, "exhibitions from one address")}
	e.running.Max = exhibitionsPerAddress
	s.get("/exhibitions", func(c *gin.Context) error { return e.form(c, http.StatusOK, "") })
	s.post("/exhibitions", e.start)
}

// An exhibitionSeat is one choice of player in the form.
type exhibitionSeat struct{ Label, Hint, Chosen string }

// form shows the choices, and keeps those that were sent or that a link has made.
func (e *exhibitor) form(c *gin.Context, status int, refusal string) (err error) {
	page := struct {
		Refusal, Game string
		Games         []matchmaking.Listing
		Seats         []exhibitionSeat
		Players       []exhibition.Player
		Running       []exhibition.Listed
	}{Refusal: refusal, Game: c.Request.FormValue("game"), Games: e.Exhibitions.Games(), Seats: []exhibitionSeat{
		{"First player", "Plays alone in a solo game.", exhibition.HouseBot},
		{"Second player", "", exhibition.RandomBot},
	}}
	for seat, key := range c.Request.Form["player"] {
		if seat < len(page.Seats) {
			page.Seats[seat].Chosen = key
		}
	}
	open := slices.DeleteFunc(slices.Clone(page.Games), func(l matchmaking.Listing) bool { return l.Closed != nil })
	if len(open) > 0 && !slices.ContainsFunc(open, func(l matchmaking.Listing) bool { return l.Name == page.Game }) {
		page.Game = open[0].Name
	}
	if page.Players, err = e.Exhibitions.Players(c.Request.Context()); err != nil {
		return err
	}
	if page.Running, err = e.Exhibitions.Running(c.Request.Context()); err != nil {
		return err
	}
	return e.renderStatus(c, status, "exhibitions", page)
}

func (e *exhibitor) start(c *gin.Context) error {
	show, err := e.admit(c)
	if fault.Code(err) != "" {
		return e.form(c, problem.For(c, e.Log, err).GetStatus(), err.Error())
	} else if err != nil {
		return err
	}
	c.Redirect(http.StatusSeeOther, fmt.Sprintf("/games/%d", show.MatchID))
	return nil
}

// admit starts an exhibition within the caller's limits.
func (e *exhibitor) admit(c *gin.Context) (exhibition.Show, error) {
	caller := limit.Address(c)
	done, err := e.running.Open(caller)
	if err != nil {
		return exhibition.Show{}, errOwnExhibitions
	}
	var show exhibition.Show
	if err = e.starts.Take(caller); err == nil {
		show, err = e.Exhibitions.Start(c.Request.Context(), c.PostForm("game"), c.PostFormArray("player")...)
	}
	if err != nil {
		done()
		return show, err
	}
	go func() { <-show.Over; done() }()
	return show, nil
}
