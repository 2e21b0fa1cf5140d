package media

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"net/url"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// storeTime bounds a write, and the wait for any answer.
const storeTime = 30 * time.Second

// A bucket keeps each file as an object named by its key.
type bucket struct {
	client *minio.Client
	name   string
}

func openBucket(cfg S3) (store, error) {
	u, err := url.Parse(cfg.URL)
	if err != nil {
		return nil, err
	}
	secure := u.Scheme == "https"
	transport, err := minio.DefaultTransport(secure)
	if err != nil {
		return nil, err
	}
	transport.ResponseHeaderTimeout = storeTime
	client, err := minio.New(u.Host, &minio.Options{
		Creds: credentials.NewStaticV4(cfg.AccessKey, cfg.SecretKey, ""), Secure: secure, Region: cfg.Region,
		Transport: transport, MaxRetries: 3,
	})
	return bucket{client, cfg.Bucket}, err
}

func (b bucket) put(ctx context.Context, key string, content []byte) error {
	ctx, cancel := context.WithTimeout(ctx, storeTime)
	defer cancel()
	_, err := b.client.PutObject(ctx, b.name, key, bytes.NewReader(content), int64(len(content)), minio.PutObjectOptions{
		// Not its own type: should the bucket be public, no browser shows the file without our headers.
		ContentType: "application/octet-stream", SendContentMd5: true,
	})
	return err
}

func (b bucket) open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	object, err := b.client.GetObject(ctx, b.name, key, minio.GetObjectOptions{})
	if err != nil {
		return nil, err
	}
	if _, err := object.Stat(); err != nil { // GetObject has asked nothing yet
		_ = object.Close() // it was never read
		if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
			return nil, fs.ErrNotExist
		}
		return nil, err
	}
	return object, nil
}

func (b bucket) remove(ctx context.Context, key string) error {
	ctx, cancel := context.WithTimeout(ctx, storeTime)
	defer cancel()
	return b.client.RemoveObject(ctx, b.name, key, minio.RemoveObjectOptions{})
}
