"""Called as interactor.py INPUT ANSWER FEEDBACK/, and talks with the submission on its standard
streams. Exits with 42 to accept, and with 43 to reject."""

import os
import sys
from pathlib import Path
from typing import NoReturn

MOST_GUESSES = 30


def reject(why: str) -> NoReturn:
    Path(sys.argv[3], "judgemessage.txt").write_text(why)
    sys.exit(43)


def say(line: object) -> None:
    try:
        os.write(1, f"{line}\n".encode())
    except BrokenPipeError:
        pass  # The submission has ended, which the next read shows.


n, secret = map(int, Path(sys.argv[1]).read_text().split())
say(n)
for _ in range(MOST_GUESSES):
    line = sys.stdin.buffer.readline(100).strip()
    if not line.isdigit() or not 1 <= int(line) <= n:
        reject(f"expected a guess from 1 to {n}, got {line.decode(errors='replace')!r}")
    if int(line) == secret:
        say("correct")
        sys.exit(42)
    say("higher" if int(line) < secret else "lower")
reject(f"did not find the number in {MOST_GUESSES} guesses")
