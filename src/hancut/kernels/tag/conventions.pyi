NAME_TAGS: dict[str, str]
