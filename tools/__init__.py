"""Benchmarks, training and asset making. Run each as `python -m tools.NAME`."""

from game.ai.threads import use_one_thread

use_one_thread()
