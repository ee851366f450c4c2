#include "base/failure.hpp"
#include "cli/manual.hpp"
#include "cli/subcommands.hpp"
#include "desktop/service_notifier.hpp"
#include "display/window/display_probe.hpp"
#include "live/live_gpu.hpp"

#include <openssl/crypto.h>

#include <csignal>

int main(int argc, char** argv) {
    using namespace glow;
    if (argc > 1 && std::string_view(argv[1]) == displayProbeFlag) {
        return answerDisplayProbe(argc, argv);
    }
    if (argc > 1 && std::string_view(argv[1]) == sharingProbeFlag) {
        return answerSharingProbe(argc, argv);
    }
    claimServiceVariables();
    std::signal(SIGPIPE, SIG_IGN); // a closed pipe is then an error that the writer can report
    std::signal(SIGXFSZ, SIG_IGN); // and so is a limit on the size of files
    // A broker's thread may still be inside OpenSSL when the program ends, so that must not free itself.
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
    try {
        const std::vector<Subcommand> subcommands{runSubcommand(),
                                                  termSubcommand(),
                                                  saverSubcommand(),
                                                  saverEnableSubcommand(),
                                                  saverDisableSubcommand(),
                                                  idleSubcommand(),
                                                  wallpaperSubcommand(),
                                                  wallpaperEnableSubcommand(),
                                                  wallpaperDisableSubcommand(),
                                                  kioskEnableSubcommand(),
                                                  kioskDisableSubcommand(),
                                                  kioskSessionSubcommand(),
                                                  renderSubcommand(),
                                                  listSubcommand(),
                                                  describeSubcommand(),
                                                  ctlSubcommand(),
                                                  panelSubcommand(),
                                                  pairSubcommand(),
                                                  newSubcommand(),
                                                  validateSubcommand(),
                                                  installSubcommand(),
                                                  uninstallSubcommand(),
                                                  doctorSubcommand()};
        const std::vector<std::string> words(argv + 1, argv + argc);
        if (answerAboutCommandLine(words, subcommands)) {
            return 0;
        }
        const auto parsed = parseArguments(words, subcommands);
        if (const auto* status = std::get_if<int>(&parsed)) {
            return *status;
        }
        const auto& [subcommand, arguments] = std::get<1>(parsed);
        return subcommand->run(arguments);
    } catch (const OutputClosed&) {
        return 1; // with no message, as other Unix tools end
    } catch (const Failure& failure) {
        logLine(failure.what());
        return failure.exitStatus();
    } catch (const std::exception& error) {
        logLine(error.what());
        return 1;
    }
}
