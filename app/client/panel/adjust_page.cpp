#include "client/panel/layouts.hpp"
#include "client/panel/pages.hpp"
#include "client/panel/param_controls.hpp"
#include "client/panel/widgets.hpp"
#include "client/panel/words.hpp"
#include "model/json.hpp"

namespace glow {
namespace {

class AdjustPage final : public Page {
public:
    explicit AdjustPage(ShowMirror& show) : show_(show) {
        watch(this, show.switched, [this] { invalidate(); });
        watch(this, show.sessionChanged, [this] { invalidate(); });
    }

private:
    void refresh() override {
        const std::pair wanted(show_.effect, show_.isOwner());
        if (std::exchange(built_, wanted) == wanted) {
            return;
        }
        clearLayout(*column);
        ensureVisible(0, 0);
        if (!show_.effect) {
            return;
        }
        std::map<std::string, Card*> groups;
        for (const Param& param : show_.effect->params) {
            if (param.type == ParamType::file && !show_.isOwner()) {
                continue;
            }
            Card*& card = groups[param.group];
            if (card == nullptr) {
                card = new Card;
                column->addWidget(new Label(param.group.empty() ? "General" : toQt(param.group), "heading"));
                column->addWidget(card);
            }
            card->add(paramRow({&show_, show_.effect, &param}));
        }
        if (groups.empty()) {
            column->addWidget(new Label("This effect has nothing to adjust.", "note"));
        } else if (show_.isOwner()) {
            column->addWidget(
                across({nullptr, new Button(
                                     "Reset all", [this] { show_.changeLook("params.reset", {}); }, "",
                                     theme::Icon::reset)}));
        }
    }

    ShowMirror& show_;
    std::pair<DescriptorPtr, bool> built_;
};

} // namespace

QWidget* adjustPage(ShowMirror& show) { return new AdjustPage(show); }

} // namespace glow
