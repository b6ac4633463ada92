// Typed wrappers for libcurl's variadic functions, which Swift cannot import.
#include <curl/curl.h>

static inline CURLcode almanac_curl_init(void) { return curl_global_init(CURL_GLOBAL_DEFAULT); }

static inline void almanac_set_number(CURL *handle, CURLoption option, long value) {
  curl_easy_setopt(handle, option, value);
}

static inline void almanac_set_text(CURL *handle, CURLoption option, const char *value) {
  curl_easy_setopt(handle, option, value);
}

static inline void almanac_on_body(CURL *handle, curl_write_callback callback, void *context) {
  curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, callback);
  curl_easy_setopt(handle, CURLOPT_WRITEDATA, context);
}

static inline void almanac_on_socket(
    CURL *handle, curl_opensocket_callback callback, void *context) {
  curl_easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, callback);
  curl_easy_setopt(handle, CURLOPT_OPENSOCKETDATA, context);
}

// Without this, cancelling during a slow DNS look-up stalls every other transfer until it ends.
static inline void almanac_abandon_slow_lookups(CURL *handle) {
#if LIBCURL_VERSION_NUM >= 0x075700
  curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
#endif
}

static inline long almanac_status(CURL *handle) {
  long value = 0;
  curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &value);
  return value;
}

static inline curl_off_t almanac_content_length(CURL *handle) {
  curl_off_t value = -1;
  curl_easy_getinfo(handle, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &value);
  return value;
}

static inline curl_off_t almanac_retry_after(CURL *handle) {
  curl_off_t value = 0;
  curl_easy_getinfo(handle, CURLINFO_RETRY_AFTER, &value);
  return value;
}

static inline const char *almanac_redirect_url(CURL *handle) {
  char *value = 0;
  curl_easy_getinfo(handle, CURLINFO_REDIRECT_URL, &value);
  return value;
}

static inline CURLcode almanac_result(const CURLMsg *message) { return message->data.result; }
