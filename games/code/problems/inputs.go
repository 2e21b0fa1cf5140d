package problems

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// between includes both ends.
func between(r *rand.Rand, low, high int) int { return low + r.IntN(high-low+1) }

// mod is never negative.
func mod(a, m int) int { return (a%m + m) % m }

// root is the square root, rounded down.
func root(n int) int {
	r := 0
	for (r+1)*(r+1) <= n {
		r++
	}
	return r
}

func numbers(r *rand.Rand, n, low, high int) []int {
	nums := make([]int, n)
	for i := range nums {
		nums[i] = between(r, low, high)
	}
	return nums
}

// numbersIn generates a list with values in a fixed range.
func numbersIn(low, high int) func(*rand.Rand, int) Input {
	return func(r *rand.Rand, n int) Input { return Input{Nums: numbers(r, n, low, high)} }
}

// crowdedNumbers keeps the range near the length, so that lists of any size have ties and near misses.
func crowdedNumbers(r *rand.Rand, n int) Input {
	bound := n/2 + min(n, 5)
	return Input{Nums: numbers(r, n, -bound, bound)}
}

// wanderingNumbers is a random walk. In a long one steps are rare, so that stretches of near values are long.
func wanderingNumbers(r *rand.Rand, n int) Input {
	nums := make([]int, n)
	at := between(r, -20, 20)
	for i := range nums {
		if r.IntN(n) < 150 {
			at += between(r, -7, 7)
		}
		nums[i] = at
	}
	return Input{Nums: nums}
}

// oneNumber generates an n that counting can reach in the small tests, and one near limit in the large.
func oneNumber(limit int) func(*rand.Rand, int) Input {
	return func(r *rand.Rand, size int) Input {
		if size == defaultLarge {
			return Input{N: between(r, limit/2, limit)}
		}
		return Input{N: between(r, size, size*size)}
	}
}

func letters(r *rand.Rand, n int, alphabet string) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

// runs is text in which each letter drawn is repeated up to longest times.
func runs(r *rand.Rand, n int, alphabet string, longest int) string {
	var text strings.Builder
	for text.Len() < n {
		text.WriteString(strings.Repeat(letters(r, 1, alphabet), between(r, 1, longest)))
	}
	return text.String()[:n]
}

// grid has about n cells, drawn from cells, with open corners at the top left and bottom right.
func grid(cells string) func(*rand.Rand, int) Input {
	return func(r *rand.Rand, n int) Input {
		rows, width := make([]string, root(n)+r.IntN(2)), root(n)+r.IntN(3)
		for i := range rows {
			rows[i] = letters(r, width, cells)
		}
		rows[0] = "." + rows[0][1:]
		rows[len(rows)-1] = rows[len(rows)-1][:width-1] + "."
		return Input{Grid: rows}
	}
}

// intervals are [start, end] pairs, or [start, end, pay] if paid.
func intervals(paid bool) func(*rand.Rand, int) Input {
	return func(r *rand.Rand, n int) Input {
		list := make([][]int, n)
		for i := range list {
			start := r.IntN(2*n + 10)
			list[i] = []int{start, start + between(r, 1, 10+n/10)}
			if paid {
				list[i] = append(list[i], between(r, 1, 1000))
			}
		}
		return Input{Intervals: list}
	}
}

// network generates a connected graph: a tree, and extraPercent edges more for each 100 nodes. Edges join
// nodes that are near in a hidden order, which makes paths long and defeats relaxing every edge in rounds.
func network(extraPercent int) func(*rand.Rand, int) Input {
	return func(r *rand.Rand, size int) Input {
		n := max(2, size)
		label := r.Perm(n)
		var edges [][3]int
		link := func(v int) {
			u := between(r, max(0, v-4), v-1)
			if r.IntN(2) == 0 {
				u, v = v, u
			}
			edges = append(edges, [3]int{label[u], label[v], between(r, 1, 100)})
		}
		for v := 1; v < n; v++ {
			link(v)
		}
		for range n * extraPercent / 100 {
			link(between(r, 1, n-1))
		}
		r.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
		return Input{N: n, Edges: edges}
	}
}

// expression has n numbers, with parentheses at most 20 deep.
func expression(r *rand.Rand, n int) Input {
	var text strings.Builder
	depth := 0
	for i := range n {
		if i > 0 {
			text.WriteString(letters(r, 1, "+-*"))
		}
		for ; i < n-1 && depth < 20 && r.IntN(6) == 0; depth++ {
			text.WriteByte('(')
		}
		text.WriteString(strconv.Itoa(r.IntN(100)))
		for ; depth > 0 && r.IntN(4) == 0; depth-- {
			text.WriteByte(')')
		}
	}
	return Input{Text: text.String() + strings.Repeat(")", depth)}
}
