package gogame

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/agentarcade/arcade/games"
)

const columns = "ABCDEFGHJ"

var names = func() (names [pass + 1]string) {
	for p := range everywhere.points() {
		names[p] = string(columns[p.column()]) + strconv.Itoa(p.row()+1)
	}
	names[pass] = "pass"
	return names
}()

func (p point) String() string { return names[p] }

// pointForm is a column and a row in either order.
var pointForm = regexp.MustCompile(`^(?:([A-Z])[ ,-]*(\d{1,2})|(\d{1,2})[ ,-]*([A-Z]))$`)

func parse(text string) (point, error) {
	const help = `a column from A to J (there is no I) and a row from 1 to 9, like "D4", or "pass"`
	if strings.EqualFold(text, "pass") {
		return pass, nil
	}
	parts := pointForm.FindStringSubmatch(strings.ToUpper(text))
	if parts == nil || parts[1]+parts[4] == "I" {
		return 0, games.Unreadable("%.20q is not a move; send %s", text, help)
	}
	column := strings.Index(columns, parts[1]+parts[4])
	row, _ := strconv.Atoi(parts[2] + parts[3]) // the form allows only digits
	if column < 0 || row < 1 || row > size {
		return 0, games.Illegal("the board has no point %.20q; send %s", text, help)
	}
	return at(column, row-1), nil
}
