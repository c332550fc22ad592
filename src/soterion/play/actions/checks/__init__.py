"""Skill and attribute checks."""
