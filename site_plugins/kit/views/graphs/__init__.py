"""What `diagram` and `trellis` are made from: graphs laid out, with plates, values and labels."""
