"""The HTTP API: the same views, actions and permissions as the pages."""
