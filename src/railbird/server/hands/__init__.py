"""Behind the Library page."""
