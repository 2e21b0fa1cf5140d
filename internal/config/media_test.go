package config_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/agentarcade/arcade/internal/config"
	"github.com/agentarcade/arcade/internal/media"
)

func TestMediaSettings(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, "s3.key", noise("s3")+"\n")
	c, err := config.Load(save(t, dir, "arcade.toml", `[media]
		s3_url = "http://127.0.0.1:5/"
		s3_region = "auto"
		s3_bucket = "contests"
		s3_secret_key_file = "s3.key"`), sound("MEDIA_S3_ACCESS_KEY=me"))
	require.NoError(t, err)
	cfg, err := c.Gateway(nil)
	require.NoError(t, err)
	assert.Equal(t, media.Config{
		Dir: filepath.Join(dir, "media"),
		S3:  media.S3{URL: "http://127.0.0.1:5", Region: "auto", Bucket: "contests", AccessKey: "me", SecretKey: noise("s3")},
	}, cfg.Media)
	assert.Equal(t, "[hidden]", c.Redactor().Text(noise("s3")))
}

func TestModelSettings(t *testing.T) {
	c, err := load(t, "[models]\njudge = 'ollama:a:8b'\nexhibited = ['ollama:b', 'ollama:c/d']\ntokens_per_day = 5_000")
	require.NoError(t, err)
	assert.Equal(t, "ollama:a:8b", c.Server.Models.Judge)
	assert.Equal(t, []string{"ollama:b", "ollama:c/d"}, c.Server.Models.Exhibited)
	assert.Equal(t, 5000, c.Server.Models.TokensPerDay)
}

func TestMistakesInMediaAndModels(t *testing.T) {
	for change, want := range map[string]string{
		"MEDIA_S3_BUCKET=contests":                 "media.s3_url is not set",
		"MEDIA_S3_URL=http://127.0.0.1:5":          "media.s3_secret_key is not set",
		"MEDIA_S3_SECRET_KEY=a":                    "media.s3_bucket is not set",
		"MEDIA_S3_URL=http://127.0.0.1:5/contests": "without the bucket",
		"MEDIA_S3_BUCKET=s3://contests":            "the name alone",
		"MODELS_JUDGE=a":                           "PROVIDER:MODEL",
		"MODELS_EXHIBITED=ollama:a,b":              "item 2",
		"MODELS_JUDGE=openai:a":                    "OPENAI_API_KEY",
	} {
		c, err := config.Load("", sound(change))
		if err == nil {
			c.Server.Models.Getenv = func(string) string { return "" }
			_, err = c.Gateway(nil)
		}
		assert.ErrorContains(t, err, want)
	}
}
