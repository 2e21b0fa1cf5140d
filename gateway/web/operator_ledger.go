package web

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/operator"
	"github.com/agentarcade/arcade/ledger"
	"github.com/agentarcade/arcade/payments"
)

const (
	// exportsAtOnce is small because each export holds a connection to the database.
	exportsAtOnce = 2
	// exportPatience is how long an export waits for its reader to take the next piece.
	exportPatience = time.Minute
)

func (o *office) openPayments(c *gin.Context, who operatorSession) error {
	before, err := officeCursor(c)
	if err != nil {
		return err
	}
	open, err := o.Payments.List(c.Request.Context(), payments.Filter{
		Statuses: []payments.Status{payments.Pending, payments.Parked, payments.Displaced}, Before: before, Limit: officeRows + 1,
	})
	if err != nil {
		return err
	}
	return o.show(c, http.StatusOK, who, "payments", newOfficeList(open, func(e payments.Entry) int64 { return e.ID }))
}

// ledgerQuery tells a match, a wallet and a transaction apart by their form. A link to one will do.
func ledgerQuery(typed string) (ledger.Query, error) {
	if typed == "" {
		return ledger.Query{}, nil
	}
	term, _, _ := strings.Cut(strings.TrimPrefix(typed, "#"), "#")
	term, _, _ = strings.Cut(term, "?")
	term = path.Base(term)
	digits := strings.TrimPrefix(strings.ToLower(term), "0x")
	switch id, err := strconv.ParseInt(term, 10, 64); {
	case len(digits) == 40:
		return ledger.Query{Wallet: term}, nil
	case len(digits) == 64:
		return ledger.Query{Transaction: "0x" + digits}, nil
	case err == nil && id > 0:
		return ledger.Query{MatchID: id}, nil
	}
	return ledger.Query{}, fault.Invalid.New("invalid_search",
		"search for a match's number, a wallet (0x and 40 digits) or a transaction (0x and 64 digits)")
}

func (o *office) searchLedger(c *gin.Context, who operatorSession) error {
	before, err := officeCursor(c)
	if err != nil {
		return err
	}
	page := struct {
		Query, Refusal string
		ledger.Found
	}{Query: strings.TrimSpace(c.Query("q"))}
	query, err := ledgerQuery(page.Query)
	if err == nil {
		query.Page = ledger.Page{Before: before, Limit: officeRows}
		page.Found, err = o.Books.Search(c.Request.Context(), query)
	}
	status := http.StatusOK
	if fault.Code(err) != "" {
		status, page.Refusal = http.StatusBadRequest, err.Error()
	} else if err != nil {
		return err
	}
	return o.show(c, status, who, "ledger", page)
}

var exportTypes = map[ledger.Format]string{ledger.CSV: "text/csv", ledger.JSONLines: "application/jsonl", ledger.Beancount: "text/plain"}

func (o *office) export(c *gin.Context, who operatorSession) error {
	done, err := o.exports.Open(struct{}{})
	if err != nil {
		return fault.TooMany.New("too_many_exports", "%d exports are running; try again when one has finished", exportsAtOnce)
	}
	defer done()
	format := ledger.Format(strings.ToLower(cmp.Or(c.Query("format"), string(ledger.CSV))))
	period := ledger.Period{From: strings.TrimSpace(c.Query("from")), To: strings.TrimSpace(c.Query("to"))}
	span := cmp.Or(period.From, "start") + "_" + cmp.Or(period.To, time.Now().UTC().Format(time.DateOnly))
	file := &exportFile{c: c, mediaType: exportTypes[format], name: fmt.Sprintf("arcade-ledger_%s.%s", span, format)}

	ctx := c.Request.Context()
	if err = o.Books.Export(ctx, file, format, period); err == nil {
		_, err = file.Write(nil) // an export of nothing is still a file
	}
	if !c.Writer.Written() {
		return err
	}
	detail := string(format)
	if err != nil {
		// Breaking the connection is the only way left to say that the file is not whole.
		_ = http.NewResponseController(c.Writer).SetWriteDeadline(time.Unix(1, 0))
		o.Log.WarnContext(ctx, "an export was cut short", "error", err)
		detail += ", cut short"
	}
	err = o.Desk.Record(ctx, operator.Entry{Actor: who.Actor, Action: "export", Subject: strings.Replace(span, "_", " to ", 1), Detail: detail})
	if err != nil {
		o.Log.ErrorContext(ctx, "an export could not be audited", "error", err)
	}
	return nil
}

// An exportFile becomes a download at its first write, so until then a refusal can still be a page. The
// server's write timeout applies to each piece, not to the whole.
type exportFile struct {
	c               *gin.Context
	mediaType, name string
}

func (f *exportFile) Write(piece []byte) (int, error) {
	if !f.c.Writer.Written() {
		f.c.Header("Content-Type", f.mediaType+"; charset=utf-8")
		f.c.Header("Content-Disposition", fmt.Sprintf("attachment; filename=%q", f.name))
	}
	if err := http.NewResponseController(f.c.Writer).SetWriteDeadline(time.Now().Add(exportPatience)); err != nil {
		return 0, err
	}
	return f.c.Writer.Write(piece)
}
