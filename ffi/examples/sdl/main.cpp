// Footwork in SDL2 and OpenGL. Click to take the mouse, walk with WASD, and press Escape to let go.
// With --trace, it prints a line of JSON for each frame.
#include <SDL.h>

#include <cstdio>
#include <cstring>

#include "scene.hpp"

namespace {

class Player {
public:
    Player() {
        auto tuning = fwk::filled(fwk_input_config_init);
        controls_ = fwk::create<fwk::Controls>(fwk_controls_create, &tuning);
        auto body = fwk::filled(fwk_character_config_init);
        character_ = fwk::create<fwk::Character>(fwk_character_create, &body, feet_);
        auto lens = fwk::filled(fwk_camera_config_init);
        auto chase = fwk::filled(fwk_camera_mode_init, FWK_CAMERA_PRESET_CHASE);
        camera_ = fwk::create<fwk::Camera>(fwk_camera_create, &lens, "chase", &chase);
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
        }
        if (!locked() && SDL_GetRelativeMouseMode()) SDL_SetRelativeMouseMode(SDL_FALSE);
    }

    // Moves in fixed ticks, and aims the camera at a place between the last two.
    FwkCameraView advance(FwkWorldId world, float dt, float aspect) {
        fwk::check(fwk_controls_update(controls_, dt));
        const uint32_t due = fwk::get(fwk_clock_advance, clock_, dt);
        const FwkClockInfo time = fwk::filled(fwk_clock_get_info, clock_);
        for (uint32_t tick = 0; tick < due; tick++) {
            const FwkIntent intent = fwk::filled(fwk_controls_take_intent, controls_);
            fwk::check(fwk_character_step(character_, world, &intent, time.tick_length));
            earlier_feet_ =
                std::exchange(feet_, fwk::filled(fwk_character_get_info, character_).feet);
        }
        target_.position = mix(earlier_feet_, feet_, time.alpha);
        fwk::check(fwk_camera_set_aspect(camera_, aspect));
        return fwk::filled(fwk_camera_follow, camera_, world, &target_, controls_, dt);
    }

    void draw() const {
        const FwkVec3 at = target_.position;
        ::draw(mesh_, {{at.x, at.y + 0.9f, at.z}, fwk::get(fwk_look_rotation, FwkLook{yaw(), 0})},
               0x9040D0);
    }

    bool locked() const {
        return fwk::get(fwk_controls_get_lock_state, controls_) != FWK_LOCK_STATE_FREE;
    }
    float yaw() const { return fwk::get(fwk_controls_get_look, controls_).yaw; }
    FwkVec3 feet() const { return feet_; }

private:
    FwkVec3 feet_ = {0, 0, 2}, earlier_feet_ = feet_;
    fwk::Clock clock_ = fwk::create<fwk::Clock>(fwk_clock_create, 60.0f);
    fwk::Controls controls_;
    fwk::Character character_;
    fwk::Camera camera_;
    FwkCameraTarget target_ = fwk::filled(fwk_camera_target_init);
    Mesh mesh_ = box_mesh({0.25f, 0.9f, 0.15f});
};

void trace(const Player &player, const Scene &scene, const FwkCameraView &view) {
    std::printf(R"({"locked": %d, "relative": %d, "yaw": %g)", player.locked(),
                SDL_GetRelativeMouseMode(), player.yaw());
    for (auto [name, at] : {std::pair{"feet", player.feet()},
                            {"camera", view.position},
                            {"disc", scene.smallest_disc()},
                            {"tip", scene.arm_tip()}})
        std::printf(R"(, "%s": [%g, %g, %g])", name, at.x, at.y, at.z);
    std::puts("}");
    std::fflush(stdout);
}

void run(SDL_Window *window, bool tracing) {
    fwk::check(fwk_check_version(FWK_VERSION_MAJOR, FWK_VERSION_MINOR));
    Scene scene;
    Player player;
    for (Uint64 before = SDL_GetPerformanceCounter();;) {
        for (SDL_Event event; SDL_PollEvent(&event); player.handle(event))
            if (event.type == SDL_QUIT) return;
        const Uint64 now = SDL_GetPerformanceCounter();
        const float dt = float(now - std::exchange(before, now)) / SDL_GetPerformanceFrequency();
        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        width = std::max(width, 1), height = std::max(height, 1);

        scene.advance(dt);
        const FwkCameraView view = player.advance(scene.world, dt, float(width) / height);
        begin_frame(view, width, height);
        scene.draw();
        player.draw();
        SDL_GL_SwapWindow(window);
        if (tracing) trace(player, scene, view);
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
