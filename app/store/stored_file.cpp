#include "store/stored_file.hpp"

#include "base/failure.hpp"
#include "base/json.hpp"

namespace glow {

void StoredFile::load(const std::function<void(const Json&)>& take) {
    try {
        if (const auto stored = readStored(path_, format_)) {
            take(*stored);
        }
        problem_.clear();
        return;
    } catch (const Failure& failure) {
        problem_ = failure.what();
    } catch (const Json::exception& error) {
        problem_ = path_.string() + ": it does not hold what it should: " + error.what();
    }
    problem_ += ". It is left as it is: fix it or delete it";
    logLine(problem_);
}

void StoredFile::save(const Json& object) const {
    if (!problem_.empty() && isOnDisk(path_)) {
        throw Failure::system(problem_);
    }
    writeStored(path_, format_, object);
}

} // namespace glow
