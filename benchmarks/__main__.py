"""`uv run python -m benchmarks [NAME ...]` runs them all, or those named."""

import asyncio
import os
import platform
import sys

from benchmarks import browser, challenges, chronicle, growth, sockets, years
from healthweb.cli.server import allow_many_sockets

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        *(sockets.latency, growth.characters, growth.long_log, growth.long_advance),
        *(sockets.bursts, sockets.tables, sockets.memory, sockets.frozen_phone),
        *(browser.click_to_tv, browser.slow_link),
        challenges.challenges,
        chronicle.chronicle,
        *(years.one_hit, years.ninety_nights, years.a_year, years.a_year_singly),
    )
}
LONGEST = 600


async def main(names: list[str]) -> None:
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in names:
        async with asyncio.timeout(LONGEST):
            async for line in BENCHMARKS[name]():
                print(line, flush=True)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from: {', '.join(BENCHMARKS)}.")
    allow_many_sockets()
    asyncio.run(main(sys.argv[1:] or list(BENCHMARKS)))
