"""What abilities and conditions add to a figure and to a round."""
