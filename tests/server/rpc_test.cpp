#include "server/rpc.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <nlohmann/json.hpp>

#include <deque>

using namespace glow::server;

namespace {

/// Against a service that gives back its params, or fails if the method is "fail".
std::string echoed(std::string_view message) {
    std::string response = "(never answered)";
    answerMessage(
        message,
        [](const Invocation& call, const Reply& reply) {
            call.method == "fail" ? reply({}, Error{-1, "no"}) : reply(call.params, {});
        },
        [&](std::string text) { response = std::move(text); });
    return response;
}

} // namespace

class JsonRpc : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aRequestGetsItsOwnIdBack() {
        QCOMPARE(echoed(R"({"jsonrpc":"2.0","id":"a","method":"m","params":[0.5]})"),
                 R"({"jsonrpc":"2.0","id":"a","result":[0.5]})");
        QCOMPARE(echoed(R"({"jsonrpc":"2.0","id":null,"method":"m"})"),
                 R"({"jsonrpc":"2.0","id":null,"result":null})");
        QCOMPARE(echoed(R"({"jsonrpc":"2.0","id":9007199254740993,"method":"fail"})"),
                 R"({"jsonrpc":"2.0","id":9007199254740993,"error":{"code":-1,"message":"no"}})");
    }

    void notificationsGetNothingEvenWhenTheyFail() {
        QCOMPARE(echoed(R"({"jsonrpc":"2.0","method":"fail"})"), "");
        QCOMPARE(echoed(R"([{"jsonrpc":"2.0","method":"m"},{"jsonrpc":"2.0","method":"fail"}])"), "");
    }

    void malformedMessagesGetTheSpecifiedErrors() {
        for (const char* text : {"", "{", "{\"a\":\"\xFF\"}", "[1e999]", "{} {}"}) {
            VERIFY_HAS(echoed(text), R"("id":null,"error":{"code":-32700)");
        }
        for (const char* text :
             {"[]", "7", R"({"method":"m"})", R"({"jsonrpc":"2.0","method":1})",
              R"({"jsonrpc":"2.0","method":"m","params":3})", R"({"jsonrpc":"2.0","method":"m","id":{}})"}) {
            VERIFY_HAS(echoed(text), R"("id":null,"error":{"code":-32600)");
        }
    }

    void nestingAndBatchesAreLimited() {
        const auto nested = [](int depth) {
            return "{\"jsonrpc\":\"2.0\",\"id\":\"[[\\\"[[\\\"\",\"method\":\"m\",\"params\":" +
                   std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
        };
        VERIFY_HAS(echoed(nested(16)), "result");
        VERIFY_HAS(echoed(nested(17)), R"(-32003,"message":"the message nests deeper than 16")");
        QCOMPARE(Json::parse(echoed(Json(std::vector<int>(100)).dump())).size(), 100);
        VERIFY_HAS(echoed(Json(std::vector<int>(101)).dump()), "at most 100 requests");
    }

    void aBatchRunsInOrderEachCallAfterTheReplyBefore() {
        std::deque<std::pair<std::string, Reply>> waiting;
        std::string response;
        answerMessage(
            R"([{"jsonrpc":"2.0","id":1,"method":"a"},5,{"jsonrpc":"2.0","method":"b"},{"jsonrpc":"2.0","id":2,"method":"c"}])",
            [&](const Invocation& call, const Reply& reply) { waiting.emplace_back(call.method, reply); },
            [&](std::string text) { response = std::move(text); });
        for (const char* method : {"a", "b", "c"}) {
            QCOMPARE(waiting.size(), 1);
            QCOMPARE(waiting.front().first, method);
            waiting.front().second(method, {});
            waiting.pop_front();
        }
        const Json all = Json::parse(response);
        QVERIFY(all.size() == 3 && all[0]["result"] == "a" && all[1]["error"]["code"] == -32600 &&
                all[2]["result"] == "c");
    }
};
IDLEGLOW_SUITE(JsonRpc)
#include "rpc_test.moc"
