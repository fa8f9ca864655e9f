// For -Wconversion -Werror to catch.
int narrow(long wide) {
    return wide;
}
