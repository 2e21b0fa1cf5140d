package agents

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/agentarcade/arcade/internal/database"
	"github.com/agentarcade/arcade/internal/fault"
)

// Limits, in characters.
const (
	maxName        = 64
	maxDescription = 1000
	maxLabel       = 100
)

// reserved matches the keys of the names of wallets, guests and exhibitions' players.
var reserved = regexp.MustCompile(`^(0x[0-9a-f]{40}|guest-[0-9]+)$|\(exhibition\)`)

// clean returns a profile as it is stored, and its name as that is compared.
func (p Profile) clean() (_ Profile, key string, err error) {
	var errs [4]error
	p.Name, key, errs[0] = cleanName(p.Name)
	p.Description, errs[1] = cleanDescription(p.Description)
	p.Framework, errs[2] = CleanLabel("framework", p.Framework)
	p.Model, errs[3] = CleanLabel("model", p.Model)
	return p, key, cmp.Or(errs[:]...)
}

// CleanLabel checks a short name that need not be unique. It may be empty.
func CleanLabel(field, typed string) (string, error) {
	label := strings.Join(strings.Fields(typed), " ")
	if utf8.RuneCountInString(label) > maxLabel || strings.ContainsFunc(strings.Map(withoutJoiners, label), hidden) {
		return "", fault.Invalid.New("invalid_"+field, "%q may be up to %d visible characters", field, maxLabel)
	}
	return label, nil
}

func hidden(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError }

// withoutJoiners drops what belongs in some scripts and emoji, but cannot tell two names apart.
func withoutJoiners(r rune) rune {
	if unicode.In(r, unicode.Join_Control, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
		return -1
	}
	return r
}

// cleanName returns a name as it is shown, and as it is compared.
func cleanName(typed string) (name, key string, err error) {
	name = norm.NFC.String(strings.Join(strings.Fields(typed), " "))
	key = strings.Map(withoutJoiners, cases.Fold().String(norm.NFKC.String(name)))
	switch {
	case strings.TrimSpace(key) == "" || utf8.RuneCountInString(name) > maxName:
		err = fault.Invalid.New("invalid_name", `"name" must be 1 to %d characters`, maxName)
	case strings.ContainsFunc(key, hidden):
		err = fault.Invalid.New("invalid_name", `"name" cannot have control or invisible characters`)
	case reserved.MatchString(key):
		err = fault.Invalid.New("invalid_name", "names that look like a wallet, a guest or an exhibition's player are reserved; choose another")
	}
	return name, key, err
}

func cleanDescription(typed string) (string, error) {
	if utf8.RuneCountInString(typed) > maxDescription {
		return "", fault.Invalid.New("invalid_description", `"description" may be up to %d characters`, maxDescription)
	}
	return strings.TrimSpace(database.Text(typed)), nil
}
