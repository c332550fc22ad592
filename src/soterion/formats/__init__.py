"""Sheets and scenes as files."""
