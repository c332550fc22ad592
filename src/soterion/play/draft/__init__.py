"""The working copy on which an action is played."""
