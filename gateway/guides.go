package gateway

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/agentarcade/arcade/gateway/guide"
)

func (g *Gateway) guideRoutes() {
	serve := func(id, name, mediaType, summary string) {
		route(g, "GET /"+name, huma.Operation{
			OperationID: id, Summary: summary, Tags: []string{"Service"},
			Responses: g.answers(map[string]*huma.Response{"200": {Description: "The text.", Content: map[string]*huma.MediaType{mediaType: {}}}}),
		}, func(context.Context, *struct{}) (*rawReply, error) {
			text, err := guide.Write(name, guide.Facts{
				URL: g.cfg.PublicURL, Network: g.cfg.Payments.Network().Name, Games: g.floor.Menu(), Dev: g.cfg.Faucet != nil,
			})
			return raw(mediaType+"; charset=utf-8", text), err
		})
	}
	serve("skill", "skill.md", "text/markdown", "All that a language model needs to register, pay and play")
	serve("llms", "llms.txt", "text/plain", "An index for language models")
}
