// The C++ library for WebAssembly comes without exceptions. This is all that `catch (...)` needs.
#ifdef __wasm__

#include <cstddef>

__asm__(".weak __cpp_exception\n.tagtype __cpp_exception i32\n__cpp_exception:\n");

extern "C" {
void* __cxa_allocate_exception(size_t) noexcept {
    alignas(16) static char room[64];
    return room;
}
void __cxa_free_exception(void*) noexcept {}
void __cxa_throw(void* thrown, void*, void* (*)(void*)) { __builtin_wasm_throw(0, thrown); }
void* __cxa_begin_catch(void* thrown) noexcept { return thrown; }
void __cxa_end_catch() {}
// Its one thread never ends.
int __cxa_thread_atexit(void (*)(void*), void*, void*) noexcept { return 0; }
}

#endif
