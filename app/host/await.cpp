#include "host/await.hpp"

#include <QEventLoop>

namespace glow {

void await(const std::function<void(const Done&)>& start) {
    QEventLoop loop;
    std::optional<Outcome> result;
    start([&](const Outcome& outcome) {
        result = outcome;
        loop.quit();
    });
    while (!result) {
        loop.exec();
    }
    if (*result) {
        throw Failure(**result);
    }
}

} // namespace glow
