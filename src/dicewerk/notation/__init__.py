"""Text to tree, what the tree's operators mean, and the tree in words."""
