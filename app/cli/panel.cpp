#include "cli/panel.hpp"

#include "cli/qt_application.hpp"
#include "cli/quit_signals.hpp"
#include "cli/show_address.hpp"
#include "cli/subcommands.hpp"
#include "client/panel/link_dialog.hpp"
#include "client/panel/panel.hpp"
#include "display/window/display_probe.hpp"
#include "display/window/show_window.hpp"
#include "library/endpoint.hpp"
#include "library/folders.hpp"
#include "library/tokens.hpp"

#include <QApplication>

namespace glow {
namespace {

std::unique_ptr<Connection> panelConnection(const ShowAddress& address) {
    return std::make_unique<Connection>(address, "Panel on " + QSysInfo::machineHostName().toStdString(),
                                        true);
}

Subscription attachWindowInput(QWidget& widget, CommandSink& commands) {
    return std::make_shared<WindowInput>(widget, commands);
}

int runPanel(const Arguments& arguments) {
    if (const std::string problem = probeDisplay(false).problem; !problem.empty()) {
        throw Failure::system("the panel needs a display, and there is none (" + problem +
                              "); `idleglow ctl` works without one");
    }
    const QtApplication<QApplication> application;
    QGuiApplication::setDesktopFileName(QStringLiteral("idleglow"));
    auto connection = panelConnection(showAddress(arguments));
    if (!arguments.has("url")) {
        connection->locate = [&] { return showAddress(arguments); };
    }
    const Subscription keeping = connection->statusChanged.add([&, &show = *connection](const Outcome& lost) {
        try {
            lost ? void() : keepIssuedToken(show, arguments);
        } catch (const Failure& failure) {
            logLine(std::string(failure.what()) + "; the next panel will need a new link");
        }
    });
    const QuitSignals quitSignals;
    Panel panel(std::move(connection), {attachWindowInput});
    panel.show();
    return QApplication::exec();
}

} // namespace

WindowCompanions::WindowCompanions(LiveShow& show, const Arguments& arguments)
    : show_(show), instance_(arguments.option("instance")) {}

WindowCompanions::~WindowCompanions() { delete panel_; }

void WindowCompanions::accompany(ShowWindow& window) {
    window_ = &window;
    const auto keepPrivate = [this] { window_->fillsScreen() ? closePairingDialogs() : void(); };
    fullScreen_ = window.reshaped.add([keepPrivate, &window, filled = window.fillsScreen()]() mutable {
        std::exchange(filled, window.fillsScreen()) ? void() : keepPrivate();
    });
    keepPrivate();
    if (show_.settings().remote.enabled && show_.settings().remote.lan) {
        pairPhone();
    }
}

void WindowCompanions::pairPhone() {
    if (window_ != nullptr && !window_->fillsScreen()) {
        openPairingDialog(show_.commands(), window_, true);
    }
}

void WindowCompanions::openPanel() {
    if (window_ == nullptr) {
        return;
    }
    const auto locate = [this] {
        if (show_.link().empty()) {
            throw Failure::system("the remote has been turned off");
        }
        ShowAddress address = ShowAddress::parse(show_.link());
        const Folders folders(instance_);
        address.token =
            readToken(folders.tokenFile()).value_or(""); // the link's code would pair a new device
        address.certificate = findEndpoint(folders.state).value_or(Endpoint{}).certificate;
        return address;
    };
    try {
        if (!panel_) {
            auto connection = panelConnection(locate());
            connection->locate = locate;
            panel_ = new Panel(std::move(connection),
                               {attachWindowInput, [this] { return window_->fillsScreen(); }});
            panel_->setAttribute(Qt::WA_DeleteOnClose);
        }
        panel_->setWindowState(panel_->windowState() & ~Qt::WindowMinimized);
        panel_->show();
        panel_->raise();
        panel_->activateWindow();
    } catch (const Failure& failure) {
        window_->say(QString::fromUtf8(failure.what()));
    }
}

Subcommand panelSubcommand() {
    return {"panel",
            "Control a running show from a desktop window",
            runPanel,
            "",
            0,
            withAddressOptions({}),
            "Without --url it controls the show on this machine. A guest's link gives a guest's panel."};
}

} // namespace glow
