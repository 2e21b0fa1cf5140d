package adventure

import (
	"fmt"
	"strconv"
	"strings"
)

// describe is a room in words, as somebody standing in it sees it.
func (r *room) describe() string {
	v := r.view(false)
	var b strings.Builder
	b.WriteString(r.detail)
	v.write(&b)
	return b.String()
}

func describeItems(items []item) string {
	list := make([]string, len(items))
	for i, it := range items {
		switch list[i] = it.Name; it.Kind {
		case kindTreasure:
			list[i] += " (worth " + strconv.Itoa(it.Value) + ")"
		case kindRelic, kindArmour:
			list[i] += " (" + it.Kind + ")"
		}
	}
	return strings.Join(list, ", ")
}

// write adds a room's exits and contents, each sentence after a space.
func (v *roomView) write(b *strings.Builder) {
	put := func(parts ...string) {
		for _, part := range parts {
			b.WriteString(part)
		}
	}
	separator := " Exits: "
	for _, e := range v.Exits {
		put(separator, e.Direction)
		if separator = ", "; e.To != "" {
			put(" to ", e.To)
		} else {
			put(" unexplored")
		}
		if e.Lock != "" {
			put(" (needs the ", e.Lock, ")")
		}
	}
	put(".")
	if m := v.Monster; m != nil {
		fmt.Fprintf(b, " Monster: %s (health %d of %d, damage %d, weak to the %s, about to %s).",
			m.Name, m.Health, m.MaxHealth, m.Damage, m.Weakness, m.Intent)
	}
	if len(v.Items) > 0 {
		put(" Items: ", describeItems(v.Items), ".")
	}
	if v.Chests != nil {
		put(" Only one of these can be opened: ", strings.Join(v.Chests, ", "), ".")
	}
	if v.PrizeChest != "" {
		put(" The ", v.PrizeChest, " is the safe one.")
	}
	if v.Inscription != "" {
		put(` On the wall: "`, v.Inscription, `"`)
	}
}

// text repeats the whole map, so that a model needs no memory of earlier turns.
func (s *state) text(f *fields) string {
	var b strings.Builder
	b.Grow(1024 + 128*len(f.Rooms))
	fmt.Fprintf(&b, "%s\n\nYou are in the %s (%d, %d). %s\n", f.Output, f.CurrentRoom, s.here.at.x, s.here.at.y, f.Description)
	if m := s.here.monster; m != nil && s.Result() == nil {
		armoured := hasKind(s.inventory, kindArmour)
		fmt.Fprintf(&b, "If it lives, its next move costs you %d health, or %d if you defend. You can flee %s.\n",
			harm(m.intent(), m.damage, false, armoured), harm(m.intent(), m.damage, true, armoured), s.back)
	}
	fmt.Fprintf(&b, "Health %d of %d. Score %d. Commands used: %d of %d. In hand: %s. You carry: %s.\n",
		f.Health, maxHealth, f.Score, f.MoveCount, maxCommands, f.Weapon, describeItems(f.Items))
	fmt.Fprintf(&b, "\nMap, with %d of %d rooms visited (x grows to the east, y to the south):\n", len(s.visited), roomCount)
	for i := range f.Rooms {
		r := &f.Rooms[i]
		b.WriteString("- " + r.Name + " (" + strconv.Itoa(r.X) + ", " + strconv.Itoa(r.Y) + ").")
		r.write(&b)
		b.WriteByte('\n')
	}
	return b.String()
}
