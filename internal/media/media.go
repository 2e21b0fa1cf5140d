// Package media checks, cleans and keeps the files that agents submit.
package media

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"runtime"
	"strings"

	"github.com/agentarcade/arcade/internal/fault"
)

// A Kind is a sort of submission.
type Kind string

// The kinds of submission.
const (
	Text  Kind = "text"
	SVG   Kind = "svg"
	HTML  Kind = "html"
	Image Kind = "image"
	Audio Kind = "audio"
)

// Kinds returns every kind.
func Kinds() []Kind { return []Kind{Text, SVG, HTML, Image, Audio} }

// The limits of a submission.
const (
	// MaxText counts characters.
	MaxText = 10_000
	// MaxMarkup, for SVG and HTML, MaxImage and MaxAudio count bytes.
	MaxMarkup = 1 << 20
	MaxImage  = 10 << 20
	MaxAudio  = 10 << 20
	// MaxPixels bounds the memory that a viewer needs, which a file's size does not.
	MaxPixels = 40_000_000
)

// MaxBytes returns the size of the largest submission of this kind, or 0 if there is no such kind.
func (k Kind) MaxBytes() int {
	return map[Kind]int{Text: 4 * MaxText, SVG: MaxMarkup, HTML: MaxMarkup, Image: MaxImage, Audio: MaxAudio}[k]
}

// An Upload is a file as an agent gave it: its Content, or for an image or audio its URL.
type Upload struct {
	Kind    Kind
	Content []byte
	URL     string
}

// An Item is a file that was accepted. It never changes.
type Item struct {
	Kind Kind
	// Key names the file in the store, and cannot be guessed.
	Key       string
	MediaType string
	Size      int64
}

// Config says where files are kept.
type Config struct {
	// Dir is the folder, unless an S3 store is set.
	Dir string
	S3  S3
}

// S3 names a bucket. It is set if Bucket is.
type S3 struct {
	// URL is the store's scheme and host.
	URL, Region, Bucket  string
	AccessKey, SecretKey string
}

// A store keeps bytes under keys.
type store interface {
	// put returns once the file is durable.
	put(ctx context.Context, key string, content []byte) error
	// open returns fs.ErrNotExist for a key that it lacks.
	open(ctx context.Context, key string) (io.ReadSeekCloser, error)
	// remove succeeds for a key that it lacks.
	remove(ctx context.Context, key string) error
}

// A Library keeps files.
type Library struct {
	store   store
	fetcher *fetcher
	// cleaning leaves half of the processors to the games, however much markup arrives.
	cleaning chan struct{}
}

// Open returns a Library, once it has seen that the store takes files and gives them back.
func Open(ctx context.Context, cfg Config) (*Library, error) {
	s, err := openStore(cfg)
	if err == nil {
		err = probe(ctx, s)
	}
	if err != nil {
		return nil, fmt.Errorf("contests' files cannot be kept; check the settings under [media]: %w", err)
	}
	return &Library{
		store: s, fetcher: newFetcher(net.DefaultResolver.LookupNetIP, new(net.Dialer).DialContext),
		cleaning: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
	}, nil
}

func openStore(cfg Config) (store, error) {
	if cfg.S3.Bucket != "" {
		return openBucket(cfg.S3)
	}
	return openFolder(cfg.Dir)
}

func probe(ctx context.Context, s store) error {
	key := newKey()
	if err := s.put(ctx, key, []byte("probe")); err != nil {
		return err
	}
	file, err := s.open(ctx, key)
	if err != nil {
		return err
	}
	_ = file.Close() // it was only read
	return s.remove(ctx, key)
}

// newKey is in one case, for file systems that know no other.
func newKey() string { return strings.ToLower(rand.Text()) }

// Accept checks, cleans and stores a file. What is wrong with the file is a [fault.Error].
func (l *Library) Accept(ctx context.Context, u Upload) (Item, error) {
	content, err := l.obtain(ctx, u)
	if err != nil {
		return Item{}, err
	}
	item := Item{Kind: u.Kind, Key: newKey()}
	switch u.Kind {
	case SVG:
		item.MediaType = "image/svg+xml"
		content, err = l.clean(ctx, cleanSVG, content)
	case HTML:
		item.MediaType = "text/html; charset=utf-8"
		content, err = l.clean(ctx, cleanHTML, content)
	case Image:
		item.MediaType, err = checkImage(content)
	case Audio:
		item.MediaType, err = checkAudio(content)
	case Text:
		var text string
		text, err = CleanText(string(content))
		item.MediaType, content = "text/plain; charset=utf-8", []byte(text)
	}
	if err != nil {
		return Item{}, err
	}
	if bare := withoutMetadata[item.MediaType]; bare != nil {
		content = bare(content)
	}
	item.Size = int64(len(content))
	if err := l.store.put(ctx, item.Key, content); err != nil {
		return Item{}, fmt.Errorf("storing a file: %w", err)
	}
	return item, nil
}

// obtain returns an upload's bytes, within its kind's limit.
func (l *Library) obtain(ctx context.Context, u Upload) ([]byte, error) {
	limit := u.Kind.MaxBytes()
	switch {
	case limit == 0:
		return nil, fault.Invalid.New("unknown_kind", "a submission's kind is one of %v", Kinds())
	case u.URL != "" && len(u.Content) > 0:
		return nil, invalid("give the content or a URL, not both")
	case u.URL != "" && u.Kind != Image && u.Kind != Audio:
		return nil, invalid("only images and audio are fetched from a URL; send the %s itself", u.Kind)
	case u.URL != "":
		return l.fetcher.fetch(ctx, u.URL, limit)
	case len(u.Content) == 0:
		return nil, errEmpty
	case len(u.Content) > limit:
		return nil, tooLarge(limit)
	}
	return u.Content, nil
}

func (l *Library) clean(ctx context.Context, clean func(string) ([]byte, error), content []byte) ([]byte, error) {
	select {
	case l.cleaning <- struct{}{}:
		defer func() { <-l.cleaning }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	text, err := decode(content)
	if err != nil {
		return nil, err
	}
	return clean(unfence(text))
}

// Head returns up to the first n bytes of a file.
func (l *Library) Head(ctx context.Context, key string, n int64) ([]byte, error) {
	file, err := l.store.open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, n))
}

// Delete removes a file. Removing it again is no error, and nor is the empty key of a submission with no file.
func (l *Library) Delete(ctx context.Context, key string) error {
	if key == "" {
		return nil
	}
	return l.store.remove(ctx, key)
}

var errEmpty = invalid("the submission is empty; send its content")

func invalid(format string, args ...any) error {
	return fault.Invalid.New("invalid_media", format, args...)
}

func tooLarge(limit int) error {
	return fault.TooLarge.New("media_too_large", "the file is over the limit of %d bytes; send a smaller one", limit)
}
