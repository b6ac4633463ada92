#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <wchar.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// Glibc declares it only under _XOPEN_SOURCE, which Swift's own module is built without.
extern int wcwidth(wchar_t);

// Glibc defines it only under _GNU_SOURCE.
#ifndef F_OFD_SETLK
#define F_OFD_SETLK 37
#endif

/// The columns that a character takes, by the table that terminals use; -1 if it is not there.
static inline int almanac_character_width(unsigned int character) {
  static _Thread_local locale_t unicode;
  if (!unicode) unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  locale_t before = uselocale(unicode);
  int width = wcwidth((wchar_t)character);
  uselocale(before);
  return width;
}

/// Zero when the descriptor is no terminal, or does not know its size.
static inline struct winsize almanac_terminal_size(int descriptor) {
  struct winsize size = {0};
  ioctl(descriptor, TIOCGWINSZ, &size);
  return size;
}

/// Does nothing where the C library is not glibc.
static inline void almanac_limit_arenas(int count) {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, count);
#endif
}

/// Does nothing where the C library is not glibc.
static inline void almanac_trim_heap(void) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

/// Locks one byte that no file is long enough to have, until this very descriptor is closed. SQLite's
/// locks on the same file neither meet this lock nor release it. Returns 0, or -1 with errno set.
static inline int almanac_lock_far_byte(int descriptor) {
  struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 1LL << 62, .l_len = 1};
  return fcntl(descriptor, F_OFD_SETLK, &lock);
}
