package problems

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// easy problems need care in reading, and at most one idea.
var easy = []*Family{
	{
		Key: "multiples_sum", Title: "Sum of multiples",
		statement: says(`x["n"] is an integer from 1 to 100000000. Return the sum of the integers from 1 to n inclusive
			that are divisible by {exactly:at least one|exactly one} of {a:2..9} and {b:10..29}.`),
		generate: oneNumber(100_000_000),
		solve: func(x Input, p Params) any {
			period, sum := p["a"]*p["b"], 0
			for first := 1; first <= min(period, x.N); first++ {
				byA, byB := first%p["a"] == 0, first%p["b"] == 0
				if byA != byB || byA && p["exactly"] == 0 {
					terms := (x.N-first)/period + 1
					sum += terms*first + period*(terms*(terms-1)/2)
				}
			}
			return sum
		},
	},
	{
		Key: "run_length", Title: "Shorten the runs",
		statement: says(`x["text"] has 1 to 20000 lowercase letters. A run is a stretch of one letter that cannot be
			extended. Return the text with each run of {k:2..5} or more letters replaced by
			{order:its length in decimal and then its letter|its letter and then its length in decimal}.
			Shorter runs stay as they are.`),
		generate: func(r *rand.Rand, n int) Input { return Input{Text: runs(r, n, "abcdxyz", 6)} },
		solve: func(x Input, p Params) any {
			var out strings.Builder
			for text := x.Text; text != ""; {
				n := len(text) - len(strings.TrimLeft(text, text[:1]))
				switch {
				case n < p["k"]:
					out.WriteString(text[:n])
				case p["order"] == 0:
					out.WriteString(strconv.Itoa(n) + text[:1])
				default:
					out.WriteString(text[:1] + strconv.Itoa(n))
				}
				text = text[n:]
			}
			return out.String()
		},
	},
	{
		Key: "sliding_cipher", Title: "Sliding cipher",
		statement: says(`x["text"] has 1 to 20000 ASCII characters. Number its letters from 0, skipping all other
			characters. Move letter number i {back:forward|backward} through the alphabet by {a:1..25} + {b:1..12} * i
			places, wrapping around and keeping its case. Other characters stay. Return the new text.`),
		generate: func(r *rand.Rand, n int) Input { return Input{Text: letters(r, n, "abcmnxyzABMYZ  ,.7_")} },
		solve: func(x Input, p Params) any {
			out, shift := []byte(x.Text), p["a"]
			for i, c := range out {
				if place := int(c|32) - 'a'; place >= 0 && place < 26 {
					out[i] = c - byte(place) + byte(mod(place+shift*(1-2*p["back"]), 26))
					shift += p["b"]
				}
			}
			return string(out)
		},
	},
	{
		Key: "ring_window", Title: "Window on a ring",
		statement: says(`x["nums"] has 1 to 20000 integers from -1000 to 1000, in a ring: the first follows the last.
			x["k"] is from 1 to their count. Each multiple of {m:3..9} counts {times:2..9} times its value. Return the
			{low:largest|smallest} total of k numbers that are consecutive in the ring.`),
		generate: func(r *rand.Rand, n int) Input {
			return Input{Nums: numbers(r, n, -1000, 1000), K: between(r, (n+1)/2, max(1, n-1))}
		},
		solve: func(x Input, p Params) any {
			prefix := []int{0}
			for i, v := range slices.Concat(x.Nums, x.Nums) {
				if v%p["m"] == 0 {
					v *= p["times"]
				}
				prefix = append(prefix, prefix[i]+v)
			}
			totals := make([]int, len(x.Nums))
			for i := range totals {
				totals[i] = prefix[i+x.K] - prefix[i]
			}
			if p["low"] == 1 {
				return slices.Min(totals)
			}
			return slices.Max(totals)
		},
	},
	{
		Key: "remainder_pairs", Title: "Pairs with a remainder",
		statement: says(`x["nums"] has 1 to 20000 integers from -1000 to 1000. Return the number of pairs of positions
			i < j for which nums[i] {minus:+|-} nums[j] is congruent to {r:1..6} modulo {m:7..40}.`),
		generate: numbersIn(-1000, 1000),
		solve: func(x Input, p Params) any {
			later, pairs := make([]int, p["m"]), 0
			for _, v := range slices.Backward(x.Nums) {
				pairs += later[mod(p["r"]-v, len(later))]
				later[mod(v*(1-2*p["minus"]), len(later))]++
			}
			return pairs
		},
	},
	{
		Key: "digit_sort", Title: "Sort by digit sum",
		statement: says(`x["nums"] has 1 to 5000 integers from 0 to 99999. Return them as a list sorted by the sum of their
			digits in base {base:3..16}, {falling:smallest|largest} sum first. Among equal sums the
			{ties:smaller|larger} number comes first.`),
		large: 5000, generate: numbersIn(0, 99_999),
		solve: func(x Input, p Params) any {
			base, keyed := p["base"], make([][2]int, len(x.Nums))
			for i, v := range x.Nums {
				for keyed[i][1] = v; v > 0; v /= base {
					keyed[i][0] += v % base
				}
			}
			bySum, byValue := 1-2*p["falling"], 1-2*p["ties"]
			slices.SortFunc(keyed, func(a, b [2]int) int { return cmp.Or((a[0]-b[0])*bySum, (a[1]-b[1])*byValue) })
			sorted := make([]int, len(keyed))
			for i, k := range keyed {
				sorted[i] = k[1]
			}
			return sorted
		},
	},
	{
		Key: "collapse", Title: "Collapsing letters",
		statement: says(`x["text"] has 1 to 20000 lowercase letters. As long as it has {k:2..4} equal letters side by side,
			other than the letter {safe:a|b|c|d}, delete the leftmost such group, of exactly that many, and close the
			gap. Return the text that is left.`),
		generate: func(r *rand.Rand, n int) Input { return Input{Text: runs(r, n, "abcd", 4)} },
		solve: func(x Input, p Params) any {
			var kept []byte
			for _, c := range []byte(x.Text) {
				kept = append(kept, c)
				from := len(kept) - p["k"]
				if from >= 0 && int(c-'a') != p["safe"] && slices.Min(kept[from:]) == slices.Max(kept[from:]) {
					kept = kept[:from]
				}
			}
			return string(kept)
		},
	},
	{
		Key: "common_words", Title: "Commonest words",
		statement: says(`x["text"] has 1 to 20000 words of ASCII letters, with one space between them. Ignore case, and
			ignore words shorter than {length:2..3} letters. Return a list of the {top:3..9} commonest words in
			lowercase, commonest first, or of all if there are fewer. Equally common words are in
			{ties:alphabetical|reverse alphabetical} order.`),
		generate: func(r *rand.Rand, n int) Input {
			words := make([]string, n)
			for i := range words {
				words[i] = letters(r, between(r, 1, 4), "aaAnnNt")
			}
			return Input{Text: strings.Join(words, " ")}
		},
		solve: func(x Input, p Params) any {
			counts := map[string]int{}
			for word := range strings.FieldsSeq(strings.ToLower(x.Text)) {
				if len(word) >= p["length"] {
					counts[word]++
				}
			}
			words := slices.AppendSeq([]string{}, maps.Keys(counts))
			slices.SortFunc(words, func(a, b string) int {
				return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)*(1-2*p["ties"]))
			})
			return words[:min(len(words), p["top"])]
		},
	},
	{
		Key: "robot_walk", Title: "Robot on a torus",
		statement: says(`A robot stands on a board that is {w:5..60} cells from west to east and {h:5..60} from north to
			south, and wraps around at every edge. It faces {east:north|east}. x["text"] has 1 to 20000 commands: L and
			R turn it a quarter left and right, F makes it jump {jump:2..4} cells ahead, and B moves it one cell
			backward without turning. Return the number of different cells that it stands on, the first included.`),
		generate: func(r *rand.Rand, n int) Input { return Input{Text: letters(r, n, "FFFBLR")} },
		solve: func(x Input, p Params) any {
			var at [2]int
			dx, dy := p["east"], 1-p["east"]
			seen := map[[2]int]bool{at: true}
			for _, c := range x.Text {
				step := 0
				switch c {
				case 'L':
					dx, dy = -dy, dx
				case 'R':
					dx, dy = dy, -dx
				case 'F':
					step = p["jump"]
				case 'B':
					step = -1
				}
				at = [2]int{mod(at[0]+dx*step, p["w"]), mod(at[1]+dy*step, p["h"])}
				seen[at] = true
			}
			return len(seen)
		},
	},
	{
		Key: "steady_stretches", Title: "Steady stretches",
		statement: says(`x["nums"] has 1 to 20000 integers from -10000 to 10000. A stretch of consecutive numbers is steady
			if each number minus the one before it in the stretch is from {low:-6..-2} to {high:2..6} inclusive.
			Return the number of pairs (first position, last position) that give a steady stretch of at least
			{k:2..4} numbers.`),
		generate: wanderingNumbers,
		solve: func(x Input, p Params) any {
			start, count := 0, 0
			for i := 1; i < len(x.Nums); i++ {
				if step := x.Nums[i] - x.Nums[i-1]; step < p["low"] || step > p["high"] {
					start = i
				}
				count += max(0, i-start+2-p["k"])
			}
			return count
		},
	},
}
