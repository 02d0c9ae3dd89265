// The standard library comes first, so that none of it is compiled for this instruction set.
#include "pass.hpp"

#ifdef RAILBIRD_X86
#define RAILBIRD_ISA avx512
#define RAILBIRD_WIDTH 16
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl"))), \
                             apply_to = function)
#include "runner.hpp"
#pragma clang attribute pop
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512bw,avx512dq,avx512vl")
#include "runner.hpp"
#pragma GCC pop_options
#endif
#endif
