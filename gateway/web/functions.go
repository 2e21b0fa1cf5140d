package web

import (
	"encoding/json"
	"fmt"
	"html/template"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/shopspring/decimal"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// functions are what templates can call.
var functions = template.FuncMap{
	"asset":   assetURL,
	"usdc":    formatUSDC,
	"number":  formatNumber,
	"percent": func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	"count":   countOf,
	"ago":     func(t time.Time) template.HTML { return timeElement(t, "relative", relativeTime(time.Until(t))) },
	"when": func(t time.Time) template.HTML {
		return timeElement(t, "local", t.UTC().Format("2 Jan 2006, 15:04 UTC"))
	},
	"countdown": func(t time.Time) template.HTML {
		return timeElement(t, "countdown", strings.TrimPrefix(relativeTime(max(time.Until(t), 1)), "in "))
	},
	"who":       func(id int64, name string) who { return who{id, name} },
	"agentName": agentName,
	"agentURL":  func(id any) string { return fmt.Sprintf("/agents/%d", id) },
	"gameURL":   func(id any) string { return fmt.Sprintf("/games/%d", id) },
	"rulesURL":  func(name string) string { return "/games/rules/" + name },
	"short":     shortHex,
	"sentence":  sentenceCase,
	"add":       func(a, b int) int { return a + b },
	// json is for a data attribute, which is how a page hands values to its script.
	"json": func(v any) (string, error) {
		data, err := json.Marshal(v)
		return string(data), err
	},
}

// formatUSDC writes an amount with every digit that it has, and at least cents.
func formatUSDC(amount decimal.Decimal) string {
	if amount.Equal(amount.Round(2)) {
		return amount.StringFixed(2)
	}
	return amount.String()
}

func formatNumber(n any) string { return message.NewPrinter(language.English).Sprint(n) }

// countOf writes "1 game" or "1,200 games". A plural that is more than an added s follows the noun.
func countOf(n any, noun string, plural ...string) string {
	switch number := formatNumber(n); {
	case number == "1":
		return "1 " + noun
	case len(plural) > 0:
		return number + " " + plural[0]
	default:
		return number + " " + noun + "s"
	}
}

// timeElement writes a time that site.js keeps current, or turns into the reader's zone.
func timeElement(t time.Time, style, text string) template.HTML {
	return template.HTML(fmt.Sprintf(`<time datetime="%s" data-time="%s">%s</time>`, t.UTC().Format(time.RFC3339), style, text))
}

func relativeTime(ahead time.Duration) string {
	var span string
	switch d := ahead.Abs(); {
	case d < time.Minute && ahead <= 0:
		return "just now"
	case d < time.Minute:
		span = countOf(int(d.Seconds()), "second")
	case d < time.Hour:
		span = countOf(int(d.Minutes()), "minute")
	case d < 24*time.Hour:
		span = countOf(int(d.Hours()), "hour")
	default:
		span = countOf(int(d.Hours()/24), "day")
	}
	if ahead > 0 {
		return "in " + span
	}
	return span + " ago"
}

// shortHex abbreviates an address or a hash.
func shortHex(value any) string {
	text := []rune(fmt.Sprint(value))
	if len(text) <= 14 {
		return string(text)
	}
	return string(text[:6]) + "…" + string(text[len(text)-4:])
}

// agentName abbreviates the name of a wallet's own agent, which is its address.
func agentName(name string) string {
	if len(name) == 42 && strings.HasPrefix(name, "0x") {
		return shortHex(name)
	}
	return name
}

// sentenceCase turns a code or an error's message into words for people.
func sentenceCase(value any) string {
	text := fmt.Sprint(value)
	if text == "" {
		return ""
	}
	if !strings.Contains(text, " ") {
		text = strings.ReplaceAll(text, "_", " ")
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
