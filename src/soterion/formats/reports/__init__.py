"""Sheets, evenings and the reference, laid out for reading and printing."""
