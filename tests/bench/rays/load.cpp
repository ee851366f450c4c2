// Loading a million triangles, against loading a quarter as many, in each format.
#include "picture/scene_holder.hpp"
#include "plugins/ray-tracer/fixtures.hpp"
#include "support/measure.hpp"

#include <cstdio>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace {

using namespace rays;
using namespace rays::fixtures;

struct Format {
    const char* name;
    std::string (*save)(const Solid&);
};

struct Cost {
    double seconds = 0;
    double peakBytes = 0;
};

double peakBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024;
}

/// From the file's bytes to a scene that is ready for rays. The peak counts those bytes too.
Cost load(const Format& format, int side) {
    SceneHolder scenes(1);
    scenes.show(Folder().load(format.name,
                              format.save(Solid::ring(4)))); // the libraries' own start is not the model's
    const double before = peakBytes();
    std::string bytes = format.save(Solid::ring(side));
    const double seconds =
        testing::cpuSeconds([&] { scenes.show(Folder().load(format.name, std::move(bytes))); });
    return std::cmp_equal(scenes.scene().triangles(), 2 * side * side) ? Cost{seconds, peakBytes() - before}
                                                                       : Cost{};
}

/// A process has only one peak of memory, so each load gets a process of its own.
Cost loadInChild(const Format& format, int side) {
    std::array<int, 2> ends{};
    Cost cost;
    if (pipe(ends.data()) == 0) {
        if (fork() == 0) {
            cost = load(format, side);
            _exit(write(ends[1], &cost, sizeof cost) == sizeof cost ? 0 : 1);
        }
        close(ends[1]);
        cost = read(ends[0], &cost, sizeof cost) == sizeof cost ? cost : Cost{};
        close(ends[0]);
        wait(nullptr);
    }
    return cost;
}

/// By time. If any load failed, it is that one.
Cost medianOf(std::span<Cost> costs) {
    std::ranges::sort(costs, {}, &Cost::seconds);
    return costs.front().seconds == 0 ? costs.front() : costs[costs.size() / 2];
}

} // namespace

int main() {
    constexpr int side = 708;
    const std::array<Format, 4> formats{
        {{"ring.obj", [](const Solid& solid) { return solid.obj(7); }},
         {"ring.stl", [](const Solid& solid) { return solid.binaryStl(); }},
         {"ring.ply", [](const Solid& solid) { return solid.binaryPly(); }},
         {"ring.glb", [](const Solid& solid) { return solid.binaryGltf(); }}}};
    for (const Format& format : formats) {
        std::array<Cost, 5> quarters;
        std::array<Cost, 5> wholes;
        for (std::size_t round = 0; round < wholes.size(); ++round) {
            quarters[round] = loadInChild(format, side / 2);
            wholes[round] = loadInChild(format, side);
        }
        const Cost quarter = medianOf(quarters);
        const Cost whole = medianOf(wholes);
        if (quarter.seconds == 0 || whole.seconds == 0) {
            std::fprintf(stderr, "%s did not load whole\n", format.name);
            return 1;
        }
        std::printf("%s, %d triangles, one thread\n", format.name, 2 * side * side);
        testing::printFigure("time", whole.seconds, "s");
        testing::printFigure("peak memory", whole.peakBytes / 1e6, "MB");
        // Linear is 1, and quadratic would be 4. The margin is for caches.
        testing::printTarget("time a triangle, over that at a quarter the size",
                             whole.seconds / quarter.seconds / 4, "times", testing::Bound::atMost, 1.3);
        testing::printTarget("memory a triangle, likewise", whole.peakBytes / quarter.peakBytes / 4, "times",
                             testing::Bound::atMost, 1.3);
    }
}
