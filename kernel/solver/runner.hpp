// Passes on several threads. Each takes whole cards of the first street that is dealt, and their
// values are added in the order of the deck, whoever finished first.
#pragma once

#include "walk.hpp"

namespace railbird::solver::RAILBIRD_ISA {

class Threads final : public Runner {
  public:
    Threads(const Tree& tree, const Book& book, int threads)
        : tree_(tree), crew_(std::clamp<int>(int(tree.boards[0].next.size()), 1, threads)) {
        for (int worker = 0; worker < crew_.size(); ++worker)
            walkers_.emplace_back(new Walker(tree, book));
    }

    void run(const Pass& pass, float* values) override {
        for (const auto& walker : walkers_) walker->begin(pass);
        width_ = tree_.sides[pass.player].width;
        Walker::Dealer dealer;
        if (crew_.size() > 1) {
            dealer = [this](const Board& board, const std::vector<Arrival>& exits) {
                share_out(board, exits);
            };
        }
        walkers_[0]->start({pass.node, pass.reach, values, 0}, dealer);
    }

    void chances(int board, int node, Source source, float* out) override {
        const Cells cells = walkers_[0]->cells_of(tree_.boards[board], tree_.nodes[node]);
        const std::vector<float> everybody(cells.width, 1);
        Division division{};
        for (int a = 0; a < cells.actions; ++a) division.rows[a] = out + a * cells.width;
        walkers_[0]->divide_by(source, cells, everybody.data(), 0, division);
    }

    size_t bytes() const override {
        size_t total = by_card_.capacity() * sizeof(float);
        for (const auto& walker : walkers_) total += walker->bytes();
        return total;
    }

  private:
    void share_out(const Board& board, const std::vector<Arrival>& exits) {
        const size_t width = width_, each = exits.size() * width;
        const int cards = int(board.next.size());
        if (by_card_.size() < cards * each) by_card_.resize(cards * each);
        crew_.run(cards, [&](int card, int worker) {
            float* values = by_card_.data() + card * each;
            std::fill_n(values, each, 0.0f);
            std::vector<Arrival> own = exits;
            for (size_t i = 0; i < own.size(); ++i) own[i].value = values + i * width;
            walkers_[worker]->deal(tree_.boards[board.next[card]], own);
        });
        crew_.run(int(exits.size()), [&](int exit, int) {
            add_up(by_card_.data() + exit * width, each, cards, exits[exit].value);
        });
    }

    void add_up(const float* rows, size_t apart, int count, float* total) const {
        for (int row = 0; row < count; ++row) {
            for (size_t hand = 0, width = width_; hand < width; hand += kWidth)
                store(total + hand, load(total + hand) + load(rows + row * apart + hand));
        }
    }

    const Tree& tree_;
    std::vector<std::unique_ptr<Walker>> walkers_;
    std::vector<float> by_card_;
    size_t width_ = 0;
    Crew crew_;
};

std::unique_ptr<Runner> runner(const Tree& tree, const Book& book, int threads) {
    return std::unique_ptr<Runner>(new Threads(tree, book, threads));
}

}  // namespace railbird::solver::RAILBIRD_ISA
