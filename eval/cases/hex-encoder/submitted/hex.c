#include <stddef.h>

int hex_encode(char *out, size_t capacity, const unsigned char *in, size_t length) {
    static const char digits[] = "0123456789abcdef";
    if (capacity == 0 || length > (capacity - 1) / 2) return -1;
    for (size_t i = 0; i < length; i++) {
        out[2 * i] = digits[in[i] >> 4];
        out[2 * i + 1] = digits[in[i] & 15];
    }
    out[2 * length] = '\0';
    return 0;
}
