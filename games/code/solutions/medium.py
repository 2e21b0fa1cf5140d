import re
from collections import Counter, deque
from typing import Any

Input = dict[str, Any]
Params = dict[str, int]


def long_stretch(x: Input, p: Params) -> int:
    nums: list[int] = [v - p["fee"] for v in x["nums"]]
    k = p["k"]
    if len(nums) < k:
        return 0
    best = ending = window = sum(nums[:k])
    for i in range(k, len(nums)):
        window += nums[i] - nums[i - k]
        ending = max(window, ending + nums[i])
        best = max(best, ending)
    return best


def spaced_picks(x: Input, p: Params) -> int:
    best = [0] * p["gap"]
    for v in x["nums"]:
        best.append(max(best[-1], best[-p["gap"]] + v - p["fee"]))
    return best[-1]


def meeting_rooms(x: Input, p: Params) -> int:
    events = []
    for start, end in x["intervals"]:
        rooms = p["extra"] if end - start >= p["long"] else 1
        events += [(start, rooms), (end + p["gap"], -rooms)]
    busy = most = 0
    for _, change in sorted(events):
        busy += change
        most = max(most, busy)
    return most


def odd_coins(x: Input, p: Params) -> list[int]:
    never = 10**9
    fewest = [0]
    for amount in range(1, max(x["nums"]) + 1):
        fits = [c for c in (p["a"], p["b"], p["c"]) if c <= amount]
        fewest.append(min((fewest[amount - c] + 1 for c in fits), default=never))
    return [fewest[v] if fewest[v] < never else -1 for v in x["nums"]]


def leaping_paths(x: Input, p: Params) -> int:
    grid = x["grid"]
    moves = [(0, 1), (1, 0), (p["down"], p["right"])]
    ways = {(0, 0): 1}
    for i, row in enumerate(grid):
        for j, cell in enumerate(row):
            if cell == "." and (i or j):
                ways[i, j] = sum(ways.get((i - a, j - b), 0) for a, b in moves) % p["m"]
    return ways[len(grid) - 1, len(grid[0]) - 1]


def few_letters(x: Input, p: Params) -> int:
    text, free = x["text"], "abcde"[p["free"]]

    def at_most(k: int) -> int:
        inside: Counter[str] = Counter()
        start = total = 0
        for end, c in enumerate(text):
            inside[c] += 1
            while len(inside) - (free in inside) > k:
                inside[text[start]] -= 1
                if not inside[text[start]]:
                    del inside[text[start]]
                start += 1
            total += end - start + 1
        return total

    return at_most(p["k"]) - (at_most(p["k"] - 1) if p["exactly"] else 0)


def narrow_stretches(x: Input, p: Params) -> int:
    nums = x["nums"]
    highs: deque[int] = deque()
    lows: deque[int] = deque()
    start = total = 0
    for j, v in enumerate(nums):
        while highs and highs[-1] < v:
            highs.pop()
        while lows and lows[-1] > v:
            lows.pop()
        highs.append(v)
        lows.append(v)
        while highs[0] - lows[0] > p["d"]:
            for queue in (highs, lows):
                if queue[0] == nums[start]:
                    queue.popleft()
            start += 1
        total += max(0, j - start + 1 - p["k"])
    return total


def islands(x: Input, p: Params) -> list[int]:
    land = {(i, j) for i, row in enumerate(x["grid"]) for j, c in enumerate(row) if c == "#"}
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    if p["corners"]:
        steps += [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    sizes = []
    while land:
        island = [land.pop()]
        for i, j in island:
            near = land.intersection((i + a, j + b) for a, b in steps)
            land -= near
            island.extend(near)
        sizes.append(len(island))
    return sorted((n for n in sizes if n >= p["k"]), reverse=bool(p["falling"]))


def split_load(x: Input, p: Params) -> int:
    boxes: list[int] = [v + p["pad"] for v in x["nums"]]
    low, high = max(boxes), sum(boxes)
    while low < high:
        limit = (low + high) // 2
        loads, weight = 1, 0
        for box in boxes:
            weight += box
            if weight > limit:
                loads, weight = loads + 1, box
        low, high = (low, limit) if loads <= x["k"] else (limit + 1, high)
    return low - p["pad"] + p["pallet"]


def odd_arithmetic(x: Input, p: Params) -> int:
    rank = {"(": -1, ")": 0, "+": 1, "-": 1, "*": 1}
    rank["+-"[p["tight"]]] = 2
    values: list[int] = []
    pending: list[str] = []
    for token in re.findall(r"\d+|.", f"({x['text']})"):
        if token.isdigit():
            values.append(int(token))
            continue
        while token != "(" and rank[pending[-1]] >= rank[token]:
            b, a = values.pop(), values.pop()
            values.append({"+": a + b, "-": a - b, "*": a * b}[pending.pop()] % p["m"])
        if token == ")":
            pending.pop()
        else:
            pending.append(token)
    return values[0]
