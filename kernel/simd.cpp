#include "simd.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace railbird {

Simd active_simd = Simd::portable;

const char* simd_name(Simd simd) {
    return simd == Simd::avx512 ? "avx512" : simd == Simd::avx2 ? "avx2" : "portable";
}

Simd best_simd() {
#ifdef RAILBIRD_X86
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        const bool wide = __builtin_cpu_supports("avx512bw") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
        return wide ? Simd::avx512 : Simd::avx2;
    }
#endif
    return Simd::portable;
}

void choose_simd() {
    active_simd = best_simd();
    const char* asked = std::getenv("RAILBIRD_SIMD");
    if (!asked || !*asked) return;
    std::string offered;
    for (int level = 0; level <= int(best_simd()); ++level) {
        const std::string name = simd_name(Simd(level));
        if (name == asked) {
            active_simd = Simd(level);
            return;
        }
        offered += (level ? ", " : "") + name;
    }
    throw std::runtime_error("RAILBIRD_SIMD must be one that this machine runs: " + offered);
}

}  // namespace railbird
