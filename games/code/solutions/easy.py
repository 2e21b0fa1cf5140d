import itertools
import math
from collections import Counter
from typing import Any

Input = dict[str, Any]
Params = dict[str, int]


def multiples_sum(x: Input, p: Params) -> int:
    def total(d: int) -> int:
        terms: int = x["n"] // d
        return d * terms * (terms + 1) // 2

    both = total(math.lcm(p["a"], p["b"]))
    return total(p["a"]) + total(p["b"]) - both * (1 + p["exactly"])


def run_length(x: Input, p: Params) -> str:
    out = []
    for letter, run in itertools.groupby(x["text"]):
        n = len(list(run))
        short = f"{letter}{n}" if p["order"] else f"{n}{letter}"
        out.append(short if n >= p["k"] else letter * n)
    return "".join(out)


def sliding_cipher(x: Input, p: Params) -> str:
    out = list(x["text"])
    places = [at for at, c in enumerate(out) if c.isalpha()]
    for i, at in enumerate(places):
        first = ord("A" if out[at].isupper() else "a")
        shift = (p["a"] + p["b"] * i) * (-1 if p["back"] else 1)
        out[at] = chr(first + (ord(out[at]) - first + shift) % 26)
    return "".join(out)


def ring_window(x: Input, p: Params) -> int:
    nums: list[int] = [v * p["times"] if v % p["m"] == 0 else v for v in x["nums"]]
    n, k = len(nums), x["k"]
    totals = [sum(nums[:k])]
    for i in range(n - 1):
        totals.append(totals[-1] - nums[i] + nums[(i + k) % n])
    return min(totals) if p["low"] else max(totals)


def remainder_pairs(x: Input, p: Params) -> int:
    seen, pairs = [0] * p["m"], 0
    for v in x["nums"]:
        pairs += seen[(p["r"] + (v if p["minus"] else -v)) % p["m"]]
        seen[v % p["m"]] += 1
    return pairs


def digit_sort(x: Input, p: Params) -> list[int]:
    def digits(v: int) -> int:
        return v and v % p["base"] + digits(v // p["base"])

    by_value = sorted(x["nums"], reverse=bool(p["ties"]))
    return sorted(by_value, key=digits, reverse=bool(p["falling"]))


def collapse(x: Input, p: Params) -> str:
    stack: list[tuple[str, int]] = []
    for c in x["text"]:
        n = stack.pop()[1] + 1 if stack and stack[-1][0] == c else 1
        if n < p["k"] or c == "abcd"[p["safe"]]:
            stack.append((c, n))
    return "".join(c * n for c, n in stack)


def common_words(x: Input, p: Params) -> list[str]:
    counts = Counter(w for w in x["text"].lower().split() if len(w) >= p["length"])
    words = sorted(counts, reverse=bool(p["ties"]))
    return sorted(words, key=lambda w: -counts[w])[: p["top"]]


def robot_walk(x: Input, p: Params) -> int:
    east, north, facing = 0, 0, p["east"]
    seen = {(0, 0)}
    for c in x["text"]:
        facing = (facing + {"L": -1, "R": 1}.get(c, 0)) % 4
        step = {"F": p["jump"], "B": -1}.get(c, 0)
        east = (east + step * (0, 1, 0, -1)[facing]) % p["w"]
        north = (north + step * (1, 0, -1, 0)[facing]) % p["h"]
        seen.add((east, north))
    return len(seen)


def steady_stretches(x: Input, p: Params) -> int:
    steady = (p["low"] <= b - a <= p["high"] for a, b in zip(x["nums"], x["nums"][1:]))
    lengths = (len(list(run)) + 1 for ok, run in itertools.groupby(steady) if ok)
    return sum(math.comb(n - p["k"] + 2, 2) for n in lengths if n >= p["k"])
