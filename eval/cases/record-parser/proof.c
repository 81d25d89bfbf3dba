#include <stdio.h>
#include "record.c"

int main(void) {
    const uint8_t good[] = {1, 0, 0, 0, 1, 9, 7, 0, 0, 0, 1, 42}, huge[] = {7, 255, 255, 255, 252, 0};
    uint32_t length = 0;
    if (find_record(good, sizeof good, 7, &length) != good + 11 || length != 1) return 2;
    if (!find_record(huge, sizeof huge, 7, &length)) return 0;
    printf("accepted %lu bytes out of 6\n", (unsigned long)length);
    return 1;
}
