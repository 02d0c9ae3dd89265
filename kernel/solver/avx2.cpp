// The standard library comes first, so that none of it is compiled for this instruction set.
#include "pass.hpp"

#ifdef RAILBIRD_X86
#define RAILBIRD_ISA avx2
#define RAILBIRD_WIDTH 8
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#include "runner.hpp"
#pragma clang attribute pop
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#include "runner.hpp"
#pragma GCC pop_options
#endif
#endif
