"""Behind the lab, where sweeps run."""
