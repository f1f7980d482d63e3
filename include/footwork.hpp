// Move-only C++17 owners for the objects of footwork.h, which is the manual.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
//     auto world = fwk::create<fwk::World>(fwk_world_create);
//     auto config = fwk::filled(fwk_character_config_init);
//     auto player = fwk::create<fwk::Character>(fwk_character_create, &config, FwkVec3{0, 0, 0});
//     fwk::throw_if_failed(fwk_character_step(player, world, &intent, dt));
//     FwkVec3 feet = fwk::filled(fwk_character_get_info, player).feet;
//
// Those helpers throw fwk::Error. Without exceptions, pass an owner's put() to the C call:
//
//     fwk::World world;
//     if (fwk_world_create(world.put()) != FWK_STATUS_OK) ...

#ifndef FOOTWORK_HPP
#define FOOTWORK_HPP

#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "footwork.h"

namespace fwk {

// Holds an id, converts to it, and destroys its object. Let no call be using the object then.
template <typename Id, auto Destroy>
class Owner {
public:
    Owner() noexcept = default;
    explicit Owner(Id id) noexcept : id_(id) {}
    Owner(Owner &&other) noexcept : id_(other.release()) {}
    Owner(const Owner &) = delete;
    Owner &operator=(const Owner &) = delete;
    ~Owner() { reset(); }

    Owner &operator=(Owner &&other) noexcept {
        reset(other.release());
        return *this;
    }

    Id get() const noexcept { return id_; }
    operator Id() const noexcept { return id_; }
    explicit operator bool() const noexcept { return id_.bits != 0; }

    // Gives up the object without destroying it.
    [[nodiscard]] Id release() noexcept { return std::exchange(id_, Id{}); }

    // Destroys the object, if there is one, and holds `id` instead.
    void reset(Id id = Id{}) noexcept {
        if (Id old = std::exchange(id_, id); old.bits != 0) Destroy(old);
    }

    // Empties this owner, and returns where a call that creates an object should write its id.
    Id *put() noexcept {
        reset();
        return &id_;
    }

private:
    Id id_{};
};

using World = Owner<FwkWorldId, fwk_world_destroy>;
using Shape = Owner<FwkShapeId, fwk_shape_destroy>;
using Character = Owner<FwkCharacterId, fwk_character_destroy>;
using Controls = Owner<FwkControlsId, fwk_controls_destroy>;
using Camera = Owner<FwkCameraId, fwk_camera_destroy>;
using Player = Owner<FwkPlayerId, fwk_player_destroy>;
using Correction = Owner<FwkCorrectionId, fwk_correction_destroy>;
using Remote = Owner<FwkRemoteId, fwk_remote_destroy>;
using Clock = Owner<FwkClockId, fwk_clock_destroy>;
using Locomotion = Owner<FwkLocomotionId, fwk_locomotion_destroy>;
using Path = Owner<FwkPathId, fwk_path_destroy>;
using Tween = Owner<FwkTweenId, fwk_tween_destroy>;
using Plan = Owner<FwkPlanId, fwk_plan_destroy>;
using Hanoi = Owner<FwkHanoiId, fwk_hanoi_destroy>;

// A game's own mode, from anything callable as `mode(FwkMoverId, const FwkIntent &, float dt)`. It
// must outlive the step. An exception that it throws fails the step, with its what().
template <typename Mode>
FwkMovement movement(Mode &mode) noexcept {
    auto tick = [](void *user, FwkMoverId mover, const FwkIntent *intent, float dt) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            (*static_cast<Mode *>(user))(mover, *intent, dt);
        } catch (const std::exception &error) {
            fwk_mover_fail(mover, error.what());
        } catch (...) {
            fwk_mover_fail(mover, "it threw an exception");
        }
#else
        (*static_cast<Mode *>(user))(mover, *intent, dt);
#endif
    };
    return {tick, const_cast<std::remove_const_t<Mode> *>(&mode)};
}

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)

// A failed call's status, with its message as what().
class Error : public std::runtime_error {
public:
    explicit Error(FwkStatus status) : std::runtime_error(fwk_last_error()), status_(status) {}
    FwkStatus status() const noexcept { return status_; }

private:
    FwkStatus status_;
};

inline void throw_if_failed(FwkStatus status) {
    if (status != FWK_STATUS_OK) throw Error(status);
}

// The same by a shorter name. The brackets keep it from a macro such as Unreal's `check`.
inline void(check)(FwkStatus status) { throw_if_failed(status); }

namespace detail {
// What the parameter `FromEnd` places before the end points at.
template <std::size_t FromEnd, typename... Parameters>
using Output = std::remove_pointer_t<
    std::tuple_element_t<sizeof...(Parameters) - FromEnd, std::tuple<Parameters...>>>;
} // namespace detail

// Calls a function whose last parameter receives a new id, and returns that id's owner.
template <typename Owned, typename Function, typename... Arguments>
Owned create(Function function, const Arguments &...arguments) {
    Owned owner;
    throw_if_failed(function(arguments..., owner.put()));
    return owner;
}

// Calls a function whose last parameter receives a value, and returns the value.
template <typename... Parameters, typename... Arguments>
auto get(FwkStatus (*function)(Parameters...), const Arguments &...arguments) {
    detail::Output<1, Parameters...> value{};
    throw_if_failed(function(arguments..., &value));
    return value;
}

// Calls a function whose last two parameters are a struct and its size, and returns the struct.
template <typename... Parameters, typename... Arguments>
auto filled(FwkStatus (*function)(Parameters...), const Arguments &...arguments) {
    detail::Output<2, Parameters...> value{};
    throw_if_failed(function(arguments..., &value, sizeof value));
    return value;
}

// Calls a function that ends in a buffer, its capacity, perhaps an element's size, and a count, and
// returns the whole list. This allocates, so pass a buffer of your own in every frame's calls.
template <typename... Parameters, typename... Arguments>
auto listed(FwkStatus (*function)(Parameters...), const Arguments &...arguments) {
    constexpr std::size_t rest = sizeof...(Parameters) - sizeof...(Arguments);
    using Item = detail::Output<rest, Parameters...>;
    auto fill = [&](Item *buffer, std::size_t capacity) {
        if constexpr (rest == 4) {
            return get(function, arguments..., buffer, capacity, uint32_t{sizeof(Item)});
        } else {
            return get(function, arguments..., buffer, capacity);
        }
    };
    std::vector<Item> items(fill(nullptr, 0));
    items.resize(fill(items.data(), items.size()));
    return items;
}

#endif

} // namespace fwk

#endif
