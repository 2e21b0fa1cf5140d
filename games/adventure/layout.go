package adventure

import (
	"math/rand/v2"
	"slices"
)

const (
	zoneCount    = 4
	roomsPerZone = 6
	roomCount    = zoneCount * roomsPerZone
	// reach bounds how far from the entrance a room may lie, along either axis.
	reach = 4
)

// A layout is the empty rooms, zone after zone, the entrance first. The only way into a zone after the first
// is a door from an earlier one, locked with the key that the zone just before it holds.
type layout []*room

func (l layout) zone(z int) []*room { return l[z*roomsPerZone:][:roomsPerZone] }

func (l layout) roomAt(p point) *room {
	if i := slices.IndexFunc(l, func(r *room) bool { return r.at == p }); i >= 0 {
		return l[i]
	}
	return nil
}

func connect(from *room, d direction, to *room, lock string) {
	from.exits[d], to.exits[d.reverse()] = exit{to, lock}, exit{from, lock}
}

// digTries bounds the attempts at one layout, since a zone may wall itself in.
const digTries = 400

// dig returns nil if it gets stuck.
func dig(keys []string, rng *rand.Rand) layout {
	l := append(make(layout, 0, roomCount), &room{})
	for tries := 0; len(l) < roomCount; tries++ {
		if tries == digTries {
			return nil
		}
		z := len(l) / roomsPerZone
		parents, lock := l[z*roomsPerZone:], ""
		if len(parents) == 0 {
			parents, lock = l[max(0, z-2)*roomsPerZone:], keys[z-1]
		}
		from, d := parents[rng.IntN(len(parents))], direction(rng.IntN(int(directions)))
		if p := from.at.step(d); max(p.x, -p.x, p.y, -p.y) <= reach && l.roomAt(p) == nil {
			l = append(l, &room{at: p})
			connect(from, d, l[len(l)-1], lock)
		}
	}
	// Loops give a choice of routes. They stay within a zone, so that none bypasses a lock.
	for z := range zoneCount {
		zone := layout(l.zone(z))
		for range 4 {
			from, d := zone[rng.IntN(roomsPerZone)], direction(rng.IntN(int(directions)))
			if to := zone.roomAt(from.at.step(d)); to != nil {
				connect(from, d, to, "")
			}
		}
	}
	return l
}
