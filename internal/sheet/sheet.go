// Package sheet writes text for spreadsheets.
package sheet

// Cell keeps a spreadsheet from taking text for a formula, a number or a date, none of which starts with a letter.
func Cell(text string) string {
	if text == "" || 'a' <= text[0] && text[0] <= 'z' || 'A' <= text[0] && text[0] <= 'Z' {
		return text
	}
	return "'" + text
}
