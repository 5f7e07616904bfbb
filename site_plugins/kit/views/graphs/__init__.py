"""What `diagram` is made from: reading a graph, and laying out plates, values and labels."""
