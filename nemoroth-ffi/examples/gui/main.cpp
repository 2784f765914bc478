// Play Nemoroth against the engine in an SDL2 window.

#include <charconv>

#include "view.hpp"

namespace {

std::uint32_t number(const std::string &text) {
    std::uint32_t value = 0;
    const char *end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value).ptr == end && value > 0) return value;
    throw std::runtime_error("usage: gui [LEVEL [MILLISECONDS [FEN | FILE]]]");
}

/// Returns whether the window stays open.
bool handle(const SDL_Event &event, Table &table, const View &view) {
    if (event.type == SDL_MOUSEBUTTONDOWN) {
        const SDL_MouseButtonEvent &click = event.button;
        if (click.button != SDL_BUTTON_LEFT) table.deselect();
        else if (const auto square = view.square_at(click.x, click.y)) table.click(*square);
        else if (const auto choice = View::choice_at(click.x, click.y)) table.choose(*choice);
    } else if (event.type == SDL_KEYDOWN) {
        if (event.key.keysym.sym == SDLK_SPACE) table.hurry();
        if (event.key.keysym.sym == SDLK_u) table.take_back();
        if (event.key.keysym.sym == SDLK_LEFT) table.back();
        if (event.key.keysym.sym == SDLK_RIGHT) table.forward();
        if (event.key.keysym.sym == SDLK_DOWN) table.next_variation();
        if (event.key.keysym.sym == SDLK_s) table.save();
        if (event.key.keysym.sym == SDLK_q) return false;
    }
    return event.type != SDL_QUIT;
}

/// The search has a thread of its own, so meanwhile this one wakes only to show its progress.
/// SDL_WaitEvent would message the window over a second X connection, which is fatal if the window closes first.
void wait_for_input(const Table &table) {
    const Uint32 start = SDL_GetTicks();
    while (!table.thinking || SDL_GetTicks() - start < 50) {
        SDL_PumpEvents();
        if (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT)) return;
        SDL_Delay(10);
    }
}

void run(Table &table) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
    std::atexit(SDL_Quit);
    const std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window(
        SDL_CreateWindow("Nemoroth", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, View::width, View::height, 0),
        SDL_DestroyWindow);
    if (!window) throw std::runtime_error(SDL_GetError());

    View view(table);
    for (;;) {
        table.poll();
        view.draw(window.get());
        SDL_SetWindowTitle(window.get(), ("Nemoroth: " + table.status()).c_str());
        wait_for_input(table);
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (!handle(event, table, view)) return;
    }
}

} // namespace

int main(int argc, char **argv) try {
    nemoroth::Options options;
    options.level = argc > 1 ? number(argv[1]) : 3;
    const std::chrono::milliseconds time(argc > 2 ? number(argv[2]) : 1000);
    const std::string source = argc > 3 ? argv[3] : "";
    const bool is_fen = std::count(source.begin(), source.end(), '/') == 7 && source.find(' ') != source.npos &&
                        !std::filesystem::exists(source);
    GameFile file(is_fen ? "" : source);
    nemoroth::Record record = is_fen ? nemoroth::Record(nemoroth::Game(source)) : file.open();
    Table table(std::move(record), std::move(file), options, time);
    run(table);
    if (table.unsaved) std::cout << '\n' << table.record.pgn();
    return 0;
} catch (const std::exception &error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
