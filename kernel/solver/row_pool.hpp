// Rows that are lent and given back. The last one back goes out first, while it is in the cache.
#pragma once

#include <memory>
#include <vector>

#include "tree.hpp"

namespace railbird::solver {

class RowPool {
  public:
    // An odd number of cache lines, so that rows read side by side do not evict one another.
    explicit RowPool(size_t floats) : lines_((floats / kRowUnit) | 1) {}

    float* take() {
        if (free_.empty()) grow();
        float* row = free_.back();
        free_.pop_back();
        return row;
    }
    void give(float* row) { free_.push_back(row); }
    size_t bytes() const { return slabs_.size() * kSlabRows * lines_ * sizeof(Line); }

  private:
    static constexpr size_t kSlabRows = 8;
    struct alignas(64) Line {
        float at[kRowUnit];
    };

    void grow() {
        Line* slab = slabs_.emplace_back(new Line[kSlabRows * lines_]).get();
        for (size_t row = kSlabRows; row--;) give(reinterpret_cast<float*>(slab + row * lines_));
    }

    size_t lines_;
    std::vector<std::unique_ptr<Line[]>> slabs_;
    std::vector<float*> free_;
};

}  // namespace railbird::solver
