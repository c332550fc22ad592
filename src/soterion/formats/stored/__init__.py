"""Tables and logs as stored JSON. Whole export files are written and imported by `web/files/exports.py`."""
