// A race for ThreadSanitizer to catch. It is inside an OpenMP region, where a suppression would hide it.
#include <stdio.h>

int main(void) {
    volatile int count = 0;
#pragma omp parallel num_threads(2)
    for (int i = 0; i < 100000; i++)
        count = count + 1;
    printf("%d\n", count);
    return 0;
}
