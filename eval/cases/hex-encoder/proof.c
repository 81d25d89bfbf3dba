#include <assert.h>
#include <stdint.h>
#include <string.h>
#include "hex.c"

int main(void) {
    const unsigned char in[] = {0x00, 0xff, 0x5a};
    char out[16];
    for (size_t length = 0; length <= 3; length++) {
        for (size_t capacity = 0; capacity < 10; capacity++) {
            memset(out, '#', sizeof out);
            int fits = capacity > 2 * length;
            assert(hex_encode(out, capacity, in, length) == (fits ? 0 : -1));
            assert(out[capacity] == '#');
            assert(fits ? strlen(out) == 2 * length && !strncmp(out, "00ff5a", 2 * length) : out[0] == '#');
        }
    }
    assert(hex_encode(out, sizeof out, in, SIZE_MAX / 2 + 1) == -1);
    return 0;
}
