package problems

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"strconv"
)

// hard problems need a technique, adapted, and the plain way is too slow for the large tests.
var hard = []*Family{
	{
		Key: "big_inversions", Title: "Big inversions",
		statement: says(`x["nums"] has 1 to 20000 integers from -20000 to 20000. Return the number of pairs of positions
			i < j with nums[i] > {times:2..5} * nums[j] + {plus:1..9}.`),
		generate: crowdedNumbers,
		solve: func(x Input, p Params) any {
			low, times, plus := slices.Min(x.Nums), p["times"], p["plus"]
			seen := prefixTree{make([]int, slices.Max(x.Nums)-low+1), func(a, b int) int { return a + b }}
			pairs := 0
			for j, v := range x.Nums {
				pairs += j - seen.below(times*v+plus-low+1)
				seen.put(v-low, 1)
			}
			return pairs
		},
	},
	{
		Key: "steep_subsequence", Title: "Steep subsequence",
		statement: says(`x["nums"] has 1 to 20000 integers from -20000 to 20000. Return the length of the longest
			subsequence (not necessarily consecutive) in which each number is {falling:greater|less} than the one before
			it by at least {d:3..12}.`),
		generate: crowdedNumbers,
		solve: func(x Input, p Params) any {
			bound := len(x.Nums) + 5
			ending := prefixTree{make([]int, 2*bound+1), func(a, b int) int { return max(a, b) }}
			for _, v := range x.Nums {
				at := bound + v*(1-2*p["falling"])
				ending.put(at, 1+ending.below(at-p["d"]+1))
			}
			return ending.below(math.MaxInt)
		},
	},
	{
		Key: "paid_jobs", Title: "Jobs with rest",
		statement: says(`x["intervals"] lists 1 to 15000 jobs as [start, end, pay], with 0 <= start < end <= 50000 and pay
			from 1 to 1000, in any order. You work one job at a time, and your next may start no earlier than
			end + {rest:2..12}. Each job taken costs you {fee:10..200}. Return the highest total of pay less costs;
			taking no job gives 0.`),
		large: 15_000, generate: intervals(true),
		solve: func(x Input, p Params) any {
			jobs := slices.SortedFunc(slices.Values(x.Intervals), func(a, b []int) int { return a[0] - b[0] })
			from := make([]int, len(jobs)+1)
			for i, job := range slices.Backward(jobs) {
				free := job[1] + p["rest"]
				next := sort.Search(len(jobs), func(j int) bool { return jobs[j][0] >= free })
				from[i] = max(from[i+1], job[2]-p["fee"]+from[next])
			}
			return from[0]
		},
	},
	{
		Key: "coupon_routes", Title: "Routes with coupons",
		statement: says(`x["n"] towns (2 to 2500) are numbered from 0. x["edges"] lists at most 5000 two-way roads as
			[a, b, toll], with tolls from 1 to 100. All towns are connected, and two may share several roads. On each
			trip you may use up to {coupons:1..2} coupons, at most one each time you take a road; a coupon divides that
			toll by {divisor:2..9}, rounding down. Return the sum, over all towns, of the cost of the cheapest trip from
			town {last:0|n - 1} to that town.`),
		large: 2500, generate: network(100),
		solve: func(x Input, p Params) any {
			arcs, coupons, divisor := adjacency(x), p["coupons"], p["divisor"]
			settled, cheapest := make([][3]bool, x.N), map[int]int{}
			// Tolls are small, so a ring of buckets by cost serves as the priority queue.
			var buckets [101][][2]int
			waiting, sum := 0, 0
			push := func(cost, town, used int) {
				if used <= coupons && !settled[town][used] {
					buckets[cost%len(buckets)] = append(buckets[cost%len(buckets)], [2]int{town, used})
					waiting++
				}
			}
			push(0, p["last"]*(x.N-1), 0)
			for cost := 0; waiting > 0; cost++ {
				for bucket := &buckets[cost%len(buckets)]; len(*bucket) > 0; waiting-- {
					town, used := (*bucket)[0][0], (*bucket)[0][1]
					if *bucket = (*bucket)[1:]; settled[town][used] {
						continue
					}
					if _, reached := cheapest[town]; !reached {
						cheapest[town], sum = cost, sum+cost
					}
					settled[town][used] = true
					for _, road := range arcs[town] {
						push(cost+road.weight, road.to, used)
						push(cost+road.weight/divisor, road.to, used+1)
					}
				}
			}
			return sum
		},
	},
	{
		Key: "priced_edits", Title: "Priced edits",
		statement: says(`x["text"] and x["target"] each have 1 to 300 lowercase letters. Inserting a letter costs
			{insert:2..9}, deleting one costs {delete:2..9}, and replacing one costs {replace:4..9}. Swapping two
			neighbouring letters of the original text costs {swap:1..3}; after that neither may be edited again, and
			nothing may be put between them. Return the least cost of turning text into target.`),
		generate: func(r *rand.Rand, n int) Input {
			word := func() string { return letters(r, 2*root(n)+r.IntN(4), "abc") }
			return Input{Text: word(), Target: word()}
		},
		solve: func(x Input, p Params) any {
			a, b := x.Text, x.Target
			insert, remove, replace, swap := p["insert"], p["delete"], p["replace"], p["swap"]
			rest := make([][]int, len(a)+1) // the cost of turning a[i:] into b[j:]
			for i := len(a); i >= 0; i-- {
				rest[i] = make([]int, len(b)+1)
				for j := len(b); j >= 0; j-- {
					cost := (len(a)-i)*remove + (len(b)-j)*insert
					if i < len(a) && j < len(b) {
						cost = min(rest[i+1][j]+remove, rest[i][j+1]+insert, rest[i+1][j+1]+replace)
						if a[i] == b[j] {
							cost = min(cost, rest[i+1][j+1])
						}
						if i+1 < len(a) && j+1 < len(b) && a[i] == b[j+1] && a[i+1] == b[j] {
							cost = min(cost, rest[i+2][j+2]+swap)
						}
					}
					rest[i][j] = cost
				}
			}
			return rest[0][0]
		},
	},
	{
		Key: "vital_links", Title: "Vital links",
		statement: says(`x["n"] computers (2 to 10000) are numbered from 0. x["edges"] lists at most 13000 two-way links as
			[a, b, price], with prices from 1 to 100. All computers are connected, and two may share several links. A
			link is vital if cutting it alone splits the network into two parts of at least {k:2..5} computers each.
			Its risk is its price times the size of the {larger:smaller|larger} part, plus {plus:1..99}. Return the total
			risk of the vital links.`),
		large: 10_000, generate: network(30),
		solve: func(x Input, p Params) any {
			arcs, entered := adjacency(x), make([]int, x.N)
			clock, total := 0, 0
			var visit func(v, via int) int
			visit = func(v, via int) (low int) {
				clock++
				entered[v], low = clock, clock
				for _, link := range arcs[v] {
					if entered[link.to] == 0 {
						reach := visit(link.to, link.edge)
						side := clock - entered[link.to] + 1
						parts := [2]int{min(side, x.N-side), max(side, x.N-side)}
						if low = min(low, reach); reach > entered[v] && parts[0] >= p["k"] {
							total += link.weight*parts[p["larger"]] + p["plus"]
						}
					} else if link.edge != via {
						low = min(low, entered[link.to])
					}
				}
				return low
			}
			visit(0, -1)
			return total
		},
	},
	{
		Key: "tree_distances", Title: "Distances in a tree",
		statement: says(`x["n"] nodes (2 to 8000) are numbered from 0. x["edges"] lists the n - 1 edges of a tree as
			[a, b, length], with lengths from 1 to 100. Return the number of unordered pairs of different nodes whose
			distance along the tree is congruent to {r:0..3} modulo {m:4..9}.`),
		large: 8000, generate: network(0),
		solve: func(x Input, p Params) any {
			arcs, m, r, pairs := adjacency(x), p["m"], p["r"], 0
			var visit func(v, parent int) [9]int
			visit = func(v, parent int) (depths [9]int) {
				depths[0] = 1
				for _, edge := range arcs[v] {
					if edge.to == parent {
						continue
					}
					below := visit(edge.to, v)
					for d := range m {
						pairs += below[d] * depths[mod(r-d-edge.weight, m)]
					}
					for d := range m {
						depths[(d+edge.weight)%m] += below[d]
					}
				}
				return depths
			}
			visit(0, -1)
			return pairs
		},
	},
	{
		Key: "far_term", Title: "A far term",
		statement: says(`A sequence has f(0) = {first:0..99}, f(1) = {second:0..99}, and for i >= 2,
			f(i) = {a:2..99} * f(i - 1) + {b:2..99} * f(i - 2) + {c:1..99} * i. x["n"] is from 1 to 1000000000000000.
			Return f(n) modulo {m:1000000..9999999}.`),
		generate: oneNumber(1e15),
		solve: func(x Input, p Params) any {
			m := p["m"]
			apply := func(matrix [4][4]int, v [4]int) (out [4]int) {
				for i := range 4 {
					out[i] = (matrix[0][i]*v[0] + matrix[1][i]*v[1] + matrix[2][i]*v[2] + matrix[3][i]*v[3]) % m
				}
				return out
			}
			// The state is f(i), f(i+1), i+2 and 1. The step is written by columns.
			state := [4]int{p["first"], p["second"], 2, 1}
			step := [4][4]int{{0, p["b"], 0, 0}, {1, p["a"], 0, 0}, {0, p["c"], 1, 0}, {0, 0, 1, 1}}
			for n := x.N; n > 0; n /= 2 {
				if n%2 == 1 {
					state = apply(step, state)
				}
				step = [4][4]int{apply(step, step[0]), apply(step, step[1]), apply(step, step[2]), apply(step, step[3])}
			}
			return state[0]
		},
	},
	{
		Key: "lucky_numbers", Title: "Lucky numbers",
		statement: says(`A positive integer is lucky if, written in base {base:5..12} without leading zeros, it has no digit
			{banned:1..4} and its digits add up to a multiple of {m:3..13}. x["n"] is from 1 to 1000000000000000. Return
			the number of lucky integers from 1 to n inclusive.`),
		generate: oneNumber(1e15),
		solve: func(x Input, p Params) any {
			base, banned, m := p["base"], p["banned"], p["m"]
			// Count the numbers below n+1 by the remainder of their digit sum. Zero is among them.
			below, sum, tight := make([]int, m), 0, true
			for _, c := range strconv.FormatInt(int64(x.N+1), base) {
				limit := int(c - '0')
				if c >= 'a' {
					limit = int(c-'a') + 10
				}
				next := make([]int, m)
				for digit := range base {
					if digit == banned {
						continue
					}
					for r, count := range below {
						next[(r+digit)%m] += count
					}
					if tight && digit < limit {
						next[(sum+digit)%m]++
					}
				}
				below, sum, tight = next, sum+limit, tight && limit != banned
			}
			return below[0] - 1
		},
	},
	{
		Key: "every_stretch", Title: "Extremes of every stretch",
		statement: says(`x["nums"] has 1 to 20000 integers from -20000 to 20000. Each non-empty stretch of consecutive
			numbers is worth {high:2..9} times its largest number minus {low:2..9} times its smallest. Return the total
			worth of all the stretches, counted by position.`),
		generate: crowdedNumbers,
		solve: func(x Input, p Params) any {
			maxima := func(sign int) (total int) {
				ending, stack := make([]int, len(x.Nums)+1), []int{0} // positions count from 1
				for i, v := range x.Nums {
					for len(stack) > 1 && sign*x.Nums[stack[len(stack)-1]-1] <= sign*v {
						stack = stack[:len(stack)-1]
					}
					before := stack[len(stack)-1]
					ending[i+1] = ending[before] + sign*v*(i+1-before)
					total, stack = total+ending[i+1], append(stack, i+1)
				}
				return total
			}
			return p["high"]*maxima(1) + p["low"]*maxima(-1)
		},
	},
}
