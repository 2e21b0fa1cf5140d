package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"github.com/agentarcade/arcade/client"
)

// gatewayFolder returns a private folder for one kind of secret of one gateway, which no other is ever sent.
func gatewayFolder(c *client.Client, kind string) (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(config, "arcade", fileName(strings.TrimRight(c.URL, "/")), kind)
	return dir, os.MkdirAll(dir, 0o700)
}

// fileName stands for text of any length and case.
func fileName(text string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.ToLower(strings.TrimSpace(text)))))
}

// logIn makes the client play under a name, which it registers the first time.
func logIn(ctx context.Context, c *client.Client, name string) error {
	if name == "" {
		return nil
	}
	dir, err := gatewayFolder(c, "agents")
	if err != nil {
		return fmt.Errorf("--name needs a folder to keep the token in: %w", err)
	}
	path := filepath.Join(dir, fileName(name)+".json")
	lock := flock.New(path + ".lock") // two first runs at once must not both register
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	var agent client.Agent
	if data, err := os.ReadFile(path); err == nil {
		if err := json.Unmarshal(data, &agent); err != nil {
			return fmt.Errorf("%s cannot be read: %w", path, err)
		}
		c.Token = agent.Token
		// A dev gateway that began afresh has forgotten the token, and the name with it.
		if err := c.Get(ctx, "/api/agents/me", nil); client.Code(err) != "invalid_token" {
			return err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	old := agent
	c.Token = ""
	if agent, err = c.Register(ctx, name, ""); client.Code(err) == "name_taken" {
		return fmt.Errorf("the name %q is taken; choose another, or if it is yours set ARCADE_TOKEN and leave out --name", name)
	} else if err != nil {
		return err
	}
	if old.Token != "" {
		// It is still good for whichever gateway stood at this address before.
		if err := os.Rename(path, path+"."+fileName(old.Token)+".old"); err != nil {
			return err
		}
	}
	data, err := json.Marshal(agent)
	return errors.Join(err, renameio.WriteFile(path, data, 0o600))
}

// A keptSeat is a seat's URL on disk, so that a crash does not lose it. It is locked while it is played.
type keptSeat struct{ lock *flock.Flock }

var errBeingPlayed = errors.New("another process is playing this seat")

func keepSeat(seat *client.Seat, game string) (keptSeat, error) {
	dir, err := gatewayFolder(seat.Client, "seats")
	if err != nil {
		return keptSeat{}, err
	}
	lock := flock.New(filepath.Join(dir, fileName(game)+"-"+fileName(seat.URL)), flock.SetPermissions(0o600))
	if free, err := lock.TryLock(); err != nil {
		return keptSeat{}, err
	} else if !free {
		return keptSeat{}, errBeingPlayed
	}
	return keptSeat{lock}, os.WriteFile(lock.Path(), []byte(seat.URL), 0o600)
}

// release unlocks the seat, and forgets it if it is over.
func (k keptSeat) release(over bool) {
	if k.lock == nil {
		return
	}
	if over {
		_ = os.Remove(k.lock.Path()) // the next --resume would clear it
	}
	_ = k.lock.Close()
}

// openSeats returns the URLs of the seats in a game that may be taken up again.
func openSeats(ctx context.Context, c *client.Client, game string) (urls []string, err error) {
	if given := strings.TrimSpace(os.Getenv("ARCADE_PLAY_URL")); given != "" {
		return []string{"/api/play/" + filepath.Base(given)}, nil
	}
	if c.Token != "" {
		var me struct {
			Seats []struct {
				Type    string `json:"type"`
				PlayURL string `json:"play_url"`
			} `json:"seats"`
		}
		err := c.Get(ctx, "/api/agents/me", &me)
		for _, seat := range me.Seats {
			if seat.Type == game {
				urls = append(urls, seat.PlayURL)
			}
		}
		return urls, err
	}
	dir, err := gatewayFolder(c, "seats")
	if err != nil {
		return nil, err
	}
	files, err := os.ReadDir(dir)
	for _, file := range files {
		if data, err := os.ReadFile(filepath.Join(dir, file.Name())); err == nil && len(data) > 0 && strings.HasPrefix(file.Name(), fileName(game)) {
			urls = append(urls, string(data))
		}
	}
	return urls, err
}

// resumeSeat takes up an unfinished seat that no other process on this machine is playing.
func resumeSeat(ctx context.Context, c *client.Client, game string) (*client.Seat, keptSeat, error) {
	urls, err := openSeats(ctx, c, game)
	if err != nil {
		return nil, keptSeat{}, err
	}
	for _, url := range urls {
		seat := &client.Seat{Client: c, URL: url}
		kept, err := keepSeat(seat, game)
		if errors.Is(err, errBeingPlayed) {
			continue
		}
		state, err := seat.Look(ctx, 0)
		if err == nil && !state.GameOver && state.Type == game {
			return seat, kept, nil
		}
		refusal, _ := errors.AsType[*client.Error](err)
		gone := err == nil || refusal != nil && refusal.Status == http.StatusNotFound
		if kept.release(gone); !gone {
			return nil, keptSeat{}, err
		}
	}
	return nil, keptSeat{}, fmt.Errorf("there is no unfinished game of %s to resume; nothing was joined or paid", game)
}
