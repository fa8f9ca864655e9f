#include "base/streaming.h"

#include <stdint.h>
#include <string.h>

#include "base/cache_line.h"

#ifdef __SSE2__
#include <emmintrin.h>

// Only whole lines are streamed.
void copy_past_caches(void *to, const void *from, size_t bytes) {
    size_t done = -(uintptr_t)to % CACHE_LINE;
    if (bytes < done + CACHE_LINE) {
        memcpy(to, from, bytes);
        return;
    }
    memcpy(to, from, done);
    for (size_t end = bytes - (bytes - done) % CACHE_LINE; done < end; done += sizeof(__m128i))
        _mm_stream_si128((__m128i *)((char *)to + done),
                         _mm_loadu_si128((const __m128i *)((const char *)from + done)));
    memcpy((char *)to + done, (const char *)from + done, bytes - done);
}

void copies_past_caches_finish(void) {
    _mm_sfence();
}
#else
void copy_past_caches(void *to, const void *from, size_t bytes) {
    memcpy(to, from, bytes);
}

void copies_past_caches_finish(void) {}
#endif
