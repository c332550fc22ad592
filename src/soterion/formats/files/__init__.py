"""The files that users type and save: scenes and sheets."""
