"""The web table: storage, seats, pages and the API."""
