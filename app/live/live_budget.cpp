#include "engine/cpu_budget.hpp"
#include "host/posix_usage.hpp"
#include "live/live_context.hpp"

#include <QCoreApplication>

namespace glow {
namespace {

constexpr std::chrono::seconds sampleInterval{1};

class LiveBudget {
public:
    explicit LiveBudget(LiveContext& live) : live_(live) {
        sampling_.callOnTimeout([this] { sample(); });
        const auto watch = [this](ServedOutput& served) {
            subscriptions_.push_back(served.output.scene.changed.add([this] { apply(); }));
        };
        watch(live.outputs.first());
        subscriptions_.push_back(live.outputs.added.add(watch));
        subscriptions_.push_back(live.reconfigured.add([this](const Settings&) { apply(); }));
        apply();
    }

private:
    std::vector<SlotPtr> everySlot() const {
        std::vector<SlotPtr> all;
        for (const ServedOutput* served : live_.outputs.all()) {
            for (const LayerPtr& layer : served->output.scene.layers()) {
                std::ranges::copy(layer->allSlots(), std::back_inserter(all));
            }
        }
        return all;
    }

    CpuBudget::Show show() const {
        CpuBudget::Show all;
        for (const ServedOutput* served : live_.outputs.all()) {
            all.pixels = std::max(all.pixels, static_cast<double>(served->output.format().pixels.area()));
            all.fps = std::max(all.fps, served->output.wantedRate());
        }
        for (const SlotPtr& slot : everySlot()) {
            all.look += (slot->effect() ? slot->effect()->descriptor.id : "") + " ";
        }
        return all;
    }

    void apply() {
        const bool limited = live_.workspace.settings.cpuBudget.has_value();
        const CpuBudget::Limits limits = limited ? budget_.limitsFor(show().look) : CpuBudget().limitsFor({});
        for (ServedOutput* served : live_.outputs.all()) {
            served->output.setLimits(limits);
        }
        if (!limited) {
            sampling_.stop();
        } else if (!sampling_.isActive()) {
            sampling_.start(sampleInterval);
        }
    }

    /// A second in which effects started, faded or rested says nothing of what they cost.
    void sample() {
        std::map<int, std::chrono::nanoseconds> times{
            {static_cast<int>(QCoreApplication::applicationPid()), {}}};
        for (const SlotPtr& slot : everySlot()) {
            times[slot->runnerPid()];
        }
        times.erase(0);
        Clock::Time::duration used{};
        bool comparable = times.size() == times_.size();
        for (auto& [pid, time] : times) {
            time = cpuTimeOf(pid);
            comparable = comparable && times_.contains(pid);
            used += time - times_[pid];
        }
        const auto& outputs = live_.outputs.all();
        const bool steady =
            std::ranges::none_of(outputs,
                                 [](const ServedOutput* each) {
                                     return each->output.scene.selecting() || each->output.scene.fading();
                                 }) &&
            !std::ranges::all_of(outputs, [](const ServedOutput* each) { return each->output.resting(); });
        const Clock::Time now = std::chrono::steady_clock::now();
        if (const auto budget = live_.workspace.settings.cpuBudget;
            budget && comparable && steady && wasSteady_) {
            budget_.observe(show(), toSeconds(used) / toSeconds(now - sampled_), *budget);
            apply();
        }
        wasSteady_ = steady;
        times_ = times;
        sampled_ = now;
    }

    LiveContext& live_;
    CpuBudget budget_;
    std::map<int, std::chrono::nanoseconds> times_;
    Clock::Time sampled_;
    bool wasSteady_ = false;
    QTimer sampling_;
    std::vector<Subscription> subscriptions_;
};

} // namespace

Subscription liveBudget(LiveContext& live) { return std::make_shared<LiveBudget>(live); }

} // namespace glow
