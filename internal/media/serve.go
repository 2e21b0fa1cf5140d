package media

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"github.com/agentarcade/arcade/internal/fault"
)

// contentPolicy gives a file an origin of its own, and lets it run nothing and load only what it holds itself.
const contentPolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

// Serve answers with a file, under headers that make it harmless whatever it holds. The caller has decided that
// the request may see it. On an error nothing has been written.
func (l *Library) Serve(w http.ResponseWriter, r *http.Request, item Item) error {
	file, err := l.store.open(r.Context(), item.Key)
	if errors.Is(err, fs.ErrNotExist) {
		return fault.NotFound.New("media_not_found", "this submission's file is no longer kept")
	} else if err != nil {
		return fmt.Errorf("reading a stored file: %w", err)
	}
	defer file.Close()
	policy := contentPolicy
	if strings.HasPrefix(item.MediaType, "audio/") {
		// The player that a browser makes for a file opened directly loads it again, as the same origin.
		policy = strings.Replace(policy, "sandbox;", "sandbox allow-same-origin; media-src 'self';", 1)
	}
	h := w.Header()
	h.Set("Content-Type", item.MediaType)
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("X-Frame-Options", "SAMEORIGIN")
	h.Set("X-DNS-Prefetch-Control", "off")
	h.Set("Referrer-Policy", "no-referrer")
	// A browser asks each time, so that a file which is sealed or removed is not shown from a cache.
	h.Set("Cache-Control", "private, no-cache")
	h.Set("ETag", `"`+item.Key+`"`)
	// Many small ranges would each be a request to the store, and no player asks for more than one.
	if strings.Contains(r.Header.Get("Range"), ",") {
		r = r.Clone(r.Context())
		r.Header.Del("Range")
	}
	http.ServeContent(w, r, "", time.Time{}, file)
	return nil
}
