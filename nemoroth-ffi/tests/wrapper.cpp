// Tests of nemoroth.hpp; .ci/c builds and runs them: wrapper NETWORK-FILE

#undef NDEBUG
#include <cassert>
#include <future>
#include <nemoroth.hpp>

using namespace nemoroth;
using namespace std::chrono_literals;

template <class Thrown = Error, class Action> static Thrown thrown_by(Action action) {
    try {
        action();
    } catch (const Thrown &thrown) {
        return thrown;
    }
    throw std::logic_error("nothing was thrown");
}

static void games_are_values() {
    Game game;
    assert(game.legal_moves().size() == 35 && game.pieces().size() == 32 && game.moves().empty());
    assert(Game(game.fen(), NEMOROTH_RULES_STRICT_FLIGHT).legal_moves().size() == 32);
    const auto rules = Game::with_rules(nemoroth::parse_rules("Azgoroth")).state().rules;
    assert(nemoroth::rules_text(rules) == "strict-flight,clockwise,any-relief,stone-promotes");
    assert(nemoroth::rule_options().at(3).source == "Moussambani");
    for (const auto &option : nemoroth::rule_options()) assert(nemoroth::parse_rules(option.name) == option.bit);
    const Move leap = game.find_move(4, 19);
    assert(move_text(leap) == "e1d3" && game.algebraic(leap) == "Bd3");
    assert(game.algebraic_line({leap}) == "1. Bd3");
    assert(game.effects(leap).back().kind == NEMOROTH_EFFECT_KIND_PETRIFIED);

    Game copy = game;
    copy.play("Bd3");
    assert(copy.occupants(10).at(0).state == NEMOROTH_STATE_STATUE && game.occupants(10).at(0).state == 0);
    assert(Game::from_record(copy.pgn()).moves() == std::vector<Move>{leap});
    assert(Game::record_warnings(copy.pgn()).empty());
    assert(Game::record_warnings("1. Bd3 Gb6 3. Be5").at(0).find("numbered") != std::string::npos);
    game = copy;
    assert(copy.undo() == leap && game.state().plies == 1);
    assert(game.diagram(NEMOROTH_DIAGRAM_SVG).rfind("<svg", 0) == 0);

    const Game bled("7h/8/8/8/8/8/8/H7 w a1:7");
    assert(bled.ichor(0) == 7 && bled.compelled(NEMOROTH_COLOR_WHITE).at(0).on_ichor);
    const Game lost("7h/8/8/8/8/8/8/8 w");
    assert(lost.is_over() && !Engine().analyse(lost, {}).best);
}

static void failures_are_thrown() {
    Game game;
    assert(thrown_by([] { Game("nonsense"); }).status() == NEMOROTH_STATUS_INVALID_POSITION);
    assert(thrown_by([&] { game.play("a1a2"); }).reason() == NEMOROTH_REASON_OCCUPIED);
    assert(thrown_by([&] { game.play(std::string("Bd3\0x", 5)); }).status() == NEMOROTH_STATUS_INVALID_UTF8);
    assert(thrown_by([&] { game.undo(); }).status() == NEMOROTH_STATUS_NOT_FOUND);
    const Game moved = std::move(game);
    assert(thrown_by([&] { game.fen(); }).status() == NEMOROTH_STATUS_NULL_POINTER);
    Options options;
    options.level = 11;
    assert(thrown_by([&] { Engine{options}; }).status() == NEMOROTH_STATUS_OUT_OF_RANGE);
}

static void searches_report_each_depth() {
    Options options;
    options.lines = 2;
    Engine engine(options);
    assert(engine.options().lines == 2 && !engine.analysis());
    std::vector<std::uint32_t> depths;
    const auto found = engine.analyse(Game(), Limits::to_depth(3), [&](auto &so_far) { depths.push_back(so_far.depth); });
    assert((depths == std::vector<std::uint32_t>{1, 2, 3}));
    assert(found.lines.size() == 2 && found.best == found.lines[0].pv.at(0));
    assert(engine.analyse(Game(), Limits::for_time(-5ms)).best);
}

static void threads_find_a_certain_win() {
    Options options;
    options.threads = 2;
    Engine engine(options);
    assert(engine.options().threads == 2);
    const Line won = engine.analyse(Game("8/8/8/8/8/8/h7/L7 w"), Limits::to_depth(3)).lines.at(0);
    assert(won.mate == 1 && won.winning_chance == 1);
    const Line open = engine.analyse(Game(), Limits::to_depth(3)).lines.at(0);
    assert(open.winning_chance > 0 && open.winning_chance < 1);
}

static void networks_are_loaded_or_refused(const std::string &network, const std::string &other_file) {
    Engine engine;
    const auto nodes = [&] { return engine.analyse(Game(), Limits::to_depth(4)).nodes; };
    const std::uint64_t usual = nodes();
    engine.load_network(network);
    assert(nodes() == usual);
    assert(thrown_by([&] { engine.load_network(other_file); }).status() == NEMOROTH_STATUS_INVALID_NETWORK);
    assert(thrown_by([&] { engine.load_network(""); }).status() == NEMOROTH_STATUS_UNREADABLE_FILE);
    assert(thrown_by([&] { engine.load_book(network); }).status() == NEMOROTH_STATUS_INVALID_BOOK);
    engine.reset_book();
    engine.reset_network();
    assert(nodes() == usual);
}

static void a_callbacks_exception_ends_the_search_and_reaches_the_caller() {
    Engine engine;
    const auto fail = [](const Analysis &) { throw 42; };
    assert(thrown_by<int>([&] { engine.analyse(Game(), {}, fail); }) == 42);
    engine.start(Game(), {}, fail);
    assert(thrown_by<int>([&] { engine.wait(); }) == 42);
    assert(engine.wait_for(0ms) && engine.analyse(Game(), Limits::to_depth(2)).depth == 2);
}

static void a_running_search_survives_refusals_moves_and_destruction() {
    const auto held = std::make_shared<std::atomic<int>>(0);
    const auto count = [held](const Analysis &) { ++*held; };
    Engine engine;
    engine.start(Game(), {}, count);
    assert(thrown_by([&] { engine.start(Game(), {}); }).status() == NEMOROTH_STATUS_BUSY);
    assert(!engine.wait_for(0ms) && held.use_count() == 3);

    Engine moved = std::move(engine);
    std::async(std::launch::async, [&] { moved.stop(); }).get();
    moved.wait();
    assert(moved.analysis().value().best);

    moved.start(Game(), {}, count);
    moved = Engine();
    Engine().start(Game(), {}, count);
    assert(held.use_count() == 2);
}

static void tables_answer_for_their_positions() {
    const endgame::Table rook({"rook"});
    assert(rook.stats().longest_mate == 16 && rook.histogram().size() == 17 && rook.legend() == "R=R");
    assert(rook.histogram(NEMOROTH_COLOR_BLACK).at(0) == rook.stats().checkmates);
    const std::string late = "8/8/8/4k3/8/8/8/R3K3 w - - 95 120";
    assert(rook.prepare() > 0 && rook.dtz(late) == 27 && !rook.dtz("8/8/8/8/8/8/6k1/K6R b"));
    assert(rook.probe(late).category == NEMOROTH_CATEGORY_CURSED_WIN);
    assert(rook.categories(late).at(0) == NEMOROTH_CATEGORY_CURSED_WIN);
    std::string fen = "k7/8/2K5/8/8/8/8/7R w";
    assert(rook.probe(fen).plies == 3 && rook.moves(fen).size() == 21);
    for (const auto &move : rook.mating_line(fen)) fen = rook.play(fen, move.algebraic);
    assert(rook.probe(fen).result == NEMOROTH_TABLE_RESULT_LOSS && rook.moves(fen).empty());
    assert(endgame::Table({"archbishop", "N"}, 5, 4).legend() == "A=BN,N=N");
    assert(endgame::Table::for_position("k3/4/1K2/3Z w", "Z=RN").stats().files == 4);

    const std::string knights = "8/8/8/4k3/8/3K4/8/1N4N1 w";
    assert(endgame::material(knights).draw && !endgame::material(knights, "", NEMOROTH_DRAW_RULE_FIDE).draw);
    assert(endgame::material("k3/4/1K2/3A w", "A=alfil").verdict == NEMOROTH_VERDICT_DEAD);
    assert(endgame::betza_notes("KBNK").empty() && endgame::betza_notes("fK").find("fWfF") != std::string::npos);
}

static void tables_are_refused_or_cancelled_by_exceptions() {
    endgame::Options options;
    options.threads = 2;
    options.memory_mb = 1;
    const auto until_five = [](const endgame::Report &report) {
        if (report.mate_in == 5) throw 42;
    };
    assert(thrown_by<int>([&] { endgame::Table({"R"}, 8, 8, options, until_five); }) == 42);
    assert(thrown_by([&] { endgame::Table({"B", "N"}, 16, 16, options); }).status() == NEMOROTH_STATUS_TOO_LARGE);
    endgame::Options fairy;
    fairy.black_king = "N";
    endgame::Table({"R", "vs", "B"}, 6, 6, fairy).save("saved.table");
    const auto opened = endgame::Table::open("saved.table");
    assert(opened.stats().white_won == 821412 && opened.stats().outlook == NEMOROTH_OUTLOOK_NEARLY_ALWAYS);
    assert(opened.probe(opened.won_position(12)).plies == 23);
    assert(endgame::search_material("k7/1Q6/8/8/8/8/8/7K b").verdict == NEMOROTH_VERDICT_DEAD);
    assert(endgame::named_pieces().find("cannon=mRcpR\n") != std::string::npos);
    assert(thrown_by([] { endgame::Table({"zB"}); }).status() == NEMOROTH_STATUS_INVALID_PIECE);
    endgame::Table rook({"R"}, 4, 4);
    assert(thrown_by([&] { rook.moves("nonsense"); }).status() == NEMOROTH_STATUS_INVALID_POSITION);
    assert(thrown_by([&] { rook.play("k3/4/1K2/3R w", "Ka3"); }).status() == NEMOROTH_STATUS_NO_SUCH_MOVE);
    const endgame::Table moved = std::move(rook);
    assert(thrown_by([&] { rook.legend(); }).status() == NEMOROTH_STATUS_NULL_POINTER);
}

static void solvers_prove_and_are_stopped() {
    Solver solver(4);
    SolveLimits limits;
    limits.first_moves = 1;
    const Game trap = Game::from_record("1. Bd3 Gb6 2. Be5");
    const Solution won = solver.solve(trap, limits);
    assert(won.result == NEMOROTH_FATE_WIN && won.mate_in == 4 && won.shortest && won.pv.size() == 7);
    assert(won.winning == std::vector<Move>{trap.parse_move("Gd4")} && won.undecided.empty());
    assert(solver.proof(trap, {}).find("2. Be5 Gd4+ 3. ") != std::string::npos);

    const Solution open = solver.solve(Game(), {}, [&](const Solution &so_far) {
        assert(thrown_by([&] { solver.solve(trap, {}); }).status() == NEMOROTH_STATUS_BUSY);
        if (so_far.no_win_within == 1) solver.stop();
    });
    assert(open.result == NEMOROTH_FATE_UNKNOWN && open.no_win_within >= 1);
    assert(thrown_by<int>([&] { solver.solve(Game(), {}, [](const Solution &) { throw 42; }); }) == 42);
    assert(thrown_by([&] { solver.proof(Game(), SolveLimits::for_time(1ms)); }).status() == NEMOROTH_STATUS_NOT_FOUND);
    limits.within = 101;
    assert(thrown_by([&] { solver.solve(trap, limits); }).status() == NEMOROTH_STATUS_OUT_OF_RANGE);
    assert(nemoroth_solver_solve(solver.get(), Game().get(), nullptr, nullptr, nullptr, nullptr, nullptr) ==
           NEMOROTH_STATUS_NULL_POINTER);
}

static void proofs_are_checked_and_losses_explained() {
    Solver solver(4);
    solver.set_threads(2);
    const Game lost = Game::from_record("1. Bd3 Gb6 2. Be5 Gd4");
    for (const std::string &text : {solver.proof(lost, {}), solver.proof_graph(lost, {})}) {
        const Proof proof = Proof::check(text);
        assert(proof.winner == NEMOROTH_COLOR_BLACK && proof.mate_in == 3 && proof.game.fen() == lost.fen());
    }
    assert(thrown_by([] { Proof::check("1. Bd3 1-0"); }).status() == NEMOROTH_STATUS_INVALID_PROOF);
    const Why why = solver.why(lost);
    assert(why.doomed == 1u << 11 && why.threat == NEMOROTH_NO_MOVE && why.solution.mate_in == 3);
    assert(why.text.find("Human on d2") != std::string::npos);

    Game before = lost;
    const Move trap = before.undo();
    const Explanation hint = Engine().explain(before, NEMOROTH_NO_MOVE, Limits::to_depth(8));
    assert(hint.best == trap && hint.line.moves == std::vector<Move>{trap} && hint.score.mate > 0);
    assert(hint.facts[0].kind == NEMOROTH_FACT_KIND_TRAPPED && hint.facts[0].piece.square == 11);
    assert(hint.line.arrows[1][0].head == 11 && hint.text.find("Human on d2") != std::string::npos);
    assert(thrown_by([&] { Engine().explain(lost, trap); }).status() == NEMOROTH_STATUS_ILLEGAL_MOVE);
}

static void reviews_annotate_and_are_cancelled() {
    Engine engine;
    const std::string text = "1. Bd3 {Mine.} Gb6 2. Be5 Gd4";
    Limits limits;
    limits.nodes = 30000;
    std::size_t calls = 0;
    const Review review = engine.review(text, limits, [&](const nemoroth_review_report &report) {
        assert(report.done == calls++ && report.total == 5);
    });
    assert(calls == 6 && review.plies.size() == 5 && review.lost_after == 3u);
    assert(review.plies[4].winner == NEMOROTH_COLOR_BLACK && review.plies[4].mate_in == 3);
    assert(review.plies[3].judgement != NEMOROTH_JUDGEMENT_NONE && !review.plies[3].better.empty());
    const auto point = Review::from_notes(Record::read(review.pgn))->turning_points.back();
    assert(point.ply == 3 && point.color == NEMOROTH_COLOR_WHITE && move_text(point.refutation.at(0)) == "b6d4");
    assert(point.reason->text == review.turning_points.back().reason->text && !point.reason->facts.empty());
    assert(review.pgn.find("{Mine.}") != std::string::npos && engine.review(review.pgn, limits).pgn == review.pgn);

    const auto stop = [&](const nemoroth_review_report &) { engine.stop(); };
    assert(thrown_by([&] { engine.review(text, {}, stop); }).status() == NEMOROTH_STATUS_CANCELLED);
    assert(thrown_by<int>([&] { engine.review(text, {}, [](const nemoroth_review_report &) { throw 42; }); }) == 42);
}

static void comments_have_typed_values() {
    Record record = Record::read("{[%review 2 white=0.5]} 1. Bd3 {Bold [%clk 4:59] [%eval #-3,9] [%cal Re1d3]}");
    const Node node = record.line_after().at(0);
    assert(record.text(node) == "Bold" && record.clock(node) == std::chrono::seconds(299));
    assert(record.eval(node)->mate == -3 && record.eval(node)->depth == 9 && !record.eval(Record::root));
    assert(record.arrows(node).at(0).head == 19 && record.arrows(node).at(0).color == NEMOROTH_ARROW_COLOR_RED);
    assert(!Review::from_notes(record));

    record.set_text(node, "Rash [%review 2 white=0.25]");
    record.set_clock(node, std::nullopt);
    record.set_eval(node, Eval::estimate(-40));
    record.set_arrows(node, {{0, 0, NEMOROTH_ARROW_COLOR_BLUE}});
    assert(record.comment(node) == "Rash [%review 2 white=0.25]\n[%eval -0.40]\n[%csl Ba1]");
    assert(Review::from_notes(record)->plies.at(1).white_chance < 0.26);
    assert(thrown_by([&] { record.set_arrows(node, {{0, 64, 0}}); }).status() == NEMOROTH_STATUS_OUT_OF_RANGE);
    assert(thrown_by([&] { record.clock(99); }).status() == NEMOROTH_STATUS_OUT_OF_RANGE);
}

static void records_are_trees() {
    Record record = Record::read("[White \"Ann\"]\n{Hello} 1. Bd3 {Bold} Gb6 ({Or} 1... Bd6 $1) 3. Be5 *");
    const Record original = record;
    assert(record.tag("white") == "Ann" && !record.tag("Black") && record.warnings().size() == 1);
    const Node first = record.line_after().at(0), side = record.children(first).at(1);
    assert(record.comment(Record::root) == "Hello" && record.comment(side, NEMOROTH_COMMENT_BEFORE) == "Or");
    assert(move_text(record.move(side)) == "e8d6" && record.parent(side) == first && !record.parent(Record::root));
    assert(record.nags(side) == std::vector<std::uint8_t>{1} && record.game_at(side).moves().size() == 2);

    const Node added = record.add(side, "Hhh3");
    record.set_comment(side, "One\n\nTwo");
    record.set_nags(added, {4});
    record.promote(side);
    record.set_winner(NEMOROTH_COLOR_BLACK);
    assert(thrown_by([&] { record.set_tag("Variant", "Chess"); }).status() == NEMOROTH_STATUS_PROTECTED_TAG);
    assert(record.remove_tag("White") && !record.remove_tag("Result") && record.winner() == NEMOROTH_COLOR_BLACK);
    const Record again = Record::read_all(original.pgn() + "\n" + record.pgn()).at(1);
    assert(again.pgn() == record.pgn() && again.comment(again.line_after().at(1)) == "One\n\nTwo");
    assert(again.game().moves().back() == record.move(added) && again.pgn().find("(1... Gb6 2. Be5)") != std::string::npos);
    assert(thrown_by([&] { record.add(added, record.move(first)); }).status() == NEMOROTH_STATUS_ILLEGAL_MOVE);
    record.remove(side);
    assert(thrown_by([&] { record.move(added); }).status() == NEMOROTH_STATUS_OUT_OF_RANGE);
    assert(record.game().moves() == original.game().moves() && original.children(first).size() == 2);
}

static void a_batch_fills_arrays_as_its_games_do() {
    Batch batch(2);
    std::vector<std::uint8_t> steps(2, 9), planes(2 * NEMOROTH_PLANES * 64), masks(2 * NEMOROTH_MOVE_INDICES);
    Game game;
    const auto index = game.move_index(game.parse_move("Gb3"));
    batch.step({132, index}, steps.data(), planes.data(), masks.data());
    game.play(game.move_at(index));
    assert(batch.game(1).key() == game.key() && game.occurrences() == 1 && steps[1] == NEMOROTH_STEP_CONTINUES);
    auto own_planes = planes, own_masks = masks;
    game.planes(&own_planes[NEMOROTH_PLANES * 64]);
    game.legal_mask(&own_masks[NEMOROTH_MOVE_INDICES]);
    assert(own_planes == planes && own_masks == masks);
    assert(thrown_by([&] { batch.step({133, 133}, nullptr, nullptr, nullptr); }).reason() == NEMOROTH_REASON_NO_PIECE);
    Engine engine;
    assert(engine.evaluate(game).centipawns == engine.evaluate(game.mirror(NEMOROTH_MIRROR_SIDES)).centipawns);
}

static void a_file_that_changed_is_not_replaced(const std::string &path) {
    save_file(path, "old");
    assert(thrown_by([&] { save_file(path, "lost", ""); }).status() == NEMOROTH_STATUS_UNWRITABLE_FILE);
    save_file(path, Record().pgn(), "old");
    save_file(path, "", Record().pgn());
}

static void a_batch_keeps_the_end_of_a_game_until_it_is_reset() {
    Batch batch(1, Game(), 1);
    Game game;
    std::vector<std::uint8_t> planes(NEMOROTH_PLANES * 64), own(planes);
    batch.step({132}, nullptr, nullptr, nullptr);
    game.play(game.move_at(132));
    batch.observe_final(planes.data(), nullptr);
    game.planes_for(NEMOROTH_COLOR_BLACK, own.data());
    assert(planes == own && batch.final_game(0).key() == game.key() && batch.game(0).moves().empty());
    batch.reset();
    assert(batch.final_game(0).moves().empty());
}

static void a_tablebase_keeps_what_it_makes(const std::string &folder) {
    const std::string fen = "k3/4/1K2/3R w";
    assert(endgame::Tablebase(folder).probe(fen).plies == 1);
    const endgame::Tablebase again(folder);
    assert(again.table(fen, [](const endgame::Report &) { assert(false); }).dtz(fen) == 1);
    nemoroth_probe probe{};
    probe.size = sizeof probe;
    assert(!nemoroth_tablebase_probe(again.get(), fen.c_str(), nullptr, nullptr, &probe, nullptr) && probe.plies == 1);
    assert(thrown_by([&] { again.probe("k3/4/4/4 w"); }).status() == NEMOROTH_STATUS_INVALID_POSITION);
}

int main(int argc, char **argv) {
    assert(argc == 2);
    games_are_values();
    records_are_trees();
    comments_have_typed_values();
    a_file_that_changed_is_not_replaced(std::string(argv[0]) + ".pgn");
    a_batch_fills_arrays_as_its_games_do();
    a_batch_keeps_the_end_of_a_game_until_it_is_reset();
    failures_are_thrown();
    searches_report_each_depth();
    threads_find_a_certain_win();
    networks_are_loaded_or_refused(argv[1], argv[0]);
    a_callbacks_exception_ends_the_search_and_reaches_the_caller();
    a_running_search_survives_refusals_moves_and_destruction();
    solvers_prove_and_are_stopped();
    proofs_are_checked_and_losses_explained();
    reviews_annotate_and_are_cancelled();
    tables_answer_for_their_positions();
    a_tablebase_keeps_what_it_makes(std::string(argv[0]) + ".tablebase");
    tables_are_refused_or_cancelled_by_exceptions();
}
