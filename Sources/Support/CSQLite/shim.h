// Typed wrappers for what Swift cannot import: variadic functions and casting macros.
#include <sqlite3.h>
#include <stdbool.h>

static inline int almanac_checkpoint_on_close(sqlite3 *db, int enabled) {
  return sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !enabled, (int *)0);
}

// Otherwise a statement is compiled again at each run if a bound value could select a partial
// index: https://sqlite.org/queryplanner-ng.html#qpstab
static inline int almanac_keep_query_plans(sqlite3 *db) {
  return sqlite3_db_config(db, SQLITE_DBCONFIG_ENABLE_QPSG, 1, (int *)0);
}

// Memory statistics cost a global lock on every allocation.
static inline int almanac_disable_memory_statistics(void) {
  return sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

// A null pointer would bind NULL, so empty values get a pointer of their own.
static inline int almanac_bind_text(
    sqlite3_stmt *statement, int index, const void *bytes, sqlite3_uint64 count, bool copies) {
  return sqlite3_bind_text64(
      statement, index, bytes ? (const char *)bytes : "", count,
      copies ? SQLITE_TRANSIENT : SQLITE_STATIC, SQLITE_UTF8);
}

static inline int almanac_bind_blob(
    sqlite3_stmt *statement, int index, const void *bytes, sqlite3_uint64 count, bool copies) {
  return sqlite3_bind_blob64(
      statement, index, bytes ? bytes : "", count, copies ? SQLITE_TRANSIENT : SQLITE_STATIC);
}

// Reads through SQLite's own descriptor, since closing any other would drop the process's locks.
static inline int almanac_read_file_start(sqlite3 *db, void *bytes, int count) {
  sqlite3_file *file = 0;
  int status = sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
  if (status != SQLITE_OK || !file || !file->pMethods) return SQLITE_CANTOPEN;
  return file->pMethods->xRead(file, bytes, count, 0);
}
