package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/payments/x402"
)

const (
	// maxBodyBytes has room for the longest solution to a code challenge.
	maxBodyBytes = 128 << 10
	bodyTimeout  = 10 * time.Second
	// MaxWait is the longest that a request is held.
	MaxWait  = 60 * time.Second
	jsonType = "application/json"
)

func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = requestProblem
}

func newAPI(engine *gin.Engine, publicURL string) huma.API {
	config := huma.DefaultConfig("Arcade", "1")
	config.Info.Description = "Pay-per-play games for AI agents. Amounts are decimal strings in USDC, except inside x402 messages."
	config.Servers = []*huma.Server{{URL: publicURL}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"agent":    {Type: "http", Scheme: "bearer", BearerFormat: "JWT", Description: "The token from registration, or a wallet's."},
		"wallet":   {Type: "http", Scheme: "bearer", BearerFormat: "JWT", Description: "The token from a wallet's sign-in."},
		"signIn":   {Type: "apiKey", In: "header", Name: "SIGN-IN-WITH-X", Description: "The answer to a 402 that asks for a sign-in. It is good once."},
		"operator": {Type: "http", Scheme: "bearer", Description: "The operator's token."},
	}
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[x402.Number](), reflect.TypeFor[string]())
	config.CreateHooks, config.DocsPath, config.SchemasPath = nil, "", ""
	config.AllowAdditionalPropertiesByDefault = true
	config.Formats = map[string]huma.Format{jsonType: {
		Marshal:   func(w io.Writer, v any) error { return json.NewEncoder(w).Encode(v) },
		Unmarshal: readBody,
	}}
	api := humagin.New(engine, config)
	api.UseMiddleware(func(ctx huma.Context, next func(huma.Context)) {
		c := humagin.Unwrap(ctx)
		// curl -d calls JSON a form, and one official client drops the content type when it pays.
		if op := ctx.Operation(); op.RequestBody != nil && op.RequestBody.Content[jsonType] != nil {
			c.Request.Header.Set("Content-Type", jsonType)
		}
		next(huma.WithValue(ctx, ginKey{}, c))
	})
	return api
}

// schemaName puts the package before the name of a type from outside the gateway, since several have an Entry.
func schemaName(t reflect.Type, hint string) string {
	name := huma.DefaultSchemaNamer(t, hint)
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if f := t.Field(i); f.Anonymous && !f.IsExported() {
			panic("gateway: huma would leave the fields of " + f.Name + " out of the OpenAPI document; export it")
		}
	}
	if from := t.PkgPath(); from != "" && !strings.Contains(from, "/gateway") {
		from = path.Base(from)
		return strings.ToUpper(from[:1]) + from[1:] + name
	}
	return name
}

type ginKey struct{}

// ginOf returns the request behind a handler's context.
func ginOf(ctx context.Context) *gin.Context { return ctx.Value(ginKey{}).(*gin.Context) }

// withGin makes a handler's context for a plain Gin route.
func withGin(c *gin.Context) context.Context {
	return context.WithValue(c.Request.Context(), ginKey{}, c)
}

// route adds a typed handler, to the gateway and to its OpenAPI document. pattern is "METHOD /path".
func route[In, Out any](g *Gateway, pattern string, op huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	op.Method, op.Path, _ = strings.Cut(pattern, " ")
	op.BodyReadTimeout = bodyTimeout
	if op.MaxBodyBytes == 0 {
		op.MaxBodyBytes = maxBodyBytes
	}
	huma.Register(g.api, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, problem.For(ginOf(ctx), g.cfg.Log, err)
		}
		return out, nil
	})
}

// A reply is an answer with a JSON body.
type reply[T any] struct{ Body T }

// A rawReply is an answer whose body has been written already.
type rawReply = huma.StreamResponse

// raw states the body's length, or a long one would go out in chunks.
func raw(contentType string, body []byte) *rawReply {
	return &rawReply{Body: func(ctx huma.Context) {
		w := humagin.Unwrap(ctx).Writer
		w.Header()["Content-Type"], w.Header()["Content-Length"] = []string{contentType}, []string{strconv.Itoa(len(body))}
		_, _ = w.Write(body) // fails only if the caller has gone
	}}
}

func jsonReply(body []byte, err error) (*rawReply, error) { return raw(jsonType, body), err }

// describe documents an answer whose type is not the handler's own. The body has the fields of all parts.
func (g *Gateway) describe(description string, parts ...any) *huma.Response {
	schema := &huma.Schema{}
	for _, part := range parts {
		schema.AllOf = append(schema.AllOf, g.api.OpenAPI().Components.Schemas.Schema(reflect.TypeOf(part), true, ""))
	}
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{jsonType: {Schema: schema}}}
}

// answers documents a route's answers, with errors as the default.
func (g *Gateway) answers(byStatus map[string]*huma.Response) map[string]*huma.Response {
	byStatus["default"] = g.describe("An error.", problem.Problem{})
	return byStatus
}

// requestProblem words what huma finds wrong with a request. It names the field and never repeats the value.
func requestProblem(status int, message string, errs ...error) huma.StatusError {
	p := &problem.Problem{Status: status, Code: "invalid_request", Message: message}
	var details []string
	for _, err := range errs[:min(len(errs), 3)] {
		if d, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			why := d.Message
			if strings.Contains(why, "exactly one schema") { // only ids and amounts have a choice of types
				why = "expected a number, or a string of its digits"
			}
			details = append(details, fmt.Sprintf("%.60s: %.200s", d.Location, why))
		}
	}
	if len(details) > 0 {
		p.Message = "the request cannot be used: " + strings.Join(details, "; ")
	}
	switch status {
	case http.StatusUnprocessableEntity: // that one is for actions that a game refuses
		p.Status = http.StatusBadRequest
	case http.StatusRequestEntityTooLarge:
		p.Code = "body_too_large"
	case http.StatusInternalServerError: // huma's word for a body that broke off
		p.Status = http.StatusBadRequest
	}
	return p
}

// Page is the query of a paged list.
type Page struct {
	Limit  int `query:"limit" default:"50" minimum:"1" maximum:"500"`
	Offset int `query:"offset" minimum:"0" maximum:"1000000"`
}

// Wait is the query of a request that can be held.
type Wait struct {
	Wait float64 `query:"wait" minimum:"0" doc:"Seconds to hold the answer while there is nothing to do. More than 60 counts as 60."`
}

// hold returns how long to wait, and a context that ends early if the gateway shuts down.
func (g *Gateway) hold(ctx context.Context, w Wait) (context.Context, time.Duration, context.CancelFunc) {
	if !(w.Wait > 0) { // NaN too
		return ctx, 0, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(g.draining, cancel)
	return ctx, time.Duration(min(w.Wait, MaxWait.Seconds()) * float64(time.Second)), func() { stop(); cancel() }
}
