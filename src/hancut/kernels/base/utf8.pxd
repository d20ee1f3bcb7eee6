from libc.stdint cimport uint8_t, uint32_t


cdef inline bint is_surrogate(uint32_t character) noexcept nogil:
    return character >> 11 == 0xD800 >> 11


cdef inline Py_ssize_t decode_utf8(
    const uint8_t* data, Py_ssize_t size, uint32_t* characters, uint32_t* starts
) noexcept nogil:
    """Return the number of characters, or -1 if the bytes are not UTF-8.

    `starts` gets each character's offset in `data`, and then `size`.
    """
    cdef Py_ssize_t at = 0, count = 0
    cdef uint32_t lead, character, second, third, fourth
    while at < size:
        starts[count] = <uint32_t>at
        lead = data[at]
        # Flipping its top bit leaves a continuation byte below 0x40, and any other byte not.
        if lead >> 4 == 0b1110 and at + 3 <= size:
            second, third = data[at + 1] ^ 0x80, data[at + 2] ^ 0x80
            character = (lead & 0x0F) << 12 | second << 6 | third
            if second | third >= 0x40 or character < 0x800 or is_surrogate(character):
                return -1
            at += 3
        elif lead < 0x80:
            character = lead
            at += 1
        elif lead >> 5 == 0b110 and at + 2 <= size:
            second = data[at + 1] ^ 0x80
            character = (lead & 0x1F) << 6 | second
            if second >= 0x40 or character < 0x80:
                return -1
            at += 2
        elif lead >> 3 == 0b11110 and at + 4 <= size:
            second, third, fourth = data[at + 1] ^ 0x80, data[at + 2] ^ 0x80, data[at + 3] ^ 0x80
            character = (lead & 0x07) << 18 | second << 12 | third << 6 | fourth
            if second | third | fourth >= 0x40 or not 0x10000 <= character <= 0x10FFFF:
                return -1
            at += 4
        else:
            return -1
        characters[count] = character
        count += 1
    starts[count] = <uint32_t>size
    return count


cdef inline uint8_t* encode_utf8(uint8_t* out, uint32_t character) noexcept nogil:
    """Write one character, and return where the next goes."""
    if 0x800 <= character < 0x10000:
        out[0] = 0xE0 | character >> 12
        out[1] = 0x80 | character >> 6 & 0x3F
        out[2] = 0x80 | character & 0x3F
        return out + 3
    if character < 0x80:
        out[0] = character
        return out + 1
    if character < 0x800:
        out[0] = 0xC0 | character >> 6
        out[1] = 0x80 | character & 0x3F
        return out + 2
    out[0] = 0xF0 | character >> 18
    out[1] = 0x80 | character >> 12 & 0x3F
    out[2] = 0x80 | character >> 6 & 0x3F
    out[3] = 0x80 | character & 0x3F
    return out + 4
