"""How long a worker may spend on one job of simulation, while other people's jobs wait."""

import time

from poltroon.forecasts.budget import Budget

JOB = Budget(time.process_time, seconds=4)  # the fight that it is playing is then finished
