// A live show of the plugins in a lab's folder `plugins`, with no display and no server.
#pragma once

#include "faulty/lab.hpp"
#include "show/show.hpp"

namespace testing {

struct Stage {
    /// `places` are looked in first.
    explicit Stage(const Lab& lab, glow::PluginPlaces places = {}, glow::Size size = {8, 4})
        : catalog(lab.runners, lab.path("scans"), {}), show(catalog, liveOutput(size), 0) {
        places.folders.push_back(lab.path("plugins"));
        failureOf([&](const glow::Done& done) { catalog.scan(places, [done] { done({}); }); });
        catalog.watch();
        show.setDefaultFade(0);
    }

    static glow::Output liveOutput(glow::Size size) {
        glow::Output output = glow::Output::forPixels(size);
        output.live = true;
        return output;
    }

    std::string select(const std::string& id, const glow::Values& values = {}) {
        return failureOf([&](const glow::Done& done) { show.select({catalog.get(id), values}, done); });
    }

    std::string set(const glow::Values& values) {
        return failureOf([&](const glow::Done& done) { show.set(values, done); });
    }

    /// Waits until this effect is on, and has presented a few more frames.
    bool moves(const std::string& id) {
        if (!eventually([&] { return show.effect() && show.effect()->descriptor.id == id; })) {
            return false;
        }
        const std::uint64_t frames = show.screens.framesPresented();
        return eventually([&] { return show.screens.framesPresented() >= frames + 3; }) &&
               show.effect()->descriptor.id == id;
    }

    LogCapture log;
    glow::Catalog catalog;
    glow::Show show;
};

} // namespace testing
