package web

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"
	"github.com/klauspost/compress/gzhttp"
)

//go:embed assets
var assetFiles embed.FS

// assetVersion is one hash of all the assets. It is a folder in their addresses, so a module's relative imports
// carry it too.
var assetVersion = sync.OnceValue(func() string {
	hash := sha256.New()
	// Embedded files cannot fail to be read.
	_ = fs.WalkDir(assetFiles, ".", func(name string, _ fs.DirEntry, _ error) error {
		data, _ := assetFiles.ReadFile(name)
		fmt.Fprintf(hash, "%s %d %s", name, len(data), data)
		return nil
	})
	return fmt.Sprintf("%.6x", hash.Sum(nil))
})

// assetURL returns the address of a file under assets/.
func assetURL(name string) string { return "/assets/" + assetVersion() + "/" + name }

func serveAsset(c *gin.Context) {
	name := "assets" + c.Param("path")
	if info, err := fs.Stat(assetFiles, name); err != nil || info.IsDir() {
		c.Status(http.StatusNotFound)
		return
	}
	// During an upgrade a page of one version may ask a gateway of another. It is answered, but not for keeps.
	if c.Param("version") == assetVersion() {
		c.Header("Cache-Control", "public, max-age=31536000, immutable")
	}
	// Some hosts' tables of types call scripts plain text, which browsers refuse to run.
	if strings.HasSuffix(name, ".js") {
		c.Header("Content-Type", "text/javascript; charset=utf-8")
	}
	gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, assetFiles, name)
	})).ServeHTTP(c.Writer, c.Request)
}
