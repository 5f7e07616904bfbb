"""The figures of a course: what each one is, its states, and its HTML."""
