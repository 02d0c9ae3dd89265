#include "simd.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#ifdef RAILBIRD_X86
#include <cpuid.h>
#endif

namespace railbird {

Simd active_simd = Simd::portable;

const char* simd_name(Simd simd) {
    return simd == Simd::avx512 ? "avx512" : simd == Simd::avx2 ? "avx2" : "portable";
}

Simd best_simd() {
#ifdef RAILBIRD_X86
    // Under Zig's compiler, which builds the portable wheel, __builtin_cpu_supports always says no.
    unsigned eax, ebx, ecx, edx, saved;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE)) return Simd::portable;
    if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) return Simd::portable;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));  // The registers the OS saves.
    const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
    if (has(saved, 0x06) && has(ebx, bit_AVX2 | bit_BMI | bit_BMI2)) {
        const unsigned wide = bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL;
        return has(saved, 0xe0) && has(ebx, wide) ? Simd::avx512 : Simd::avx2;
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
