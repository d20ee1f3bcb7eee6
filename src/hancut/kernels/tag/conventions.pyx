"""Ties entity labels to the tags that jieba and People's Daily give names."""

cimport cython

NAME_TAGS = {"PER": "nr", "LOC": "ns", "ORG": "nt"}


cdef object table(list numbers):
    cdef int32_t[::1] items = memoryview(bytearray(len(numbers) * sizeof(int32_t) + 4)).cast("i")
    for i, number in enumerate(numbers):
        items[i] = number
    return items


@cython.final
cdef class Conventions:
    def __cinit__(self, model, list tag_names):
        """`tag_names` has the model's tags, then those of user words."""
        numbers = {name: number for number, name in enumerate(model.tags)}
        labels = {name: number for number, name in enumerate(model.labels)}
        labels |= {tag: labels[label] for label, tag in NAME_TAGS.items() if label in labels}
        follow = model.tags_follow_names
        given = [numbers.get(NAME_TAGS.get(label), -1) if follow else -1 for label in model.labels]
        other_name = numbers.get("nz", numbers.get("n"))
        self.tag_count, self.tags_follow_names = len(tag_names), max(given, default=-1) >= 0
        self.label_of_tag = table([labels.get(name, -1) for name in tag_names])
        self.tag_of_label = table(given)
        self.outside = table([
            other_name if tag in given and other_name is not None else tag
            for tag in range(len(model.tags))
        ])
        self.as_term = table([
            tag if name.startswith(("n", "vn", "eng")) else numbers.get("n", tag)
            for tag, name in enumerate(model.tags)
        ])
