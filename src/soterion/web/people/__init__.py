"""People outside the party: their list, their cards, and speaking as one of them."""
