// Footwork in SDL2 and OpenGL. Click to take the mouse, walk with WASD, and press Escape to let go.
// With --trace, it prints a line of JSON for each frame.
#include <SDL.h>

#include <cstdio>
#include <cstring>

#include "scene.hpp"

namespace {

class Player {
public:
    explicit Player(float aspect) {
        fwk::check(fwk_player_teleport(player_, {0, 0, 2}));
        fwk::check(fwk_camera_set_mode(parts_.camera, "chase"));
        fwk::check(fwk_camera_set_aspect(parts_.camera, aspect));
    }

    void handle(const SDL_Event &event) {
        if (event.type == SDL_MOUSEBUTTONDOWN && fwk::get(fwk_controls_request_lock, controls_)) {
            const bool granted = SDL_SetRelativeMouseMode(SDL_TRUE) == 0;
            fwk::check(granted ? fwk_controls_lock_granted(controls_, nullptr)
                               : fwk_controls_unlock(controls_));
        } else if (event.type == SDL_MOUSEMOTION) {
            fwk::check(fwk_controls_mouse_motion(
                controls_, {float(event.motion.xrel), float(event.motion.yrel)}));
        } else if ((event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) &&
                   event.key.keysym.scancode < 256) {
            // A key that Footwork does not list is refused, which is fine.
            fwk_controls_key(controls_, event.key.keysym.scancode, event.type == SDL_KEYDOWN);
        } else if (event.type == SDL_WINDOWEVENT &&
                   event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            fwk::check(fwk_controls_set_focused(controls_, false));
        } else if (event.type == SDL_WINDOWEVENT &&
                   event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
            fwk::check(fwk_controls_set_focused(controls_, true));
        } else if (event.type == SDL_WINDOWEVENT &&
                   event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
            // A window with no area is refused, and the aspect stays.
            fwk_camera_set_aspect(parts_.camera, float(event.window.data1) / event.window.data2);
        }
        if (!locked() && SDL_GetRelativeMouseMode()) SDL_SetRelativeMouseMode(SDL_FALSE);
    }

    // The controls, the fixed ticks, the interpolation and the camera.
    FwkFrame frame(FwkWorldId world, float dt) {
        return fwk::filled(fwk_player_frame, player_, world, nullptr, dt);
    }

    void draw(const FwkFrame &frame) const {
        FwkPose middle = frame.model;
        middle.position.y += 0.9f;
        if (!frame.inside_target) ::draw(mesh_, middle, 0x9040D0);
    }

    bool locked() const {
        return fwk::get(fwk_controls_get_lock_state, controls_) != FWK_LOCK_STATE_FREE;
    }
    float yaw() const { return fwk::get(fwk_controls_get_look, controls_).yaw; }

private:
    fwk::Player player_ = fwk::create<fwk::Player>(fwk_player_create, nullptr);
    FwkPlayerConfig parts_ = fwk::filled(fwk_player_get_config, player_);
    FwkControlsId controls_ = parts_.controls;
    Mesh mesh_ = box_mesh({0.25f, 0.9f, 0.15f});
};

void trace(const Player &player, const Scene &scene, const FwkFrame &frame) {
    std::printf(R"({"locked": %d, "relative": %d, "yaw": %g)", player.locked(),
                SDL_GetRelativeMouseMode(), player.yaw());
    for (auto [name, at] : {std::pair{"feet", frame.model.position},
                            {"camera", frame.camera.position},
                            {"disc", scene.smallest_disc()},
                            {"tip", scene.arm_tip()}})
        std::printf(R"(, "%s": [%g, %g, %g])", name, at.x, at.y, at.z);
    std::puts("}");
    std::fflush(stdout);
}

void run(SDL_Window *window, bool tracing) {
    fwk::check(fwk_check_version(FWK_VERSION_MAJOR, FWK_VERSION_MINOR));
    Scene scene;
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    Player player(float(width) / height);
    for (Uint64 before = SDL_GetPerformanceCounter();;) {
        for (SDL_Event event; SDL_PollEvent(&event); player.handle(event))
            if (event.type == SDL_QUIT) return;
        const Uint64 now = SDL_GetPerformanceCounter();
        const float dt = float(now - std::exchange(before, now)) / SDL_GetPerformanceFrequency();
        SDL_GL_GetDrawableSize(window, &width, &height);
        width = std::max(width, 1), height = std::max(height, 1);

        scene.advance(dt);
        const FwkFrame frame = player.frame(scene.world, dt);
        begin_frame(frame, width, height);
        scene.draw();
        player.draw(frame);
        SDL_GL_SwapWindow(window);
        if (tracing) trace(player, scene, frame);
        SDL_Delay(2);
    }
}

} // namespace

int main(int count, char **arguments) {
    SDL_Window *window = nullptr;
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24) == 0)
        window = SDL_CreateWindow("Footwork in SDL", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                  960, 540, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!window || !SDL_GL_CreateContext(window)) {
        std::fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    run(window, count > 1 && std::strcmp(arguments[1], "--trace") == 0);
    SDL_Quit();
    return 0;
}
