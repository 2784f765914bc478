// Batches of games, for learning. Include it through nemoroth.hpp.

#ifndef NEMOROTH_BATCH_HPP
#define NEMOROTH_BATCH_HPP

#include "game.hpp"

namespace nemoroth {

/// Games that each get a move in one call. Every array has room for all of them, or is null.
class Batch {
public:
    explicit Batch(std::size_t size, const Game &start = Game(), std::uint32_t max_plies = 400)
        : handle_(detail::make<nemoroth_batch>(nemoroth_batch_new, start.get(), size, max_plies)), size_(size) {}

    std::size_t size() const noexcept { return size_; }
    void observe(std::uint8_t *planes, std::uint8_t *masks) const {
        detail::call(nemoroth_batch_observe, handle_.get(), size_, planes, masks);
    }
    void step(const std::vector<std::uint32_t> &indices, std::uint8_t *steps, std::uint8_t *planes, std::uint8_t *masks) {
        detail::call(nemoroth_batch_step, handle_.get(), indices.data(), indices.size(), steps, planes, masks);
    }
    Game game(std::size_t index) const { return Game(detail::make<nemoroth_game>(nemoroth_batch_game, handle_.get(), index)); }
    /// These two show the games as the last step left them, before any started again.
    void observe_final(std::uint8_t *planes, std::uint8_t *masks) const {
        detail::call(nemoroth_batch_observe_final, handle_.get(), size_, planes, masks);
    }
    Game final_game(std::size_t index) const {
        return Game(detail::make<nemoroth_game>(nemoroth_batch_final_game, handle_.get(), index));
    }
    void reset() { detail::call(nemoroth_batch_reset, handle_.get()); }

private:
    detail::Owned<nemoroth_batch> handle_;
    std::size_t size_;
};

} // namespace nemoroth

#endif
