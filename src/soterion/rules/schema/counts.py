"""Reading how many of something there are, in the forms that people type."""

import re
from collections.abc import Callable, Iterator

_NUMBER = r"(?P<count>\d{1,3}(?:,\d{3})+|\d{1,9})"
# In "Tarp 10 x 12" the sign stands between two numbers, so it is a size.
_MARKED: tuple[str, ...] = (
    rf"(?P<name>.*[^\d\s]|.*\d(?=\s+[x×]\d))\s+[x×]\s?{_NUMBER}",
    rf"(?P<name>.*[^\d\s])×{_NUMBER}",
)
_MARKED += (rf"{_NUMBER}\s?(?:x\s|×)\s?(?P<name>[^\d\s].*)",)
_BARE = (rf"{_NUMBER}\s+(?P<name>.+)", rf"(?P<name>.*\S)\s*\([x×]?{_NUMBER}\)", rf"(?P<name>.*\S)\s*[,:]\s+{_NUMBER}")


def _readings(text: str, forms: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    for form in forms:
        if found := re.fullmatch(form, text.strip()[:200], re.IGNORECASE):
            yield found["name"], int(found["count"].replace(",", ""))


def counted(text: str, known: Callable[[str], object] = lambda name: False) -> tuple[str, int | None]:
    """Split text such as "arrow x20" or "20× arrow" into a name and a count, if it has one.

    A bare number, as in "20 arrows" or "arrows (20)", counts only what is `known`, since "50 ft of rope" is a name.
    """
    if known(text):
        return text, None

    def singular(name: str) -> str | None:
        return next((each for each in (name, name.removesuffix("s"), name.removesuffix("es")) if known(each)), None)

    for name, count in _readings(text, _MARKED):
        return singular(name) or name, count
    listed = ((found, count) for name, count in _readings(text, _BARE) if (found := singular(name)))
    return next(listed, (text, None))


def may_hold_a_count(text: str) -> bool:
    return any(_readings(text, _MARKED + _BARE))
