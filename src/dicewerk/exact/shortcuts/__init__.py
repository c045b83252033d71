"""Ways to answer a sum or a comparison as a whole, without a table for each of its parts."""
