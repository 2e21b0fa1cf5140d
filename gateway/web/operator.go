package web

import (
	"net/http"
	"net/netip"
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/operator"
)

// officeRows is the length of a page of any of the operator's lists.
const officeRows = 50

// An office serves the operator's pages.
type office struct {
	*site
	sessions operatorSessions
	signIns  *limit.Rate[netip.Addr]
	exports  limit.Streams[struct{}]
}

// operatorPages adds /operator.
func (s *site) operatorPages() {
	o := &office{
		site: s, sessions: newOperatorSessions(s.Config),
		signIns: limit.PerMinute[netip.Addr](signInsPerMinute, "attempts to sign in from one address"),
	}
	o.exports.Max = exportsAtOnce
	s.get(signInPath, func(c *gin.Context) error { return s.render(c, "operator/sign-in", "") })
	s.post(signInPath, o.signIn)
	s.post("/operator/sign-out", o.signedIn(o.signOut))
	s.get("/operator", o.signedIn(o.overview))
	s.get("/operator/payments", o.signedIn(o.openPayments))
	s.get("/operator/ledger", o.signedIn(o.searchLedger))
	s.get("/operator/export", o.signedIn(o.export))
	s.get("/operator/switches", o.signedIn(o.switches))
	s.post("/operator/switches", o.signedIn(o.turn))
	s.get("/operator/audit", o.signedIn(o.audit))
}

// show answers with templates/operator/NAME.html, which finds its own data under Page.
func (o *office) show(c *gin.Context, status int, who operatorSession, name string, page any) error {
	tabs := []link{
		{Text: "Overview", URL: "/operator"}, {Text: "Payments", URL: "/operator/payments"}, {Text: "Ledger", URL: "/operator/ledger"},
		{Text: "Switches", URL: "/operator/switches"}, {Text: "Audit", URL: "/operator/audit"},
	}
	for i, tab := range tabs {
		tabs[i].Current = tab.URL == c.FullPath()
	}
	return o.renderStatus(c, status, "operator/"+name, struct {
		Session operatorSession
		Tabs    []link
		Page    any
	}{who, tabs, page})
}

// officeCursor reads where a page of a list starts.
func officeCursor(c *gin.Context) (int64, error) {
	before, err := strconv.ParseUint(c.DefaultQuery("before", "0"), 10, 63)
	if err != nil {
		return 0, fault.Invalid.New("invalid_page", "this address names no page of the list; start again from the first")
	}
	return int64(before), nil
}

// An officeList is a page of a list, newest first. Next is where the next page starts, or 0 on the last.
type officeList[Row any] struct {
	Rows []Row
	Next int64
}

// newOfficeList takes up to one row more than a page, which shows that there is another.
func newOfficeList[Row any](rows []Row, id func(Row) int64) officeList[Row] {
	if len(rows) <= officeRows {
		return officeList[Row]{Rows: rows}
	}
	return officeList[Row]{rows[:officeRows], id(rows[officeRows-1])}
}

func (o *office) audit(c *gin.Context, who operatorSession) error {
	before, err := officeCursor(c)
	if err != nil {
		return err
	}
	entries, err := o.Desk.Audit(c.Request.Context(), before, officeRows+1)
	if err != nil {
		return err
	}
	return o.show(c, http.StatusOK, who, "audit", newOfficeList(entries, func(e operator.Entry) int64 { return e.ID }))
}
