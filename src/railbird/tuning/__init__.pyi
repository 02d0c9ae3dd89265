from .sweeping.spec import Plan as Plan, SweepSpec as SweepSpec
from .sweeping.study import load_study as load_study, request_stop as request_stop
from .sweeping.sweep import run_sweep as run_sweep
