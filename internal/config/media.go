package config

import (
	"errors"
	"net/url"
	"strings"

	"github.com/agentarcade/arcade/internal/media"
)

// S3Keys open the bucket that keeps contests' files.
type S3Keys struct{ Access, Secret Secret }

var storeURL = plain(func(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	u, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil || !isHTTP(u) || u.User != nil || u.Path != "" || u.RawQuery != "" {
		return "", errors.New(`write the store's scheme and host, without the bucket, such as "https://s3.eu-west-1.amazonaws.com"`)
	}
	return u.Scheme + "://" + u.Host, nil
})

// media completes the settings under [media]. An S3 store that is half set up is an error, and never the folder.
func (c *Config) media() (media.Config, error) {
	cfg := c.Server.Media
	if cfg.S3 == (media.S3{}) && !c.S3.Access.Given() && !c.S3.Secret.Given() {
		return cfg, nil
	}
	var errs [4]error
	if cfg.S3.URL == "" {
		errs[0] = missing("media.s3_url")
	}
	if cfg.S3.Bucket == "" {
		errs[1] = missing("media.s3_bucket")
	}
	cfg.S3.AccessKey, errs[2] = c.S3.Access.Required()
	cfg.S3.SecretKey, errs[3] = c.S3.Secret.Required()
	return cfg, errors.Join(errs[:]...)
}
