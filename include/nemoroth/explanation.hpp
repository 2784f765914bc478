// The reason for a move. Include it through nemoroth.hpp.

#ifndef NEMOROTH_EXPLANATION_HPP
#define NEMOROTH_EXPLANATION_HPP

#include "common.hpp"

namespace nemoroth {

/// What the rules make true at one place of a line, as in nemoroth_fact.
struct Fact {
    std::uint32_t kind, branch, ply;
    Piece piece;
    std::uint64_t squares;
    std::vector<Move> threat;
};

/// One of the two lines of an explanation.
struct Branch {
    std::vector<Move> moves;
    /// Item N is what to draw after N moves.
    std::vector<std::vector<nemoroth_arrow>> arrows;

    Branch() = default;
    Branch(const nemoroth_explanation *from, std::uint32_t branch)
        : moves(detail::any_length<std::vector<Move>>(nemoroth_explanation_moves, from, branch)) {
        for (std::size_t ply = 0; ply <= moves.size(); ++ply)
            arrows.push_back(
                detail::any_length<std::vector<nemoroth_arrow>>(nemoroth_explanation_arrows, from, branch, ply));
    }
};

/// A move explained: a plain value.
struct Explanation {
    Move best = NEMOROTH_NO_MOVE;
    std::uint32_t judgement = NEMOROTH_JUDGEMENT_NONE;
    Score score{}, best_score{};
    Branch line, alternative;
    /// Empty where there is no plain reason.
    std::vector<Fact> facts;
    std::string text;

    Explanation() = default;
    explicit Explanation(const nemoroth_explanation *from)
        : score(detail::sized<Score>(nemoroth_explanation_score, from)),
          best_score(detail::sized<Score>(nemoroth_explanation_best_score, from)), line(from, NEMOROTH_BRANCH_LINE),
          alternative(from, NEMOROTH_BRANCH_ALTERNATIVE), text(detail::text(nemoroth_explanation_text, from)) {
        const auto appraisal = detail::sized<nemoroth_appraisal>(nemoroth_explanation_appraisal, from);
        best = appraisal.best;
        judgement = appraisal.judgement;
        for (std::size_t index = 0; index < appraisal.fact_count; ++index) {
            const auto fact = detail::sized<nemoroth_fact>(nemoroth_explanation_fact, from, index);
            facts.push_back({fact.kind, fact.branch, fact.ply, fact.piece, fact.squares,
                             std::vector<Move>(fact.threat, fact.threat + fact.threat_count)});
        }
    }
};

} // namespace nemoroth

#endif
