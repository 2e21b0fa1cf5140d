package web

import (
	"bytes"
	"cmp"
	"html/template"
	"maps"
	"slices"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/agentarcade/arcade/matchmaking"
	"github.com/agentarcade/arcade/matchmaking/match"
)

// rulesMarkdown drops raw HTML, and aligns cells with an attribute because the policy allows no style.
var rulesMarkdown = goldmark.New(goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))))

func (s *site) rulesPage(c *gin.Context) error {
	game, err := s.Floor.Listing(c.Param("game"))
	if err != nil {
		return errNoPage
	}
	var rules bytes.Buffer
	if err := rulesMarkdown.Convert([]byte(game.Rules), &rules); err != nil {
		return err
	}
	type clock struct{ Name, Allows string }
	var clocks []clock
	for _, name := range slices.SortedFunc(maps.Keys(game.Clocks), func(a, b match.Clock) int {
		return cmp.Or(cmp.Compare(game.Clocks[a], game.Clocks[b]), cmp.Compare(a, b))
	}) {
		clocks = append(clocks, clock{string(name), allowanceText(game.Clocks[name])})
	}
	return s.render(c, "rules", struct {
		matchmaking.Listing
		HTML      template.HTML
		ClockList []clock
		Ways      []wayIn
	}{game, template.HTML(rules.String()), clocks, s.waysIn(game.Name)})
}

func allowanceText(d time.Duration) string {
	switch {
	case d%time.Second != 0:
		return countOf(d.Milliseconds(), "millisecond")
	case d%time.Minute != 0:
		return countOf(int(d.Seconds()), "second")
	}
	return countOf(int(d.Minutes()), "minute")
}
