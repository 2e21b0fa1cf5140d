"""Answers a JSON list of price series on standard input with talipp's indicators."""

import json
import sys

from talipp.indicators import BB, MACD, RSI  # type: ignore[import-untyped]


def analyse(prices: list[float]) -> dict[str, object]:
    macd = MACD(12, 26, 9, prices)[-1]
    bands = BB(20, 2, prices)[-1]
    return {
        "rsi": RSI(14, prices)[-1],
        "macd": {"line": macd.macd, "signal": macd.signal, "histogram": macd.histogram},
        "bollinger": {"lower": bands.lb, "middle": bands.cb, "upper": bands.ub},
    }


if __name__ == "__main__":
    json.dump([analyse(prices) for prices in json.load(sys.stdin)], sys.stdout)
