"""Call a solution's solve on each input. process.go describes the protocol.

The solution shares this process and can tamper with all of it. That gains it nothing:
the limits cannot be raised again, and the expected answers are not here.
"""

import json
import os
import resource
import sys
import types
from collections.abc import Callable

ANSWERS_FD = 3
FILENAME = "<solution>"
MAX_DEPTH = 100_000
STACK_BYTES = 120 << 20

Solve = Callable[[object], object]


def confine(cpu_seconds: int, memory_bytes: int) -> None:
    # Whatever the gateway was started with, such as a key on a pipe, is still open here.
    os.closerange(ANSWERS_FD + 1, 1 << 16)
    for kind, limit in (
        (resource.RLIMIT_CPU, cpu_seconds),
        (resource.RLIMIT_AS, memory_bytes),
        (resource.RLIMIT_STACK, STACK_BYTES),
        (resource.RLIMIT_NOFILE, 32),
        (resource.RLIMIT_CORE, 0),
    ):
        hard = resource.getrlimit(kind)[1]
        allowed = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
        resource.setrlimit(kind, (allowed, allowed))
    sys.setrecursionlimit(MAX_DEPTH)
    os.environ.clear()
    os.dup2(1, 2)  # standard output is /dev/null


def load(source: str) -> Solve:
    module = types.ModuleType("solution")
    sys.modules[module.__name__] = module
    exec(compile(source, FILENAME, "exec"), module.__dict__)  # noqa: S102
    solve: Solve | None = module.__dict__.get("solve")
    if not callable(solve):
        raise TypeError("the solution defines no function named solve")
    return solve


def describe(error: BaseException) -> str:
    where = ""
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILENAME:
            where = f"line {trace.tb_lineno}: "
        trace = trace.tb_next
    return f"!{where}{type(error).__name__}: {str(error)[:200]}".replace("\n", " ")


def main() -> None:
    confine(int(sys.argv[1]), int(sys.argv[2]))
    with open(ANSWERS_FD, "w", buffering=1, encoding="utf-8", errors="replace") as answers:
        answers.write("ready\n")
        source, *inputs = sys.stdin.buffer.read().splitlines()
        try:
            solve = load(json.loads(source))
        except BaseException as error:  # noqa: BLE001
            answers.write((describe(error) + "\n") * len(inputs))
            return
        for line in inputs:
            try:
                value = solve(json.loads(line))
                answer = "=" + json.dumps(value, allow_nan=False, separators=(",", ":"))
            except BaseException as error:  # noqa: BLE001
                answer = describe(error)
            answers.write(answer + "\n")


main()
