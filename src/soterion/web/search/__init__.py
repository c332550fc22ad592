"""The search box, which finds any action, person, page or rule."""
