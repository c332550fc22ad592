"""What each step of an ability does, its exact odds, and what it does in words."""
