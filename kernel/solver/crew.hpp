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
                (*task_)(tasks_ - left, worker);
            } catch (...) {
                faults_[worker] = std::current_exception();
            }
            --unfinished_;
        }
    }

    const Task* task_ = nullptr;
    int tasks_ = 0;
    std::atomic<int> untaken_{0}, unfinished_{0};
    std::atomic<bool> closed_{false};
    std::vector<std::exception_ptr> faults_;
    std::vector<std::thread> threads_;
};

}  // namespace railbird::solver
