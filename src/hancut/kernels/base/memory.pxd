from libc.stdlib cimport realloc


cdef inline int resize(void* pointer_address, size_t size) except -1 nogil:
    """Reallocate the block that `pointer_address` points to; on failure it stays as it was."""
    cdef void** pointer = <void**>pointer_address
    cdef void* moved = realloc(pointer[0], size + 1)
    if moved == NULL:
        with gil:
            raise MemoryError()
    pointer[0] = moved
    return 0


cdef extern from *:
    """
    #ifdef __GNUC__
    #define hancut_prefetch(address) __builtin_prefetch(address)
    #else
    #define hancut_prefetch(address) ((void)(address))
    #endif
    """
    void prefetch "hancut_prefetch" (const void* address) noexcept nogil
