"""Text that has parts for the Narrator alone."""
