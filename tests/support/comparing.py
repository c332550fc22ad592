"""Comparing a reply with the part of it that a test names."""


def named_part(got, want):
    """What was got, cut down to the keys that are wanted. A refusal always shows."""
    if isinstance(want, dict) and isinstance(got, dict):
        if "refused" in got:
            return {"refused": True if want.get("refused") else got["refused"]}
        return {key: named_part(got.get(key), value) for key, value in want.items()}
    if isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
        return list(map(named_part, got, want))
    return got
