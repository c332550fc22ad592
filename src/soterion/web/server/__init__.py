"""Running the server: its data folder, request limits and middleware."""
