// The sections of `doctor` about plugins and what they run in.
#include "base/text.hpp"
#include "cli/doctor/diagnosis.hpp"
#include "desktop/setup/command_quoting.hpp"
#include "host/scan.hpp"
#include "live/workspace.hpp"

#include <QTemporaryFile>

namespace glow {
namespace {

using Level = Finding::Level;

struct ProbeResult {
    wire::Probed probed;
    std::string problem;
};

ProbeResult probeWith(const RunnerOptions& options, const wire::Probe& probe) {
    ProbeResult result;
    RunnerProcess::Handle runner;
    try {
        await([&](const Done& done) {
            runner = probeMachine(options, probe, [&result, done](wire::Probed probed, std::string problem) {
                result = {std::move(probed), std::move(problem)};
                done({});
            });
        });
    } catch (const Failure& failure) {
        result.problem = failure.what();
    }
    return result;
}

/// The advice in a message comes after its first semicolon.
Finding splitAdvice(Level level, const std::string& message, const std::string& otherwise) {
    const std::size_t at = message.find("; ");
    return {level, message.substr(0, at), at == std::string::npos ? otherwise : message.substr(at + 2)};
}

Finding setAsideFinding(const std::string& id, const std::string& reason) {
    return {Level::warning, id + ": " + reason,
            "`idleglow validate " + id +
                "` may show why; it is tried again later, or at once if you retry it on the page"};
}

} // namespace

Findings diagnoseSandbox(Workspace& workspace) {
    // A test file beside the token, or else anywhere, that a real runner then tries to read.
    std::error_code ignored;
    std::filesystem::create_directories(workspace.folders.sharedState, ignored);
    QTemporaryFile testFile(QString::fromStdString(workspace.folders.sharedState / ".doctor"));
    if (!testFile.open()) {
        testFile.setFileTemplate(
            QString::fromStdString(std::filesystem::temp_directory_path(ignored) / "idleglow"));
    }
    const std::string decoyFile = testFile.open() ? testFile.fileName().toStdString() : "";
    const auto [probed, problem] = probeWith(workspace.catalog.runners(), {false, decoyFile});
    if (!problem.empty()) {
        return {{Level::problem, "no effect can run: " + problem, "reinstall idleglow"}};
    }
    const std::string gap = sandboxGap(probed);
    const std::string hiding = probed.landlockAbi > 0
                                   ? "Landlock (ABI " + std::to_string(probed.landlockAbi) + ")"
                                   : "a mount namespace, in place of Landlock,";
    Findings findings{gap.empty() ? Finding{Level::ok, hiding + " and seccomp are on"}
                                  : splitAdvice(Level::warning, gap, "")};
    if (decoyFile.empty()) {
        findings.push_back({Level::warning, "the sandbox was not tested: no file could be made to test it on",
                            "make " + workspace.folders.sharedState.string() + " writable"});
    } else if (probed.breaches.empty()) {
        findings.push_back({Level::ok,
                            "in a test, a runner could not read or change your files, open sockets, "
                            "start programs or signal other processes"});
    } else {
        findings.push_back({gap.empty() ? Level::problem : Level::warning,
                            "in a test, a runner could " + joined(probed.breaches),
                            gap.empty()
                                ? "keep your home and XDG folders out of /usr and the other system folders"
                                : "install only plugins that you trust"});
    }
    return findings;
}

Findings diagnoseRunnerGl(Workspace& workspace) {
    RunnerOptions unconfined = workspace.catalog.runners();
    unconfined.debug = true; // no plugin is loaded
    const ProbeResult within = probeWith(workspace.catalog.runners(), {true});
    const auto& [renderer, softwareCause, renderNode] = within.probed.renderer;
    if (within.problem.empty() && softwareCause.empty()) {
        return {{Level::ok, renderer}};
    }
    // With no watchdog, a driver that hangs would hang us.
    const ProbeResult without =
        within.problem.starts_with("it hung") || within.problem.starts_with("it was stopped")
            ? within
            : probeWith(unconfined, {true});
    if (without.problem.empty() &&
        (!within.problem.empty() || without.probed.renderer.softwareCause.empty())) {
        return {
            {within.problem.empty() ? Level::warning : Level::problem,
             "the driver " + without.probed.renderer.name +
                 " works without the sandbox, but not within it, so gl effects " +
                 (within.problem.empty() ? "fall back to " + renderer : "cannot run"),
             "the sandbox shows a driver only the system's folders, so install it under /usr, and unset any "
             "variable that points EGL elsewhere, such as __EGL_VENDOR_LIBRARY_FILENAMES\nif it is there "
             "already, "
             "it needs a call that the sandbox refuses: report that, with the EPERM and EACCES lines of "
             "`strace -f idleglow doctor`\nmeanwhile, --debug runs effects that you trust with no sandbox"}};
    }
    if (!within.problem.empty()) {
        return {splitAdvice(Level::problem, "no gl effect can run: " + within.problem,
                            "update the GPU's driver")};
    }
    return {{Level::warning, renderer + " is software, so gl effects cost far more CPU: " + softwareCause,
             "if this machine has a GPU, install its driver, and see that you may open /dev/dri/renderD128 "
             "(on Debian, by joining the group `render`)"}};
}

Findings diagnosePlugins(Workspace& workspace) {
    Catalog& catalog = workspace.catalog;
    std::vector<std::string> ids;
    int files = 0;
    Findings findings;
    for (const EffectPtr& effect : catalog.effects()) {
        const std::string& id = effect->descriptor.id;
        if (catalog.isSetAside(*effect)) {
            findings.push_back(setAsideFinding(id, catalog.unavailableReason(*effect)));
        } else if (!effect->descriptor.flaw.empty()) {
            findings.push_back({Level::warning, id + " does not work: " + effect->descriptor.flaw,
                                "fix or delete " + effect->plugin->path.string()});
        } else if (effect->plugin->source) {
            ++files;
        } else {
            ids.push_back(id);
        }
    }
    if (files > 0) {
        ids.push_back(std::to_string(files) +
                      (files == 1 ? " file that is an effect" : " files that are effects"));
    }
    for (const auto& [file, reason] : catalog.skipped()) {
        const bool own = file.parent_path() == workspace.folders.plugins();
        findings.push_back(
            {Level::warning, "skipped " + file.string() + ": " + reason,
             "get another build from its author, or " +
                 (own ? "run `idleglow uninstall " + shellWord(file.filename()) + "`" : "delete the file")});
    }
    findings.insert(findings.begin(), ids.empty() ? Finding{Level::problem, "there is no effect to show",
                                                            "reinstall idleglow; its own belong in " +
                                                                installed(IDLEGLOW_PLUGIN_DIR).string()}
                                                  : Finding{Level::ok, "found " + joined(ids)});
    return findings;
}

} // namespace glow
