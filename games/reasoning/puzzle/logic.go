package puzzle

// A regions is a set of the 256 regions of a Venn diagram of eight terms. It is a struct and not an array so
// that it stays in registers.
type regions struct{ a, b, c, d uint64 }

const maxTerms = 8

const full = ^uint64(0)

var everywhere = regions{full, full, full, full}

// inside holds the regions in each term's circle.
var inside = func() (terms [maxTerms]regions) {
	for i, w := range [...]uint64{
		0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
		0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
	} {
		terms[i] = regions{w, w, w, w}
	}
	terms[6], terms[7] = regions{0, full, 0, full}, regions{0, 0, full, full}
	return terms
}()

func (r regions) and(s regions) regions { return regions{r.a & s.a, r.b & s.b, r.c & s.c, r.d & s.d} }

func (r regions) without(s regions) regions {
	return regions{r.a &^ s.a, r.b &^ s.b, r.c &^ s.c, r.d &^ s.d}
}

func (r regions) empty() bool { return r.a|r.b|r.c|r.d == 0 }

type form int

const (
	allAre form = iota
	noneAre
	someAre
	someAreNot
	// The compound forms follow. They appear only as premises.
	bothAre
	bothAreNot
	allAreEither
	othersAre
)

// A statement relates two or three different terms.
type statement struct {
	form    form
	x, y, z int
}

// existential statements say that something lies in their subject; the others say that nothing does.
func (s statement) existential() bool { return s.form == someAre || s.form == someAreNot }

func (s statement) subject() regions {
	x, y, z := inside[s.x], inside[s.y], inside[s.z]
	switch s.form {
	case allAre, someAreNot:
		return x.without(y)
	case noneAre, someAre:
		return x.and(y)
	case bothAre:
		return x.and(y).without(z)
	case bothAreNot:
		return x.and(y).and(z)
	case allAreEither:
		return x.without(y).without(z)
	}
	return everywhere.without(x).without(y)
}

func (s statement) words(nouns []string) string {
	x, y, z := nouns[s.x], nouns[s.y], nouns[s.z]
	switch s.form {
	case allAre:
		return "All " + x + " are " + y + "."
	case noneAre:
		return "No " + x + " are " + y + "."
	case someAre:
		return "Some " + x + " are " + y + "."
	case someAreNot:
		return "Some " + x + " are not " + y + "."
	case bothAre:
		return "All " + x + " that are " + y + " are " + z + "."
	case bothAreNot:
		return "No " + x + " that are " + y + " are " + z + "."
	case allAreEither:
		return "All " + x + " are " + y + " or " + z + " (or both)."
	}
	return "All things that are not " + x + " are " + y + "."
}

// A diagram is what some premises say, given that every term has a member.
type diagram struct {
	// open holds the regions that no premise empties.
	open regions
	// Something lies in the open part of each of inhabited.
	inhabited []regions
}

// draw leaves out the premise at index skip, if there is one.
func draw(terms int, premises []statement, skip int) diagram {
	d := diagram{open: everywhere, inhabited: append(make([]regions, 0, terms+2), inside[:terms]...)}
	for i, p := range premises {
		if i != skip {
			d.add(p)
		}
	}
	return d
}

func (d *diagram) add(premise statement) {
	if premise.existential() {
		d.inhabited = append(d.inhabited, premise.subject())
	} else {
		d.open = d.open.without(premise.subject())
	}
}

// survives says whether the premises can all hold with nothing in emptied.
func (d *diagram) survives(emptied regions) bool {
	open := d.open.without(emptied)
	for _, r := range d.inhabited {
		if r.and(open).empty() {
			return false
		}
	}
	return true
}

// decides says whether the premises leave no doubt that something lies in r, or that nothing does.
func (d *diagram) decides(r regions) bool { return d.open.and(r).empty() || !d.survives(r) }

func (d *diagram) entails(s statement) bool {
	if s.existential() {
		return !d.survives(s.subject())
	}
	return d.open.and(s.subject()).empty()
}
