"""What `mosaic` is made from: the layout of its tiles, and their drawing."""
