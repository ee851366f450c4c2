#include "control/credentials.hpp"
#include "control/lan_address.hpp"
#include "support/program.hpp"
#include "support/suite.hpp"

using namespace std::chrono_literals;
using glow::Credentials;
using glow::Role;

class Tokens : public QObject {
    Q_OBJECT

    const Credentials::Time start_;

private Q_SLOTS:
    void aPairingCodeWorksOnceAndOnlyForFiveMinutes() {
        const testing::Home home;
        Credentials credentials("owner", home.path("d.json").toStdString());
        const std::string late = credentials.newPairingCode(start_);
        const std::string code = credentials.newPairingCode(start_);
        QCOMPARE(credentials.roleOf(code, start_), Role::stranger);
        const auto grant = credentials.redeem(code, "phone", false, start_ + 299s);
        QCOMPARE(grant.role, Role::owner);
        QCOMPARE(credentials.redeem(code, "thief", false, start_ + 299s).role, Role::stranger);
        QCOMPARE(credentials.redeem(late, "phone", false, start_ + 300s).role, Role::stranger);
        QVERIFY(!home.read("d.json").contains(grant.issued.c_str()));
        QCOMPARE(Credentials("owner", home.path("d.json").toStdString()).roleOf(grant.issued, start_ + 9000h),
                 Role::owner);
    }

    void thePrintedLinkWorksOnlyFromThisMachineAndForThisRun() {
        const testing::Home home;
        Credentials credentials("owner", home.path("d.json").toStdString());
        const std::string code = credentials.localCode();
        QCOMPARE(credentials.redeem(code, "a", false, start_).role, Role::stranger);
        QCOMPARE(credentials.redeem(code, "a", true, start_).role, Role::owner);
        QCOMPARE(Credentials("owner", home.path("d.json").toStdString()).redeem(code, "a", true, start_).role,
                 Role::stranger);
        QCOMPARE(credentials.redeem("", "a", true, start_).role, Role::stranger);
    }

    void theInvitationRotatesWhileAGuestsTicketLasts() {
        const testing::Home home;
        Credentials credentials("owner", home.path("d.json").toStdString());
        const std::string first = credentials.invitation(start_);
        QCOMPARE(credentials.invitation(start_ + 9min), first);
        QVERIFY(credentials.invitation(start_ + 10min) != first);
        const auto guest = credentials.redeem(first, "", false, start_ + 19min);
        QCOMPARE(guest.role, Role::guest);
        QCOMPARE(credentials.roleOf(first, start_ + 20min), Role::stranger);
        QCOMPARE(credentials.roleOf(guest.issued, start_ + 2h), Role::guest);
    }

    void aPrintedInvitationLastsUntilItIsRevokedWithItsTickets() {
        const testing::Home home;
        const std::string printed =
            Credentials("owner", home.path("d.json").toStdString()).newPrintableInvitation();
        Credentials later("owner", home.path("d.json").toStdString());
        later.revokeGuests();
        const auto guest = later.redeem(printed, "", false, start_ + 9000h);
        QCOMPARE(guest.role, Role::guest);
        later.revokeDevice(later.devices().all().front().id);
        QCOMPARE(later.roleOf(printed, start_), Role::stranger);
        QCOMPARE(later.roleOf(guest.issued, start_ + 9000h), Role::stranger);
    }

    void linksUseTheRealLanAddress() {
        const auto chosen = [](const std::vector<glow::NetworkAddress>& all) {
            return glow::chooseLanAddress(all).value_or("none");
        };
        const glow::NetworkAddress vpn{"corp0", "10.8.0.2", false, true, true};
        const glow::NetworkAddress docker{"docker0", "172.17.0.1"};
        QCOMPARE(chosen({vpn, docker, {"tailscale0", "100.64.0.9"}, {"wlp2s0", "192.168.1.5", true}}),
                 "192.168.1.5");
        QCOMPARE(chosen({{"eth1", "10.0.0.2", true}, {"br0", "192.168.1.6", false, false, true}}),
                 "192.168.1.6");
        QCOMPARE(chosen({{"eth0", "169.254.3.3", true, false, true}, {"wlan0", "10.0.0.7", true}}),
                 "10.0.0.7");
        QCOMPARE(chosen({vpn, docker}), "none");
    }
};
IDLEGLOW_SUITE(Tokens)
#include "credentials_test.moc"
