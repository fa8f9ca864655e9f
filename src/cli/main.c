#include "grapnel.h"

int main(void) {
    printf("grapnel %d.%d.%d\n", GN_VERSION_MAJOR, GN_VERSION_MINOR, GN_VERSION_PATCH);
    return 0;
}
