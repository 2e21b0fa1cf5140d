package problems

// A forest is a set of disjoint groups. An entry is a member's parent, or at a root the group's size negated.
type forest []int

func newForest(n int) forest {
	f := make(forest, n)
	for i := range f {
		f[i] = -1
	}
	return f
}

func (f forest) find(v int) int {
	if f[v] < 0 {
		return v
	}
	f[v] = f.find(f[v])
	return f[v]
}

func (f forest) join(a, b int) {
	if a, b = f.find(a), f.find(b); a != b {
		f[a], f[b] = f[a]+f[b], a
	}
}

// A prefixTree folds the values at the positions below any given one (a Fenwick tree).
type prefixTree struct {
	nodes []int
	fold  func(a, b int) int
}

func (t prefixTree) put(position, value int) {
	for i := position + 1; i <= len(t.nodes); i += i & -i {
		t.nodes[i-1] = t.fold(t.nodes[i-1], value)
	}
}

func (t prefixTree) below(position int) int {
	total := 0
	for i := min(position, len(t.nodes)); i > 0; i -= i & -i {
		total = t.fold(total, t.nodes[i-1])
	}
	return total
}

// An arc is one direction of an edge.
type arc struct{ to, weight, edge int }

func adjacency(x Input) [][]arc {
	arcs := make([][]arc, x.N)
	for i, e := range x.Edges {
		arcs[e[0]] = append(arcs[e[0]], arc{e[1], e[2], i})
		arcs[e[1]] = append(arcs[e[1]], arc{e[0], e[2], i})
	}
	return arcs
}
