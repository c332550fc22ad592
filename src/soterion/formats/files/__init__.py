"""The files that users type and save: scenarios and sheets."""
