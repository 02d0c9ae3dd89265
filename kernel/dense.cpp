// A network's layer. A linear algebra library would give other bits on other machines.
#include "kernel.hpp"
#include "simd.hpp"

namespace railbird {
namespace {

#ifdef RAILBIRD_GNU
// Clang lowers the alignment of a typedef, but not of the type in a `using`.
typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
static_assert(alignof(Floats) == alignof(float));
#else
using Floats = float;
#endif

template <int Width>
void columns(const float* in, const int* used, int count, const float* weights, size_t outputs,
             const float* bias, bool rectified, float* out) {
    constexpr int kParts = Width * sizeof(float) / sizeof(Floats);
    Floats sums[kParts];
    for (int part = 0; part < kParts; ++part)
        sums[part] = reinterpret_cast<const Floats*>(bias)[part];
    for (int i = 0; i < count; ++i) {
        const Floats* row = reinterpret_cast<const Floats*>(weights + used[i] * outputs);
        for (int part = 0; part < kParts; ++part) sums[part] += in[used[i]] * row[part];
    }
    for (int part = 0; part < kParts; ++part) {
        const Floats least = rectified ? Floats{} : sums[part];
        reinterpret_cast<Floats*>(out)[part] = sums[part] < least ? least : sums[part];
    }
}

}  // namespace

void dense(const float* in, size_t rows, size_t inputs, const float* weights, size_t outputs,
           const float* bias, bool rectified, float* out) {
    std::vector<int> used(inputs + 1);
    vectorised([&] {
        for (size_t row = 0; row < rows; ++row, in += inputs, out += outputs) {
            int count = 0;  // Most inputs are 0.
            for (size_t i = 0; i < inputs; ++i) used[count] = int(i), count += in[i] != 0;
            for (size_t at = 0; at < outputs;) {
                const bool wide = outputs - at >= 64;
                if (wide) {
                    columns<64>(in, used.data(), count, weights + at, outputs, bias + at, rectified,
                                out + at);
                } else {
                    columns<kLayerUnit>(in, used.data(), count, weights + at, outputs, bias + at,
                                        rectified, out + at);
                }
                at += wide ? 64 : kLayerUnit;
            }
        }
    });
}

}  // namespace railbird
