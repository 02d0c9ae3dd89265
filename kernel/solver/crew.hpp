// Threads that share out numbered tasks, many times a second, for as long as one call lasts.
#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <system_error>
#include <thread>
#include <vector>

namespace railbird::solver {

class Crew {
  public:
    using Task = std::function<void(int task, int worker)>;

    explicit Crew(int size) : faults_(size) {
        try {
            for (int worker = 1; worker < size; ++worker)
                threads_.emplace_back([this, worker] { serve(worker); });
        } catch (const std::system_error&) {
            // Fewer threads give the same result.
        }
    }

    ~Crew() {
        closed_ = true;
        for (std::thread& thread : threads_) thread.join();
    }

    int size() const { return int(threads_.size()) + 1; }

    // The caller is worker 0.
    void run(int tasks, const Task& task) {
        task_ = &task, tasks_ = tasks;
        if (int(taken_.size()) < tasks) taken_ = std::vector<std::atomic<bool>>(tasks);
        for (int i = 0; i < tasks; ++i) taken_[i].store(false, std::memory_order_relaxed);
        unfinished_ = tasks;
        untaken_ = tasks;
        work(0);
        while (unfinished_) std::this_thread::yield();
        for (const std::exception_ptr& fault : faults_) {
            if (fault) std::rethrow_exception(fault);
        }
    }

  private:
    // Rounds come too quickly to be worth a sleep between them.
    void serve(int worker) {
        for (; !closed_; std::this_thread::yield()) work(worker);
    }

    void work(int worker) {
        for (int left = untaken_; left > 0; left = untaken_) {
            if (!untaken_.compare_exchange_weak(left, left - 1)) continue;
            try {
                (*task_)(take(worker), worker);
            } catch (...) {
                faults_[worker] = std::current_exception();
            }
            --unfinished_;
        }
    }

    // From its own stretch first, whose data its core may still hold from the last round.
    int take(int worker) {
        for (int task = int(int64_t(tasks_) * worker / int(faults_.size()));; ++task) {
            task %= tasks_;
            if (!taken_[task] && !taken_[task].exchange(true)) return task;
        }
    }

    const Task* task_ = nullptr;
    int tasks_ = 0;
    std::atomic<int> untaken_{0}, unfinished_{0};
    std::vector<std::atomic<bool>> taken_;
    std::atomic<bool> closed_{false};
    std::vector<std::exception_ptr> faults_;
    std::vector<std::thread> threads_;
};

}  // namespace railbird::solver
