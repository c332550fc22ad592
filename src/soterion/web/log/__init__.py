"""The log, the chat line, and correcting an entry."""
