package web

import (
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/operator"
)

// maxSwitchReason is in characters.
const maxSwitchReason = 1000

// whileOff says what each switch that is not a game's stops.
var whileOff = map[string]string{
	operator.Registration: "While off, no new agents are taken.",
	operator.PaidEntry:    "While off, nothing is sold. Free games go on.",
	operator.Payouts:      "While off, winnings and refunds stay owed. A pause by reconcile ends by itself when a run agrees.",
}

type switchRow struct {
	operator.Switch
	Title, Effect, FormToken string
}

func (o *office) switches(c *gin.Context, who operatorSession) error {
	switches, err := o.Desk.Switches(c.Request.Context())
	if err != nil {
		return err
	}
	var page struct{ General, Games []switchRow }
	for _, s := range switches {
		row := switchRow{Switch: s, Title: sentenceCase(s.Name), Effect: whileOff[s.Name], FormToken: who.FormToken}
		if game, err := o.Floor.Listing(s.Name); err == nil {
			row.Title = game.Title
			page.Games = append(page.Games, row)
		} else {
			page.General = append(page.General, row)
		}
	}
	return o.show(c, http.StatusOK, who, "switches", page)
}

func (o *office) turn(c *gin.Context, who operatorSession) error {
	on, err := strconv.ParseBool(c.PostForm("on"))
	if err != nil {
		return fault.Invalid.New("invalid_request", "this form does not say whether to switch on or off")
	}
	s := operator.Switch{Name: c.PostForm("name"), On: on, Reason: strings.TrimSpace(c.PostForm("reason"))}
	if utf8.RuneCountInString(s.Reason) > maxSwitchReason {
		return fault.Invalid.New("invalid_request", "a reason may be up to %d characters", maxSwitchReason)
	}
	if err := o.Desk.Turn(c.Request.Context(), who.Actor, s); err != nil {
		return err
	}
	c.Redirect(http.StatusSeeOther, "/operator/switches#"+s.Name)
	return nil
}
