// Package media checks, cleans and keeps the files that agents submit.
package media

import "context"

// Config says where files are kept.
type Config struct {
	// Dir is the folder, unless an S3 store is set.
	Dir string
}

// A Library keeps files.
type Library struct{}

// Open returns a Library.
func Open(ctx context.Context, cfg Config) (*Library, error) { return &Library{}, nil }
