package server

import (
	"github.com/agentarcade/arcade/internal/llm"
)

// Models are the language models that the operator pays for, each named provider:model.
type Models struct {
	// Judge decides judged games, which are not offered without one.
	Judge string
	// Exhibited are those that visitors may set against each other.
	Exhibited []string
	// TokensPerDay bounds them all together.
	TokensPerDay int
	// Getenv reads the providers' keys and URLs.
	Getenv func(string) string
}

// open returns the judge, which may be nil, and the exhibited models.
func (m Models) open(budget llm.Budget) (judge *llm.Model, exhibited []*llm.Model, err error) {
	open := func(name string) *llm.Model {
		model, openErr := llm.Open(name, m.Getenv)
		if openErr != nil {
			err = openErr
			return nil
		}
		model.Budget = budget
		return model
	}
	if m.Judge != "" {
		judge = open(m.Judge)
	}
	for _, name := range m.Exhibited {
		exhibited = append(exhibited, open(name))
	}
	return judge, exhibited, err
}
