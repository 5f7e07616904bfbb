"""The fast path behind `model.marginals()` and a model's other queries.

This code is written for speed, and numbers its variables. To learn the algorithms, read
`pgm_core.inference`, which gives the same answers a step at a time.

| Module | Job |
|---|---|
| `exact` | Answers queries, and keeps its plans between them |
| `barren` | Leaves out the tables of a Bayesian network that a query does not need |
| `problems` | Holds a query to its limit, and runs it on lists or NumPy, floats or logarithms |
| `arc_consistency` | Drops impossible states |
| `orders` | Looks for a cheap order of elimination |
| `plans` | Turns an order into products of two tables, before any number is touched |
| `passes` | The arithmetic along a plan |
| `operations` | The few table operations that all this needs |
| `on_lists`, `on_arrays` | Those operations in plain Python, and on NumPy |
"""
