"""The logic of the screens that play games. Nothing here lays out or draws."""
