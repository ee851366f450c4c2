// Any bytes as a client's message, through JSON-RPC, the command table's checks and the parameters' checks.
#include "api/command_table.hpp"
#include "model/descriptor_json.hpp"
#include "model/param_values.hpp"
#include "require.hpp"
#include "server/rpc.hpp"

namespace {

using namespace glow;

const Descriptor& effectOfEveryType() {
    static const Descriptor effect = descriptorFromJson(
        parseJson(R"({"id": "x", "kind": "pixels", "role": "generator", "tags": [], "controls": {"keys": []},
        "readouts": [], "presets": [], "params": [
        {"id": "b", "type": "bool", "default": true},
        {"id": "i", "type": "int", "default": 1, "min": -5, "max": 20000},
        {"id": "f", "type": "float", "default": 0.5, "min": 0, "max": 1},
        {"id": "c", "type": "choice", "default": "a", "choices": ["a", "b"]},
        {"id": "k", "type": "color", "default": "#cf5353"},
        {"id": "t", "type": "text", "default": ""},
        {"id": "p", "type": "point", "default": [0, 0], "min": -1, "max": 1},
        {"id": "m", "type": "file", "default": "", "file_types": ["png"]},
        {"id": "g", "type": "trigger", "default": false}]})"));
    return effect;
}

/// Its rows have every kind of argument, and abort if they are given one that their schema forbids.
CommandTable checkingTable() {
    CommandTable table;
    table.add({"set", Role::owner, "", {Argument::object("values", "")}, {}, atOnce([](const Call& call) {
                   require(call.session->role == Role::owner);
                   const auto byName = [](const std::string& name) { return FileRef{name, name, true}; };
                   const Values values =
                       valuesFromJson(effectOfEveryType(), call.arguments.at("values"), byName);
                   require(valuesFromJson(effectOfEveryType(), valuesToJson(values), byName) == values);
                   return valuesToJson(values);
               })});
    table.add({"all",
               Role::guest,
               "",
               {Argument::integer("i", "", 0, 9), Argument::number("n", "", 0, 1),
                Argument::choice("c", "", {"up"}), Argument::text("t", "", 4).optional(),
                Argument::boolean("b", "").optional()},
               {},
               atOnce([](const Call& call) {
                   require(call.session->role != Role::stranger && call.number("i") <= 9 &&
                           call.number("n") >= 0 && call.text("c") == "up" && call.text("t").size() <= 4);
                   return Json(call.flag("b"));
               })});
    return table;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const CommandTable table = checkingTable();
    for (const Role role : {Role::stranger, Role::guest, Role::owner}) {
        const auto session = std::make_shared<Session>(Session{Session::Link::socket, role});
        int responses = 0;
        server::answerMessage(
            {reinterpret_cast<const char*>(data), size},
            [&](const server::Invocation& call, const server::Reply& reply) {
                table.dispatch(
                    session, call.method, call.params, [&](const Json& result, const Outcome& outcome) {
                        require(!outcome ||
                                outcome->kind != Failure::Kind::system); // no input is an internal error
                        reply(result, outcome ? std::optional(server::Error{outcome->code(), outcome->what()})
                                              : std::nullopt);
                    });
            },
            [&](const std::string& text) {
                ++responses;
                require(text.empty() || Json::accept(text));
            });
        require(responses == 1);
    }
    return 0;
}
