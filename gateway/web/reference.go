package web

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
)

// sectionOrder puts first what a new agent needs first.
var sectionOrder = []string{"Agents", "Games", "Playing", "Challenges", "Wallets", "Watching", "Ladder", "Tournaments", "Contests", "Service", "Operating"}

// Reference returns the page that shows an OpenAPI document.
func Reference(cfg Config, doc *huma.OpenAPI) gin.HandlerFunc {
	s, page := &site{Config: cfg}, sync.OnceValue(func() reference { return newReference(doc) })
	return s.handle(func(c *gin.Context) error {
		protect(c)
		return s.render(c, "reference", page())
	})
}

type reference struct {
	Description string
	Sections    []apiSection
	Types       []apiShape
}

type apiSection struct {
	Name   string
	Routes []apiRoute
}

type apiRoute struct {
	*huma.Operation
	Credentials string
	Parameters  []apiField
	Body        *apiShape
	Answers     []apiShape
}

// An apiShape is a schema: the named types whose fields it has, and its own.
type apiShape struct {
	Name, Description string
	Parts             []string
	Fields            []apiField
}

type apiField struct {
	Name, Type, Description string
	// Link is the named type that the field holds, if any.
	Link     string
	Required bool
}

func newReference(doc *huma.OpenAPI) reference {
	r, routes := reference{Description: doc.Info.Description}, map[string][]apiRoute{}
	for _, at := range slices.Sorted(maps.Keys(doc.Paths)) {
		item := doc.Paths[at]
		for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Delete} {
			if op != nil {
				routes[op.Tags[0]] = append(routes[op.Tags[0]], newAPIRoute(op))
			}
		}
	}
	for _, name := range slices.Concat(sectionOrder, slices.Sorted(maps.Keys(routes))) {
		if len(routes[name]) > 0 {
			r.Sections = append(r.Sections, apiSection{name, routes[name]})
			delete(routes, name)
		}
	}
	types := doc.Components.Schemas.Map()
	for _, name := range slices.Sorted(maps.Keys(types)) {
		r.Types = append(r.Types, newAPIShape(name, "", types[name]))
	}
	return r
}

func newAPIRoute(op *huma.Operation) apiRoute {
	route := apiRoute{Operation: op}
	var credentials []string
	for _, choice := range op.Security {
		credentials = append(credentials, cmp.Or(strings.Join(slices.Collect(maps.Keys(choice)), ""), "none"))
	}
	route.Credentials = strings.Join(credentials, " or ")
	for _, p := range op.Parameters {
		field := newAPIField(p.Name, p.Schema, p.Required)
		field.Type += ", in the " + p.In
		route.Parameters = append(route.Parameters, field)
	}
	if op.RequestBody != nil {
		route.Body = new(newAPIShape("", op.RequestBody.Description, jsonSchema(op.RequestBody.Content)))
	}
	for _, status := range slices.Sorted(maps.Keys(op.Responses)) {
		route.Answers = append(route.Answers, newAPIShape(status, op.Responses[status].Description, jsonSchema(op.Responses[status].Content)))
	}
	return route
}

func jsonSchema(content map[string]*huma.MediaType) *huma.Schema {
	if media := content["application/json"]; media != nil && media.Schema != nil {
		return media.Schema
	}
	return &huma.Schema{}
}

func newAPIShape(name, description string, s *huma.Schema) apiShape {
	shape := apiShape{Name: name, Description: description}
	if s.Ref != "" {
		shape.Parts = []string{path.Base(s.Ref)}
	}
	for _, part := range slices.Concat(s.AllOf, s.AnyOf) {
		shape.Parts = append(shape.Parts, newAPIShape("", "", part).Parts...)
	}
	for _, field := range slices.Sorted(maps.Keys(s.Properties)) {
		shape.Fields = append(shape.Fields, newAPIField(field, s.Properties[field], slices.Contains(s.Required, field)))
	}
	return shape
}

func newAPIField(name string, s *huma.Schema, required bool) apiField {
	field := apiField{Name: name, Required: required}
	field.Type, field.Link = typeInWords(s)
	field.Description = s.Description
	if len(s.Enum) > 0 {
		field.Description += " One of: " + strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Enum), "[]"), " ", ", ") + "."
	}
	if s.Default != nil {
		field.Description += fmt.Sprintf(" The default is %v.", s.Default)
	}
	return field
}

func typeInWords(s *huma.Schema) (words, link string) {
	values, isMap := s.AdditionalProperties.(*huma.Schema)
	switch {
	case s.Ref != "":
		return "", path.Base(s.Ref)
	case s.Items != nil:
		words, link = typeInWords(s.Items)
		return "list of " + words, link
	case isMap:
		words, link = typeInWords(values)
		return "map to " + words, link
	case len(s.OneOf) == 2:
		return s.OneOf[0].Type + " or " + s.OneOf[1].Type, ""
	}
	return cmp.Or(s.Type, "JSON"), ""
}
