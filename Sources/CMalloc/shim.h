#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/// Does nothing where the C library is not glibc.
static inline void almanac_limit_arenas(int most) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, most);
#endif
}
