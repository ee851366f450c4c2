#include "api/picture_commands.hpp"

#include "imaging/encoders.hpp"

namespace glow {
namespace {

constexpr int thumbnailQuality = 85;

std::shared_ptr<const Frame> ownCopyOf(const std::shared_ptr<const Frame>& frame) {
    return frame ? std::make_shared<const Frame>(*frame) : nullptr;
}

} // namespace

PictureCommands::PictureCommands(CommandTable& table, const AppContext& app)
    : previews(app.output), app_(app), thumbnails_(app.catalog) {
    table.add({"preview.start",
               Role::guest,
               "Sends a JPEG, as a binary message, now and whenever the picture has changed. A slow viewer "
               "gets fewer. "
               "Guests get the nearest of 160, 320, 480 and 640 pixels, and 15 a second at most.",
               {Argument::integer("width", "In pixels; 480 by default.", 16, 1920).optional(),
                Argument::number("fps", "At most this many a second; 15 by default.", 0.1, 60).optional()},
               {"null"},
               atOnce([this](const Call& call) {
                   if (!call.session->sendPicture) {
                       throw Failure::forbidden("preview.start needs a WebSocket");
                   }
                   previews.start(call.session, static_cast<int>(call.number("width", 480)),
                                  call.number("fps", 15));
                   return Json();
               }),
               socketOnly});
    table.add({"preview.stop",
               Role::guest,
               "Stops the preview.",
               {},
               {"null"},
               atOnce([this](const Call& call) {
                   previews.stop(call.session);
                   return Json();
               }),
               socketOnly});
    table.add({"screenshot.get",
               Role::owner,
               "Gives the picture at the display's size, with no overlay.",
               {},
               {"Screenshot"},
               [this](const Call& call) { screenshot(call); },
               alsoBroker});
    table.add({"effect.thumbnail",
               Role::owner,
               "Renders a 480x270 picture of an effect: its cover preset, or else its defaults.",
               {Argument::text("id", "An effect's id.")},
               {"Thumbnail"},
               [this](const Call& call) {
                   render(call, app_.catalog.get(call.text("id")), {}, [call](const std::string& jpeg) {
                       call.answer({{"jpeg", jpeg}}, {});
                   });
               },
               alsoBroker,
               "select"});
}

void PictureCommands::encodeInBackground(const Call& call, std::function<std::string()> encode,
                                         Encoded done) {
    encoder_.start([answer = call.answer, encode = std::move(encode),
                    done = std::move(done)]() -> Worker::Completion {
        try {
            return
                [done, text = QByteArray::fromStdString(encode()).toBase64().toStdString()] { done(text); };
        } catch (const std::exception& error) {
            return [answer, reason = std::string(error.what())] { answer({}, Failure::system(reason)); };
        }
    });
}

void PictureCommands::screenshot(const Call& call) {
    constexpr int maxWaiting = 8; // each holds a copy of the frame
    if (screenshotsWaiting_.use_count() > maxWaiting) {
        throw Failure::limit("8 screenshots are being made already; wait for them");
    }
    const Size size = app_.output.format().pixels;
    const auto encode = [this, call, size, counted = screenshotsWaiting_](const Picture& picture) {
        encodeInBackground(
            call, [picture, size, counted] { return encodePng(Compositor().flatten(picture, size)); },
            [call](const std::string& png) {
                call.answer({{"png", png}}, {});
            });
    };
    if (const auto gpu = app_.output.scene.framePath().gpu) {
        screenshotReads_.push_back(
            gpu->read(app_.output.mixer.picture(), size, size, [this, encode](Frame frame) {
                encode({std::make_shared<const Frame>(std::move(frame))});
                screenshotReads_.pop_front();
            }));
        return;
    }
    Rect changed;
    const Picture shown = Flattener().flatten(app_.output.mixer.picture(), size, changed);
    encode({ownCopyOf(shown.frame), ownCopyOf(shown.under), shown.mix});
}

void PictureCommands::render(const Call& call, const EffectPtr& effect, const Values& values,
                             const Encoded& done) {
    const std::string id = effect->descriptor.id;
    if (const std::string reason = app_.catalog.unavailableReason(*effect); !reason.empty()) {
        throw Failure::effect(id + " is unavailable: " + reason);
    }
    const bool kept = values.empty();
    if (kept && thumbnailJpegs_[id].first.lock() == effect) {
        done(thumbnailJpegs_[id].second);
        return;
    }
    thumbnails_.get(effect, values,
                    [this, call, id, effect, kept, done](const std::shared_ptr<const Frame>& frame,
                                                         const Outcome& outcome) {
                        if (outcome) {
                            call.answer({}, outcome);
                        } else {
                            encodeInBackground(
                                call,
                                [frame] {
                                    return encodeJpeg(
                                        Compositor().miniature({frame}, Thumbnails::output, Thumbnails::size),
                                        thumbnailQuality);
                                },
                                [this, id, effect, kept, done](const std::string& jpeg) {
                                    if (kept) {
                                        thumbnailJpegs_[id] = {effect, jpeg};
                                    }
                                    done(jpeg);
                                });
                        }
                    });
}

} // namespace glow
