"""Tree to exact distribution."""
