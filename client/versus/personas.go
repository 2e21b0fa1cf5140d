package versus

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"

	"github.com/agentarcade/arcade/games/thunderdome"
	"github.com/agentarcade/arcade/internal/textfile"
)

const maxCastKiB = 64

// A Role is one fighter of a cast.
type Role struct {
	thunderdome.Persona
	// Player is a model, house or random, or empty if the file leaves that open.
	Player string
}

// ReadCast reads a file of personas: YAML or JSON if structured is set or it opens with a bracket, and otherwise
// lines of "Name: persona".
func ReadCast(file io.Reader, structured bool) ([]Role, error) {
	data, err := textfile.Read(file, maxCastKiB)
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	read := castFromLines
	switch start := strings.TrimSpace(text); {
	case err != nil:
		return nil, err
	case !utf8.ValidString(text) || strings.ContainsAny(text, "\uFFFD\x00"):
		return nil, errors.New("it is not UTF-8 text; save it as UTF-8")
	case structured || strings.HasPrefix(start, "[") || strings.HasPrefix(start, "{"):
		read = castFromYAML
	}
	cast, err := read(text)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for i := range cast {
		role := &cast[i]
		if role.Persona, err = role.Clean(); err != nil {
			return nil, fmt.Errorf("fighter %d: %w", i+1, err)
		}
		name := strings.ToLower(role.Name)
		if name == "" {
			return nil, fmt.Errorf("fighter %d has no name", i+1)
		} else if seen[name] {
			return nil, fmt.Errorf("two fighters are named %q", role.Name)
		}
		seen[name] = true
	}
	if len(cast) < thunderdome.MinPlayers || len(cast) > thunderdome.MaxPlayers {
		return nil, fmt.Errorf("a cast has %d to %d fighters, and this has %d", thunderdome.MinPlayers, thunderdome.MaxPlayers, len(cast))
	}
	return cast, nil
}

var (
	bullet = regexp.MustCompile(`^([-*+•]|\d+[.)])\s+`)
	// Markdown's bold may close on either side of the colon.
	namedLine = regexp.MustCompile(`^\**(.+?)\**(?:\s*[:：]\**|\s[-–]+\s|—|\t)(.*)$`)
)

func roleOf(line string) (role Role, ok bool) {
	parts := namedLine.FindStringSubmatch(line)
	if parts != nil {
		role.Persona = thunderdome.Persona{Name: parts[1], Persona: strings.TrimSpace(parts[2])}
	}
	return role, parts != nil
}

// castFromLines never takes a line without a name for a fighter: it may as well be a title, or a wrapped persona.
func castFromLines(text string) (cast []Role, err error) {
	margin := 0
	for i, line := range strings.Split(text, "\n") {
		words := strings.TrimSpace(line)
		if words == "" || words[0] == '#' || strings.Trim(words, "-=") == "" {
			continue
		}
		indent, last := strings.Index(line, words), len(cast)-1
		role, named := roleOf(bullet.ReplaceAllString(words, ""))
		switch {
		case last >= 0 && !bullet.MatchString(words) && (indent > margin || !named && cast[last].Persona.Persona == ""):
			cast[last].Persona.Persona += " " + words
		case named:
			cast, margin = append(cast, role), indent
		default:
			return nil, fmt.Errorf(`line %d is not like "Name: persona"; indent it if it goes on from the line above, or start it with # if it is a comment`, i+1)
		}
	}
	return cast, nil
}

var errCastShape = errors.New(`write a list of fighters, each with "name", "persona" and perhaps "model"`)

func castFromYAML(text string) (cast []Role, err error) {
	var doc any
	if err := yaml.UnmarshalWithOptions([]byte(text), &doc, yaml.UseOrderedMap()); err != nil {
		return nil, fmt.Errorf("it is not YAML or JSON: %s", yaml.FormatError(err, false, false))
	}
	if only, ok := doc.(yaml.MapSlice); ok && len(only) == 1 { // under a heading, such as "personas"
		doc = only[0].Value
	}
	items, _ := doc.([]any)
	if byName, ok := doc.(yaml.MapSlice); ok {
		for _, item := range byName {
			items = append(items, yaml.MapSlice{item})
		}
	}
	if items == nil {
		return nil, errCastShape
	}
	for i, item := range items {
		role, err := roleFromYAML(item)
		if err != nil {
			return nil, fmt.Errorf("fighter %d: %w", i+1, err)
		}
		cast = append(cast, role)
	}
	return cast, nil
}

func roleFromYAML(item any) (role Role, err error) {
	if line, ok := item.(string); ok {
		if role, ok = roleOf(line); ok {
			return role, nil
		}
	}
	fields, ok := item.(yaml.MapSlice)
	if !ok {
		return role, errCastShape
	}
	into := map[string]*string{
		"name": &role.Name, "persona": &role.Persona.Persona, "description": &role.Persona.Persona, "model": &role.Player, "player": &role.Player,
	}
	if len(fields) == 1 && into[strings.ToLower(fmt.Sprint(fields[0].Key))] == nil { // a name as the key
		role.Name = fmt.Sprint(fields[0].Key)
		value := fields[0].Value
		if fields, ok = value.(yaml.MapSlice); !ok {
			fields = yaml.MapSlice{{Key: "persona", Value: value}}
		}
	}
	for _, field := range fields {
		key := strings.ToLower(strings.TrimSpace(fmt.Sprint(field.Key)))
		switch value, isText := field.Value.(string); {
		case into[key] == nil:
			return role, fmt.Errorf("%.40q is not a field; %w", key, errCastShape)
		case !isText && field.Value != nil:
			return role, fmt.Errorf("%q must be text; put it in quotes", key)
		case *into[key] != "":
			return role, fmt.Errorf("%q repeats another field", key)
		default:
			*into[key] = strings.TrimSpace(value)
		}
	}
	return role, nil
}
