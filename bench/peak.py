"""Runs a command, and prints its wall time in seconds and its peak memory in KiB.

A child's peak starts at its parent's, so the benchmark's own large process cannot measure it.
"""

import resource
import subprocess
import sys
import time

start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
