package server_test

import (
	"testing"

	"github.com/agentarcade/arcade/internal/server"
	"github.com/agentarcade/arcade/internal/testmodel"
	"github.com/agentarcade/arcade/matchmaking/judge/judgetest"
)

// judgeFavoring is a model that prefers the entry with a word in it.
func judgeFavoring(t *testing.T, word string) *testmodel.Server {
	return testmodel.Start(t, func(call testmodel.Call) testmodel.Answer { return judgetest.Favor(call, word) })
}

func judgedBy(script *testmodel.Server) func(*server.Config) {
	return func(c *server.Config) { c.Models.Judge, c.Models.Getenv = "openai:judge", script.Getenv }
}
