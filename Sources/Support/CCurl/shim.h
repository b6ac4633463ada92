// libcurl as a table of functions that is filled at run time, with the types of its own header,
// and typed wrappers for the variadic ones, which Swift cannot call.
#include <curl/curl.h>
#include <dlfcn.h>

#define ALMANAC_CURL_FUNCTIONS(F) \
  F(global_init) F(free) \
  F(easy_init) F(easy_setopt) F(easy_getinfo) F(easy_strerror) F(easy_cleanup) \
  F(multi_init) F(multi_add_handle) F(multi_remove_handle) F(multi_perform) F(multi_poll) \
  F(multi_wakeup) F(multi_info_read) \
  F(url) F(url_set) F(url_get) F(url_cleanup)

typedef struct __attribute__((swift_attr("@Sendable"))) {
#define ALMANAC_DECLARE(name) __typeof__(curl_##name) *name;
  ALMANAC_CURL_FUNCTIONS(ALMANAC_DECLARE)
} LibCurl;

// Fills the table from a handle of dlopen. Returns the name of a missing function, or null.
static inline const char *almanac_bind_curl(void *library, LibCurl *curl) {
#define ALMANAC_BIND(name) \
  if (!(curl->name = (__typeof__(curl->name))dlsym(library, "curl_" #name))) return "curl_" #name;
  ALMANAC_CURL_FUNCTIONS(ALMANAC_BIND)
  return 0;
}

static inline CURLcode almanac_curl_init(LibCurl curl) {
  return curl.global_init(CURL_GLOBAL_DEFAULT);
}

static inline void almanac_set_number(LibCurl curl, CURL *handle, CURLoption option, long value) {
  curl.easy_setopt(handle, option, value);
}

static inline void almanac_set_text(
    LibCurl curl, CURL *handle, CURLoption option, const char *value) {
  curl.easy_setopt(handle, option, value);
}

static inline void almanac_on_body(
    LibCurl curl, CURL *handle, curl_write_callback callback, void *context) {
  curl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, callback);
  curl.easy_setopt(handle, CURLOPT_WRITEDATA, context);
}

static inline void almanac_on_header(
    LibCurl curl, CURL *handle, curl_write_callback callback, void *context) {
  curl.easy_setopt(handle, CURLOPT_HEADERFUNCTION, callback);
  curl.easy_setopt(handle, CURLOPT_HEADERDATA, context);
}

static inline void almanac_set_headers(LibCurl curl, CURL *handle, struct curl_slist *headers) {
  curl.easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
}

static inline void almanac_on_socket(
    LibCurl curl, CURL *handle, curl_opensocket_callback callback, void *context) {
  curl.easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, callback);
  curl.easy_setopt(handle, CURLOPT_OPENSOCKETDATA, context);
}

// Without this, cancelling during a slow DNS look-up stalls every other transfer until it ends:
// https://curl.se/libcurl/c/CURLOPT_QUICK_EXIT.html
static inline void almanac_abandon_slow_lookups(LibCurl curl, CURL *handle) {
#if LIBCURL_VERSION_NUM >= 0x075700
  curl.easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
#endif
}

static inline long almanac_status(LibCurl curl, CURL *handle) {
  long value = 0;
  curl.easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &value);
  return value;
}

static inline curl_off_t almanac_content_length(LibCurl curl, CURL *handle) {
  curl_off_t value = -1;
  curl.easy_getinfo(handle, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &value);
  return value;
}

static inline curl_off_t almanac_retry_after(LibCurl curl, CURL *handle) {
  curl_off_t value = 0;
  curl.easy_getinfo(handle, CURLINFO_RETRY_AFTER, &value);
  return value;
}

static inline const char *almanac_redirect_url(LibCurl curl, CURL *handle) {
  char *value = 0;
  curl.easy_getinfo(handle, CURLINFO_REDIRECT_URL, &value);
  return value;
}

static inline CURLcode almanac_result(const CURLMsg *message) { return message->data.result; }
