"""Wording a database's faults."""


def storage_fault(error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0]
    advice = "Is the disk full, the folder read-only, or the database out of reach?"
    return f"The tables cannot be read or written ({cause}). What was saved is untouched. {advice}"
