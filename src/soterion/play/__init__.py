"""Play: actions are decided into events, and events are applied to a table."""
