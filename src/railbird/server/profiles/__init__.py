"""Behind the Profiles page."""
