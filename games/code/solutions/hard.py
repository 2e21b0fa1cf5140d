import bisect
import functools
import heapq
from typing import Any

Input = dict[str, Any]
Params = dict[str, int]


def big_inversions(x: Input, p: Params) -> int:
    def count(nums: list[int]) -> tuple[int, list[int]]:
        if len(nums) < 2:
            return 0, nums
        (a, left), (b, right) = count(nums[: len(nums) // 2]), count(nums[len(nums) // 2 :])
        across = sum(len(left) - bisect.bisect_right(left, p["times"] * v + p["plus"]) for v in right)
        return a + b + across, sorted(left + right)

    return count(x["nums"])[0]


def steep_subsequence(x: Input, p: Params) -> int:
    tails: list[int] = []
    for number in x["nums"]:
        v = -number if p["falling"] else number
        at = bisect.bisect_right(tails, v - p["d"])
        if at == len(tails):
            tails.append(v)
        tails[at] = min(tails[at], v)
    return len(tails)


def paid_jobs(x: Input, p: Params) -> int:
    free: list[int] = []
    best = [0]
    for start, end, pay in sorted(x["intervals"], key=lambda job: job[1]):
        best.append(max(best[-1], best[bisect.bisect_right(free, start)] + pay - p["fee"]))
        free.append(end + p["rest"])
    return best[-1]


def coupon_routes(x: Input, p: Params) -> int:
    roads: list[list[tuple[int, int]]] = [[] for _ in range(x["n"])]
    for a, b, toll in x["edges"]:
        roads[a].append((b, toll))
        roads[b].append((a, toll))
    most_left = [-1] * x["n"]
    total = 0
    heap = [(0, p["last"] * (x["n"] - 1), p["coupons"])]
    while heap:
        cost, town, left = heapq.heappop(heap)
        if left <= most_left[town]:
            continue
        if most_left[town] < 0:
            total += cost
        most_left[town] = left
        for to, toll in roads[town]:
            if left > most_left[to]:
                heapq.heappush(heap, (cost + toll, to, left))
            if left - 1 > most_left[to]:
                heapq.heappush(heap, (cost + toll // p["divisor"], to, left - 1))
    return total


def priced_edits(x: Input, p: Params) -> int:
    a, b, insert, delete = x["text"], x["target"], p["insert"], p["delete"]
    rows = [[j * insert for j in range(len(b) + 1)]]
    for i, c in enumerate(a):
        above, row = rows[i], [(i + 1) * delete]
        for j, d in enumerate(b):
            cost = min(above[j + 1] + delete, row[j] + insert, above[j] + (c != d) * p["replace"])
            if i and j and c == b[j - 1] and d == a[i - 1]:
                cost = min(cost, rows[i - 1][j - 1] + p["swap"])
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]


def vital_links(x: Input, p: Params) -> int:
    n = x["n"]
    links: list[list[tuple[int, int]]] = [[] for _ in range(n)]
    for i, (a, b, _) in enumerate(x["edges"]):
        links[a].append((b, i))
        links[b].append((a, i))
    order, up = [0], {0: (0, -1)}
    for v in order:
        for to, i in links[v]:
            if to not in up:
                up[to] = (v, i)
                order.append(to)
    # The links that leave a subtree are those with one end in it: a bit each, added by xor.
    leaving, size, total = [0] * n, [1] * n, 0
    for v in reversed(order[1:]):
        parent, via = up[v]
        for _, i in links[v]:
            leaving[v] ^= 1 << i
        parts = sorted((size[v], n - size[v]))
        if leaving[v] == 1 << via and parts[0] >= p["k"]:
            total += x["edges"][via][2] * parts[p["larger"]] + p["plus"]
        leaving[parent] ^= leaving[v]
        size[parent] += size[v]
    return total


def tree_distances(x: Input, p: Params) -> int:
    m = p["m"]
    edges: list[list[tuple[int, int]]] = [[] for _ in range(x["n"])]
    for a, b, length in x["edges"]:
        edges[a].append((b, length))
        edges[b].append((a, length))
    order = [(0, -1, 0)]
    for v, parent, _ in order:
        order.extend((to, v, length) for to, length in edges[v] if to != parent)
    depths = [[1] + [0] * (m - 1) for _ in edges]
    pairs = 0
    for v, parent, length in reversed(order[1:]):
        lifted = [depths[v][(d - length) % m] for d in range(m)]
        pairs += sum(lifted[d] * depths[parent][(p["r"] - d) % m] for d in range(m))
        depths[parent] = [a + b for a, b in zip(depths[parent], lifted)]
    return pairs


def far_term(x: Input, p: Params) -> int:
    def times(a: list[list[int]], b: list[list[int]]) -> list[list[int]]:
        return [[sum(u * v for u, v in zip(row, col)) % p["m"] for col in zip(*b)] for row in a]

    step = [[p["a"], p["b"], p["c"], 0], [1, 0, 0, 0], [0, 0, 1, 1], [0, 0, 0, 1]]
    state = [[p["second"]], [p["first"]], [2], [1]]
    n = x["n"]
    while n:
        if n & 1:
            state = times(step, state)
        step, n = times(step, step), n >> 1
    return state[1][0]


def lucky_numbers(x: Input, p: Params) -> int:
    digits = [d for d in range(p["base"]) if d != p["banned"]]

    @functools.cache
    def up_to(n: int, need: int) -> int:
        if n <= 0:
            return int(n == 0 and need == 0)
        return sum(up_to((n - d) // p["base"], (need - d) % p["m"]) for d in digits)

    return up_to(x["n"], 0) - 1


def every_stretch(x: Input, p: Params) -> int:
    def maxima(nums: list[int]) -> int:
        total, stack = 0, [-1]
        for i, v in enumerate([*nums, 10**9]):
            while len(stack) > 1 and nums[stack[-1]] < v:
                top = stack.pop()
                total += nums[top] * (top - stack[-1]) * (i - top)
            stack.append(i)
        return total

    return p["high"] * maxima(x["nums"]) + p["low"] * maxima([-v for v in x["nums"]])
