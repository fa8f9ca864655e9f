// For clang-tidy to catch. It is in a header, where a wrong HeaderFilterRegex would hide it.
static inline double half(int whole) {
    return whole / 2;
}
