"""Behind the persona studio."""
