package web

import (
	"strconv"

	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/internal/fault"
)

const (
	// listRows is the length of a page of a list. One row more is read, to learn whether another page follows.
	listRows = 25
	// lastRankPage bounds the rows that a leaderboard's query skips.
	lastRankPage = 4000
)

// firstOf returns the first n rows, and whether there were more.
func firstOf[Row any](rows []Row, n int) ([]Row, bool) {
	return rows[:min(len(rows), n)], len(rows) > n
}

// queryNumber reads a whole number from the query. One that is left out is 0.
func queryNumber(c *gin.Context, name string) (int64, error) {
	if c.Query(name) == "" {
		return 0, nil
	}
	n, err := strconv.ParseInt(c.Query(name), 10, 64)
	if err != nil || n < 0 {
		return 0, fault.Invalid.New("invalid_query", "the %q in this address must be a whole number", name)
	}
	return n, nil
}

// withQuery returns the page's own address with some of its query changed, given as names and values in turn.
// An empty value is left out, and so is the place in the list unless it is given.
func withQuery(c *gin.Context, changes ...string) string {
	address := *c.Request.URL
	query := address.Query()
	query.Del("before")
	query.Del("page")
	for i := 0; i < len(changes); i += 2 {
		if query.Del(changes[i]); changes[i+1] != "" {
			query.Set(changes[i], changes[i+1])
		}
	}
	if len(query) == 0 {
		return address.Path
	}
	return address.Path + "?" + query.Encode()
}

// choice returns a link that sets one value of the query.
func choice(c *gin.Context, text, name, value, chosen string) link {
	return link{text, withQuery(c, name, value), value == chosen}
}

// pageByID cuts a list that is newest first to a page, and returns the links to its neighbours.
func pageByID[Row any](c *gin.Context, rows []Row, id func(Row) int64) (_ []Row, pager []link) {
	if c.Query("before") != "" {
		pager = append(pager, link{Text: "Newest", URL: withQuery(c)})
	}
	rows, more := firstOf(rows, listRows)
	if more {
		pager = append(pager, link{Text: "Older", URL: withQuery(c, "before", strconv.FormatInt(id(rows[listRows-1]), 10))})
	}
	return rows, pager
}

// pageByRank reads the page of a list that the query asks for, and returns the links to its neighbours.
func pageByRank[Row any](c *gin.Context, read func(offset, limit int) ([]Row, error)) (rows []Row, offset int, pager []link, err error) {
	asked, err := queryNumber(c, "page")
	if err != nil {
		return nil, 0, nil, err
	} else if asked > lastRankPage {
		return nil, 0, nil, fault.Invalid.New("invalid_query", "a list ends at page %d", lastRankPage)
	}
	page := max(int(asked), 1)
	offset = (page - 1) * listRows
	rows, err = read(offset, listRows+1)
	if page > 1 {
		pager = append(pager, link{Text: "Previous", URL: withQuery(c, "page", strconv.Itoa(page-1))})
	}
	rows, more := firstOf(rows, listRows)
	if more && page < lastRankPage {
		pager = append(pager, link{Text: "Next", URL: withQuery(c, "page", strconv.Itoa(page+1))})
	}
	return rows, offset, pager, err
}
