package config

import (
	"io"
	"log/slog"

	"github.com/agentarcade/arcade/internal/requestlog"
)

// Logger writes JSON lines, with request ids and without secrets.
func (c *Config) Logger(w io.Writer) *slog.Logger {
	redactor := c.Redactor()
	return slog.New(requestlog.Handler(slog.NewJSONHandler(w, &slog.HandlerOptions{
		Level: c.LogLevel,
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			switch a.Value.Kind() {
			case slog.KindString:
				return slog.String(a.Key, redactor.Text(a.Value.String()))
			case slog.KindAny:
				if err, ok := a.Value.Any().(error); ok {
					return slog.String(a.Key, redactor.Text(err.Error()))
				}
			}
			return a
		},
	})))
}
