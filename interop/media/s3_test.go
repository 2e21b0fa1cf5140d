//go:build interop

package media_test

import (
	"bufio"
	"crypto/rand"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/media"
	"github.com/agentarcade/arcade/internal/media/mediatest"
	"github.com/agentarcade/arcade/interop/tools"
)

// startS3 runs rclone's S3 server on loopback, and returns its bucket and the folder behind it.
func startS3(t *testing.T) (media.S3, string) {
	cfg, dir := media.S3{Bucket: "contests", AccessKey: rand.Text(), SecretKey: rand.Text()}, t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, cfg.Bucket), 0o700))
	cmd := exec.CommandContext(t.Context(), tools.Program(t, "rclone"), "serve", "s3", dir,
		"--addr", "127.0.0.1:0", "--auth-key", cfg.AccessKey+","+cfg.SecretKey, "--config", os.DevNull, "--cache-dir", t.TempDir())
	log, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it was killed
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	for lines := bufio.NewScanner(log); cfg.URL == ""; cfg.URL = address.FindString(lines.Text()) {
		require.True(t, lines.Scan(), "rclone ended after saying: %s", lines.Text())
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return cfg, filepath.Join(dir, cfg.Bucket)
}

func TestS3(t *testing.T) {
	t.Parallel()
	cfg, dir := startS3(t)
	mediatest.Suite(t, media.Config{S3: cfg})
	objects, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.NotEmpty(t, objects)

	wrongKey, wrongBucket := cfg, cfg
	wrongKey.SecretKey, wrongBucket.Bucket = rand.Text(), "absent"
	for want, cfg := range map[string]media.S3{"signature": wrongKey, "bucket does not exist": wrongBucket} {
		_, err := media.Open(t.Context(), media.Config{S3: cfg})
		assert.ErrorContains(t, err, want)
	}
}
