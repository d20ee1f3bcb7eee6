"""What the teacher reads, and may cut between."""

import regex

# A Latin word, a number or any other grapheme.
UNIT = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}]+|\d+(?:[.．]\d+|,\d{3}(?!\d))*|(?!\s)\X")


def units_of(text: str) -> list[str]:
    return [unit for chunk in text.split() for unit in UNIT.findall(chunk)]
