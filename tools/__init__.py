"""Benchmarks, training and asset making. Run each as `python -m tools.NAME`."""

from game.ai.process.threads import use_one_thread

use_one_thread()
