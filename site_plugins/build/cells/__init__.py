"""Code cells: running them in the build, and their HTML."""
