"""Any action's form and buttons, and taking it."""
