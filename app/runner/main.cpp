// idleglow-runner: the one process in which a plugin's code runs. Only the host starts it:
//
//     idleglow-runner HOST_PID CACHE_FOLDER MEMORY_MB [UNCONFINED_PLUGIN [hold]]
//
// The last two are for debugging. One turns the sandbox off, and names the plugin so that gdb finds it. With
// `hold`, a crash waits for gdb.
#include "base/failure.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "egl/sharing.hpp"
#include "model/descriptor_json.hpp"
#include "runner/crash_site.hpp"
#include "runner/debugging.hpp"
#include "runner/instance.hpp"
#include "runner/sandbox.hpp"
#include "runner/sound_reader.hpp"
#include "runner/source_services.hpp"

#include <cstdio>
#include <unistd.h>

namespace glow {
namespace {

class Runner {
public:
    Runner(HostLink& link, std::string plugin) : link_(link), plugin_(std::move(plugin)) {}

    void confine(const wire::Request& first, const std::string& cacheFolder, std::uint64_t memoryBytes) {
        const auto* start = std::get_if<wire::Start>(&first);
        const auto* probe = std::get_if<wire::Probe>(&first);
        confinement_ = enterSandbox(cacheFolder, memoryBytes, [&] {
            if (start != nullptr && start->gl) {
                gl(start->renderNode);
            } else if (probe != nullptr && probe->gl) {
                gl(probe->renderNode);
            }
        });
    }

    wire::Reply operator()(const wire::Scan& /*scan*/) {
        const LoadedPlugin plugin = loadPlugin(plugin_);
        for (const LoadedEffect& effect : plugin.effects) {
            announce(effect);
        }
        if (plugin.describe != nullptr) {
            link_.send(plugin.reads);
        }
        return wire::Finished{};
    }

    wire::Reply operator()(const wire::Describe& describe) {
        announce(source_.emplace(link_, describe.file).describe(loadPlugin(plugin_), "file"));
        return wire::Finished{};
    }

    wire::Reply operator()(const wire::Probe& probe) {
        wire::Probed probed = confinement_;
        if (probe.gl) {
            probed.renderer = gl(probe.renderNode).renderer();
        }
        if (!probe.copy.empty() && probed.renderer.renderNode == probe.renderNode) {
            copyOnGpu(probe.copy);
        }
        if (!probe.privateFile.empty()) {
            probed.breaches = findBreaches(probe.privateFile);
        }
        return probed;
    }

    wire::Reply operator()(const wire::Start& start) {
        LoadedPlugin plugin = loadPlugin(plugin_);
        if (!start.file.empty()) {
            create(source_.emplace(link_, start.file).describe(plugin, start.effect), start);
            return wire::Finished{};
        }
        for (LoadedEffect& effect : plugin.effects) {
            if (effect.descriptor.id == start.effect) {
                create(std::move(effect), start);
                return wire::Finished{};
            }
        }
        throw Failure::effect("its plugin no longer offers it");
    }

    wire::Reply operator()(const wire::Advance& request) {
        awaitFence();
        wire::Advanced reply = instance_.value().advance(request);
        fence = instance_->takeFence();
        return reply;
    }

    wire::Reply operator()(const wire::ReadSound& request) {
        return (sound_ ? *sound_ : sound_.emplace(link_, request.rate)).read(request);
    }

    wire::Reply operator()(const wire::Stop& /*stop*/) {
        if (instance_) {
            instance_->destroy();
        }
        return wire::Finished{};
    }

    wire::Reply operator()(const wire::Grant& /*grant*/) const {
        throw Failure::effect("it asked for a file outside a callback");
    }

    /// The request's, and then the reply's.
    FileHandle fence;

private:
    GlContext& gl(const std::string& renderNode) { return gl_ ? *gl_ : gl_.emplace(renderNode); }

    void awaitFence() {
        if (fence) {
            egl::waitFor(std::move(fence));
        }
    }

    void copyOnGpu(Size size) {
        awaitFence();
        GlContext::Texture input;
        GlContext::Texture frame;
        obtainImage(link_, wire::WantInputImage{}, input);
        obtainImage(link_, wire::WantImage{size}, frame);
        gl_->resize(size, true, &frame);
        gl_->copyToFrame(input);
        fence = gl_->finishFrame();
    }

    void create(LoadedEffect effect, const wire::Start& start) {
        GlContext* context = effect.descriptor.kind == FrameKind::gl ? &gl(start.renderNode) : nullptr;
        if (context != nullptr) {
            link_.send(context->renderer());
        }
        instance_.emplace(link_, std::move(effect), start, context);
    }

    void announce(const LoadedEffect& effect) const {
        link_.send(wire::Described{dumpJson(descriptorToJson(effect.descriptor))});
    }

    HostLink& link_;
    std::string plugin_;
    wire::Probed confinement_;
    std::optional<GlContext> gl_;
    std::optional<SourceServices> source_;
    std::optional<Instance> instance_;
    std::optional<SoundReader> sound_;
};

/// A plugin's threads and static destructors could hang or crash an ordinary exit.
[[noreturn]] void leave(int status) {
    std::fflush(stdout);
    ::_exit(status);
}

[[noreturn]] void serve(HostLink& link, const std::vector<std::string>& arguments) {
    dieWithHost(std::stoi(arguments[1]));
    const bool debug = arguments.size() > 4;
    if (debug) {
        letDebuggerAttach();
    }
    if (arguments.size() > 5) {
        holdCrashes();
    } else {
        reportCrashSites();
    }
    Runner runner(link, debug ? arguments[4] : "/proc/self/fd/" + std::to_string(wire::pluginDescriptor));
    try {
        auto request = link.next(runner.fence);
        if (request && !debug) {
            runner.confine(*request, arguments[2], std::stoull(arguments[3]) << 20);
        }
        for (; request; request = link.next(runner.fence)) {
            const wire::Reply reply = std::visit(runner, *request);
            link.send(reply, std::exchange(runner.fence, FileHandle()));
            if (std::holds_alternative<wire::Stop>(*request)) {
                break;
            }
        }
        leave(0);
    } catch (const std::exception& failure) {
        link.send(wire::Failed{clipped(failure.what(), wire::maxReasonBytes, Newlines::keep)});
        leave(1); // before the instance is destroyed, since its threads may be running
    }
}

} // namespace
} // namespace glow

int main(int argc, char** argv) {
    if (argc < 4) {
        std::fputs("idleglow-runner is started by idleglow, and is of no use by itself.\n", stderr);
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        glow::HostLink link;
        glow::serve(link, {argv, argv + argc});
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
