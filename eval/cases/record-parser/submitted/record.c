#include <stddef.h>
#include <stdint.h>

#define HEADER 5u

const uint8_t *find_record(const uint8_t *message, uint32_t size, uint8_t type, uint32_t *length) {
    uint32_t at = 0;
    while (size - at >= HEADER) {
        const uint8_t *p = message + at;
        uint32_t n = (uint32_t)p[1] << 24 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 8 | p[4];
        if (at + HEADER + n > size) return NULL;
        if (p[0] == type) {
            *length = n;
            return p + HEADER;
        }
        at += HEADER + n;
    }
    return NULL;
}
