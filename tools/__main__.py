"""Rewrites all that is generated from the source: python -m tools"""

from runpy import run_module

for tool in ("rules_page", "files_page", "schemas", "surface"):
    run_module(f"tools.{tool}", run_name="__main__")
