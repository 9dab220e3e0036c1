/*
 * As much of libuv as the bridge needs to know. We never look inside its
 * structs, so one type will do for every kind of handle and request.
 */
#ifndef LOOPBOOK_LIBUV_H
#define LOOPBOOK_LIBUV_H

#include <stddef.h>
#include <stdint.h>

typedef struct uv_loop_s uv_loop_t;
typedef struct uv_handle_s uv_handle_t;
typedef void uv_callback(uv_handle_t *handle);
typedef void uv_report(uv_handle_t *request, int status);

enum {
    UV_ASYNC = 1 /* A type of handle: libuv's wake-up. */
};

/* In a program that has no libuv, a weak name is NULL, and not an error. */
#define WEAK __attribute__((weak))

/* These we only call. */
WEAK unsigned uv_version(void);
WEAK uint64_t uv_hrtime(void);
WEAK int uv_backend_fd(const uv_loop_t *loop);
WEAK int uv_backend_timeout(const uv_loop_t *loop);
WEAK int uv_async_init(uv_loop_t *loop, uv_handle_t *async, uv_callback *call);
WEAK size_t uv_handle_size(int type);
WEAK const char *uv_handle_type_name(int type);
WEAK int uv_handle_get_type(const uv_handle_t *handle);
WEAK uv_loop_t *uv_handle_get_loop(const uv_handle_t *handle);
WEAK int uv_has_ref(const uv_handle_t *handle);
WEAK int uv_is_closing(const uv_handle_t *handle);

/* These we answer. */
WEAK uv_loop_t *uv_default_loop(void);
WEAK int uv_run(uv_loop_t *loop, int mode);
WEAK void uv_stop(uv_loop_t *loop);
WEAK int uv_loop_alive(const uv_loop_t *loop);
WEAK uint64_t uv_now(const uv_loop_t *loop);
WEAK void uv_update_time(uv_loop_t *loop);
WEAK uint64_t uv_metrics_idle_time(uv_loop_t *loop);
WEAK int uv_metrics_info(uv_loop_t *loop, uint64_t *counts);
WEAK int uv_timer_start(uv_handle_t *timer, uv_callback *call, uint64_t delay,
                        uint64_t repeat);
WEAK int uv_timer_again(uv_handle_t *timer);
WEAK void uv_timer_set_repeat(uv_handle_t *timer, uint64_t repeat);
WEAK int uv_idle_start(uv_handle_t *hook, uv_callback *call);
WEAK int uv_prepare_start(uv_handle_t *hook, uv_callback *call);
WEAK int uv_check_start(uv_handle_t *hook, uv_callback *call);
WEAK int uv_timer_stop(uv_handle_t *timer);
WEAK int uv_idle_stop(uv_handle_t *hook);
WEAK int uv_prepare_stop(uv_handle_t *hook);
WEAK int uv_check_stop(uv_handle_t *hook);
WEAK int uv_is_active(const uv_handle_t *handle);
WEAK void uv_ref(uv_handle_t *handle);
WEAK void uv_unref(uv_handle_t *handle);
WEAK void uv_close(uv_handle_t *handle, uv_callback *call);
WEAK int uv_write2(uv_handle_t *request, uv_handle_t *stream,
                   const void *buffers, unsigned count, uv_handle_t *to_send,
                   uv_report *call);
WEAK int uv_shutdown(uv_handle_t *request, uv_handle_t *stream,
                     uv_report *call);
WEAK int uv_tcp_connect(uv_handle_t *request, uv_handle_t *stream,
                        const void *address, uv_report *call);
WEAK int uv_pipe_connect2(uv_handle_t *request, uv_handle_t *stream,
                          const char *name, size_t size, unsigned flags,
                          uv_report *call);

#endif
