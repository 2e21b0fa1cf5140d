package problems

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
)

// medium problems need one standard technique.
var medium = []*Family{
	{
		Key: "long_stretch", Title: "Best long stretch",
		statement: says(`x["nums"] has 1 to 20000 integers from -100 to 100. The worth of a stretch of consecutive numbers is
			their sum, less a fee of {fee:1..15} for each number. Return the highest worth of a stretch of at least
			{k:3..9} numbers, which may be negative, or 0 if the list is too short to have one.`),
		generate: numbersIn(-100, 100),
		solve: func(x Input, p Params) any {
			k := p["k"]
			if len(x.Nums) < k {
				return 0
			}
			prefix, lowest, best := []int{0}, 0, math.MinInt
			for i, v := range x.Nums {
				prefix = append(prefix, prefix[i]+v-p["fee"])
				if i+1 >= k {
					lowest = min(lowest, prefix[i+1-k])
					best = max(best, prefix[i+1]-lowest)
				}
			}
			return best
		},
	},
	{
		Key: "spaced_picks", Title: "Spaced picks",
		statement: says(`x["nums"] has 1 to 20000 integers from -100 to 1000. Pick any of them, or none, so that the
			positions of any two picks differ by at least {gap:2..7}. Each pick costs {fee:5..95}. Return the highest
			possible sum of the picks less their costs.`),
		generate: numbersIn(-100, 1000),
		solve: func(x Input, p Params) any {
			from := make([]int, len(x.Nums)+p["gap"])
			for i, v := range slices.Backward(x.Nums) {
				from[i] = max(from[i+1], v-p["fee"]+from[i+p["gap"]])
			}
			return from[0]
		},
	},
	{
		Key: "meeting_rooms", Title: "Meeting rooms",
		statement: says(`x["intervals"] lists 1 to 10000 meetings as [start, end], with 0 <= start < end <= 50000, in any
			order. A room holds one meeting at a time and then needs cleaning: its next meeting may start no earlier
			than end + {gap:3..15}. The meetings that last {long:4..9} or more (end - start) need {extra:2..3} rooms
			each, and the others one. Return the fewest rooms that hold all meetings.`),
		large: 10_000, generate: intervals(false),
		solve: func(x Input, p Params) any {
			change := make([]int, 3*len(x.Intervals)+40)
			for _, meeting := range x.Intervals {
				rooms := 1
				if meeting[1]-meeting[0] >= p["long"] {
					rooms = p["extra"]
				}
				change[meeting[0]] += rooms
				change[meeting[1]+p["gap"]] -= rooms
			}
			busy, most := 0, 0
			for _, c := range change {
				busy += c
				most = max(most, busy)
			}
			return most
		},
	},
	{
		Key: "odd_coins", Title: "Odd coins",
		statement: says(`A country has coins worth {a:6..8}, {b:9..11} and {c:13..39}, as many as needed. x["nums"] has 1 to
			10000 amounts from 0 to 20000. Return a list with the fewest coins that make each amount exactly, or -1
			for an amount that cannot be made.`),
		large:    10_000,
		generate: func(r *rand.Rand, n int) Input { return Input{Nums: numbers(r, n, 0, min(20_000, 2*n+30))} },
		solve: func(x Input, p Params) any {
			coins := []int{p["a"], p["b"], p["c"]}
			fewest := slices.Repeat([]int{-1}, slices.Max(x.Nums)+1)
			fewest[0] = 0
			for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
				for _, coin := range coins {
					if next := queue[0] + coin; next < len(fewest) && fewest[next] < 0 {
						fewest[next] = fewest[queue[0]] + 1
						queue = append(queue, next)
					}
				}
			}
			answers := make([]int, len(x.Nums))
			for i, amount := range x.Nums {
				answers[i] = fewest[amount]
			}
			return answers
		},
	},
	{
		Key: "leaping_paths", Title: "Leaping paths",
		statement: says(`x["grid"] is a list of 1 to 150 rows, strings of one length from 1 to 150, in which "." is open and
			"#" is a wall. The top left and bottom right cells are open. A move goes one cell right, one cell down, or
			leaps {down:1..3} down and {right:1..3} right at once, over anything. Each move must land on an open cell.
			Return the number of sequences of moves from the top left to the bottom right, modulo {m:1000..999999}.`),
		generate: grid(".........#"),
		solve: func(x Input, p Params) any {
			height, width := len(x.Grid), len(x.Grid[0])
			ways := make([][]int, height+3)
			for i := range ways {
				ways[i] = make([]int, width+3)
			}
			for i := height - 1; i >= 0; i-- {
				for j := width - 1; j >= 0; j-- {
					if i == height-1 && j == width-1 {
						ways[i][j] = 1
					} else if x.Grid[i][j] == '.' {
						ways[i][j] = (ways[i+1][j] + ways[i][j+1] + ways[i+p["down"]][j+p["right"]]) % p["m"]
					}
				}
			}
			return ways[0][0]
		},
	},
	{
		Key: "few_letters", Title: "Substrings with few letters",
		statement: says(`x["text"] has 1 to 20000 lowercase letters. Return the number of non-empty substrings, counted by
			position, that have {exactly:at most|exactly} {k:2..5} different letters. The letter {free:a|b|c|d|e} is not
			counted among them, though a substring may contain it.`),
		generate: func(r *rand.Rand, n int) Input { return Input{Text: runs(r, n, "abcdefgh", 1+n/10)} },
		solve: func(x Input, p Params) any {
			var after [8]int // the position after each letter's last
			count := 0
			for i, c := range x.Text {
				if int(c-'a') != p["free"] {
					after[c-'a'] = i + 1
				}
				sorted := after
				slices.Sort(sorted[:])
				latestStart := i + 1
				if p["exactly"] == 1 {
					latestStart = sorted[8-p["k"]]
				}
				count += latestStart - sorted[7-p["k"]]
			}
			return count
		},
	},
	{
		Key: "narrow_stretches", Title: "Narrow stretches",
		statement: says(`x["nums"] has 1 to 20000 integers from -10000 to 10000. Return the number of pairs of positions
			i <= j with j - i >= {k:0..3} such that the largest and the smallest of nums[i] to nums[j] inclusive differ
			by at most {d:6..20}.`),
		generate: wanderingNumbers,
		solve: func(x Input, p Params) any {
			last := map[int]int{} // where each value in the window was last
			start, count, d, k := 0, 0, p["d"], p["k"]
			for j, v := range x.Nums {
				if j == 0 || v != x.Nums[j-1] {
					for value, at := range last {
						if max(value-v, v-value) > d {
							start = max(start, at+1)
							delete(last, value)
						}
					}
				}
				last[v] = j
				count += max(0, j-k-start+1)
			}
			return count
		},
	},
	{
		Key: "islands", Title: "Islands",
		statement: says(`x["grid"] is a list of 1 to 150 rows, strings of one length from 1 to 150, in which "#" is land and
			"." is water. Land cells that share {corners:a side (a corner is not enough)|a side or a corner} belong to one island. Return a list
			of the islands' sizes in cells, leaving out sizes below {k:2..5}, {falling:smallest|largest} first.`),
		generate: grid("....###"),
		solve: func(x Input, p Params) any {
			width := len(x.Grid[0])
			groups := newForest(len(x.Grid) * width)
			earlier := [][2]int{{0, -1}, {-1, 0}, {-1, -1}, {-1, 1}}[:2+2*p["corners"]]
			for i, row := range x.Grid {
				for j, cell := range row {
					for _, d := range earlier {
						if a, b := i+d[0], j+d[1]; cell == '#' && a >= 0 && b >= 0 && b < width && x.Grid[a][b] == '#' {
							groups.join(i*width+j, a*width+b)
						}
					}
				}
			}
			sizes := []int{}
			for cell, entry := range groups {
				if x.Grid[cell/width][cell%width] == '#' && -entry >= p["k"] {
					sizes = append(sizes, -entry)
				}
			}
			if slices.Sort(sizes); p["falling"] == 1 {
				slices.Reverse(sizes)
			}
			return sizes
		},
	},
	{
		Key: "split_load", Title: "Split the load",
		statement: says(`x["nums"] has the weights of 1 to 10000 boxes, each from 1 to 1000. Split them, in order, into at
			most x["k"] loads of consecutive boxes (1 <= k <= their count). A load weighs the sum of its boxes, plus
			{pad:2..60} of padding between each two neighbouring boxes, plus {pallet:1..99} for its pallet. Return the
			least possible weight of the heaviest load.`),
		large: 10_000,
		generate: func(r *rand.Rand, n int) Input {
			return Input{Nums: numbers(r, n, 1, 1000), K: between(r, 1, n/3+1)}
		},
		solve: func(x Input, p Params) any {
			pad, least := p["pad"], slices.Max(x.Nums)
			return p["pallet"] + least + sort.Search(len(x.Nums)*(1000+pad), func(more int) bool {
				loads, weight := 1, -pad
				for _, box := range x.Nums {
					if weight += pad + box; weight > least+more {
						loads, weight = loads+1, box
					}
				}
				return loads <= x.K
			})
		},
	},
	{
		Key: "odd_arithmetic", Title: "Odd arithmetic",
		statement: says(`x["text"] is an expression of 1 to 5000 integers from 0 to 99, the binary operators +, - and *, and
			parentheses at most 20 deep, with no spaces. Here {tight:the operator +|the operator -} binds tighter than
			the other two, which rank equally. Operators of equal rank apply from left to right. Return the value modulo
			{m:1000..999999}, as a number that is not negative.`),
		large: 5000, generate: expression,
		solve: func(x Input, p Params) any {
			c := calculator{text: x.Text + ")", tight: "+-"[p["tight"]], modulus: p["m"]}
			return c.level(0)
		},
	},
}

// A calculator evaluates text, which ends in a closing parenthesis, by recursive descent.
type calculator struct {
	text    string
	tight   byte
	modulus int
}

// level reads loose operators at 0, the tight one at 1, and an operand at 2.
func (c *calculator) level(rank int) int {
	if rank == 2 {
		return c.operand()
	}
	value := c.level(rank + 1)
	for c.text[0] != ')' && (rank == 0 || c.text[0] == c.tight) {
		operator := c.take()
		switch right := c.level(rank + 1); operator {
		case '+':
			value += right
		case '-':
			value -= right
		default:
			value *= right
		}
		value = mod(value, c.modulus)
	}
	return value
}

func (c *calculator) operand() int {
	if c.text[0] == '(' {
		c.take()
		defer c.take()
		return c.level(0)
	}
	value := 0
	for c.text[0] >= '0' {
		value = value*10 + int(c.take()-'0')
	}
	return value
}

func (c *calculator) take() byte {
	next := c.text[0]
	c.text = c.text[1:]
	return next
}
