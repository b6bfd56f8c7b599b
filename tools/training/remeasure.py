"""Remake all that is measured from the weights or the levels. It needs a C compiler."""

import argparse
import subprocess
import sys

# In order: each reads the files that those before it wrote, so each gets a process of its own.
STEPS = {
    "tools.training.strength": "the levels' ratings and the even head starts",
    "tools.make.calibration": "the outlook and the win chances",
    "tools.make.puzzles": "the puzzles' ratings",
    "tools.make.course": "the course's answers and pictures",
}


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for module, purpose in STEPS.items():
        print(f"{module}: {purpose}", flush=True)
        if status := subprocess.run([sys.executable, "-m", module], check=False).returncode:
            sys.exit(status)


if __name__ == "__main__":
    main()
