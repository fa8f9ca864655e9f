#include "untidy.h"

double half_of_three(void) {
    return half(3);
}
