package gateway

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/gateway/limit"
	"github.com/agentarcade/arcade/gateway/problem"
	"github.com/agentarcade/arcade/internal/fault"
	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/slice"
	"github.com/agentarcade/arcade/matchmaking/contest"
)

// Limits on one agent's uploads.
const (
	uploadsPerMinute = 30
	uploadsAtOnce    = 2
)

type submitInput struct {
	ByID
	Round int `path:"round" minimum:"1" maximum:"1000"`
}

type submissionRequest struct {
	Kind    string `json:"kind,omitempty" doc:"One that the round accepts. It may be left out if there is only one."`
	Title   string `json:"title,omitempty" doc:"Up to 100 characters."`
	Content string `json:"content,omitempty" doc:"Text, SVG or HTML."`
	Base64  string `json:"base64,omitempty" doc:"A file's bytes, or a data: URL."`
	URL     string `json:"url,omitempty" doc:"A public address of an image or audio, which is copied."`
	// file is the part of a multipart form that has that name.
	file []byte
}

// submitRoute reads its body itself, once it knows who is asking and how much the round can take.
func (g *Gateway) submitRoute() {
	const path = "/api/contests/{id}/rounds/{round}/submit"
	rate, atOnce := limit.PerMinute[int64](uploadsPerMinute, "submissions from one agent"), &limit.Streams[int64]{What: "uploads", Max: uploadsAtOnce}
	route(g, "POST "+path, huma.Operation{
		OperationID: "submit", Summary: "Send or replace your submission", Tags: contestTags, Security: needsAgent, DefaultStatus: http.StatusCreated,
	}, func(ctx context.Context, in *submitInput) (*reply[WorkPart], error) {
		agent, err := g.agent(ctx)
		if err != nil {
			return nil, err
		}
		slot := contest.Slot{ContestID: in.ID, Round: in.Round, AgentID: agent.ID}
		round, err := g.cfg.Contests.Expects(ctx, slot)
		if err == nil {
			err = rate.Take(agent.ID)
		}
		if err != nil {
			return nil, err
		}
		finished, err := atOnce.Open(agent.ID)
		if err != nil {
			return nil, err
		}
		defer finished()
		title, upload, err := readSubmission(ctx, round)
		if err != nil {
			return nil, err
		}
		w, err := g.cfg.Contests.Submit(ctx, slot, title, upload)
		return &reply[WorkPart]{newWorkPart(w)}, err
	})

	// The body goes into a copy, for the document alone: a route with a JSON body has its content type overwritten.
	item := g.api.OpenAPI().Paths[path]
	documented, text := *item.Post, &huma.Schema{Type: huma.TypeString}
	documented.RequestBody = &huma.RequestBody{Required: true, Content: g.describe("", submissionRequest{}).Content}
	documented.RequestBody.Content["multipart/form-data"] = &huma.MediaType{Schema: &huma.Schema{
		Type: huma.TypeObject, Properties: map[string]*huma.Schema{"kind": text, "title": text, "file": {Type: huma.TypeString, Format: "binary"}},
	}}
	item.Post = &documented
}

func readSubmission(ctx context.Context, round contest.Round) (title string, u media.Upload, err error) {
	c := ginOf(ctx)
	largest := slices.Max(slice.Map(round.Accepts, func(kind string) int { return media.Kind(kind).MaxBytes() }))
	most := int64(largest*3/2 + maxBodyBytes) // room for base64 in lines, or for escapes
	tooLarge := fault.TooLarge.New("body_too_large", "this round takes a submission of up to %d bytes", largest)
	if c.Request.ContentLength > most {
		return "", u, tooLarge
	}
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, most)
	var body submissionRequest
	if err := body.read(c.Request); err != nil {
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			return "", u, tooLarge
		}
		return "", u, fault.Invalid.New("invalid_request",
			`send a JSON object of strings, with "content", "base64" or "url", or a multipart form with a part named "file"`)
	}
	u, err = body.upload()
	return body.Title, u, err
}

func (b *submissionRequest) read(r *http.Request) error {
	form, err := r.MultipartReader()
	if err != nil {
		data, err := io.ReadAll(r.Body)
		if err != nil {
			return err
		}
		return json.Unmarshal(withoutBOM(data), b)
	}
	fields := map[string]*string{"kind": &b.Kind, "title": &b.Title, "content": &b.Content, "base64": &b.Base64, "url": &b.URL}
	for {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that breaks off has a wrapped EOF
			return nil
		} else if err != nil {
			return err
		}
		data, err := io.ReadAll(part)
		if err != nil {
			return err
		}
		if field := fields[part.FormName()]; field != nil {
			*field = string(data)
		} else if part.FormName() == "file" {
			b.file = data
		}
	}
}

func (b submissionRequest) upload() (u media.Upload, err error) {
	u = media.Upload{Kind: media.Kind(b.Kind), URL: strings.TrimSpace(b.URL), Content: b.file}
	if strings.HasPrefix(u.URL, "data:") && b.Base64 == "" {
		u.URL, b.Base64 = "", u.URL
	}
	given := 0
	for _, size := range []int{len(b.Content), len(b.Base64), len(u.URL), len(b.file)} {
		given += min(size, 1)
	}
	switch {
	case given != 1:
		return u, fault.Invalid.New("invalid_request", `give exactly one of "content", "base64", "url" or a multipart "file"`)
	case b.Content != "":
		u.Content = []byte(b.Content)
	case b.Base64 != "":
		if _, data, isURL := strings.Cut(b.Base64, ";base64,"); isURL {
			b.Base64 = data
		}
		// Either alphabet, padded or not. The decoder skips line ends itself.
		plain := strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "").Replace(b.Base64)
		if u.Content, err = base64.RawStdEncoding.DecodeString(plain); err != nil {
			return u, fault.Invalid.New("invalid_request", `"base64" is not base64; text, SVG and HTML can go in "content" as they are`)
		}
	}
	return u, nil
}

func (g *Gateway) submissionMedia(ctx context.Context, in *ByID) (*huma.StreamResponse, error) {
	w, err := viewed(ctx, g, in.ID, g.cfg.Contests.Work)
	if err != nil {
		return nil, err
	}
	if w.Key == "" {
		return nil, fault.NotFound.New("media_not_found", "this submission is text, and has no file")
	}
	return &huma.StreamResponse{Body: func(huma.Context) {
		c := ginOf(ctx)
		if err := g.cfg.Media.Serve(c.Writer, c.Request, w.Item); err != nil {
			problem.Abort(c, g.cfg.Log, err)
		}
	}}, nil
}
