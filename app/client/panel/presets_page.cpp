#include "client/panel/dialogs.hpp"
#include "client/panel/layouts.hpp"
#include "client/panel/pages.hpp"
#include "client/panel/words.hpp"
#include "model/json.hpp"

namespace glow {
namespace {

struct PresetName {
    std::string effect;
    std::string name;

    bool operator==(const PresetName&) const = default;
    bool operator<(const PresetName& other) const {
        return std::tie(effect, name) < std::tie(other.effect, other.name);
    }
};

class PresetsPage final : public Page {
public:
    explicit PresetsPage(ShowMirror& show) : show_(show) {
        name_->setPlaceholderText("Name this look");
        name_->setAccessibleName("Preset name");
        connect(name_, &QLineEdit::returnPressed, this, [this] { askToSave(); });
        form_ = new Card{
            stacked({new Label("Save the effect as it looks now, and one click brings it back.", "note"),
                     across({name_, new Button(
                                        "Save", [this] { askToSave(); }, "primary")},
                            8)})};
        column->addWidget(form_);
        column->addWidget(lists_);
        watch(this, show.switched, [this] { invalidate(); });
        watch(this, show.sessionChanged, [this] { invalidate(); });
        keepWith(this, show.connection.notifications.add([this](const std::string& name, const Json&) {
            name == "presets.changed" ? invalidate() : void();
        }));
    }

private:
    void refresh() override {
        form_->setVisible(show_.isOwner());
        show_.command("presets.list", {}, this, [this](const Json& list) {
            saved_.clear();
            for (const Json& preset : list) {
                if (preset.value("source", "") == "saved") {
                    saved_.push_back({preset.value("effect", ""), preset.value("name", "")});
                }
            }
            fill();
        });
    }

    void fill() {
        clearLayout(*lists_->layout());
        if (!show_.effect) {
            return;
        }
        QWidget* here = stacked({}, 6);
        QWidget* elsewhere = stacked({}, 6);
        for (const PresetName& preset : saved_) {
            (preset.effect == show_.effect->id ? here : elsewhere)->layout()->addWidget(savedRow(preset));
        }
        auto* shipped = new QWidget;
        auto* tiles = new QGridLayout(shipped);
        tiles->setContentsMargins({});
        tiles->setSpacing(6);
        tiles->setColumnStretch(0, 1);
        tiles->setColumnStretch(1, 1);
        for (const Preset& preset : show_.effect->presets) {
            const PresetName name{show_.effect->id, preset.name};
            if (std::ranges::count(saved_, name) == 0) { // a saved one hides it, as it does when loading
                Values values = preset.values;
                values.merge(show_.effect->defaults());
                known_[name] = values;
                tiles->addWidget(loadButton(name, titleOf(preset.name)), tiles->count() / 2,
                                 tiles->count() % 2);
            }
        }
        addSection("Saved", here);
        addSection("Built in", shipped);
        addSection("Saved for other effects", elsewhere);
        if (lists_->layout()->count() == 0) {
            lists_->layout()->addWidget(new Label("This effect has no presets.", "note"));
        }
    }

    void addSection(const QString& heading, QWidget* items) {
        if (items->layout()->count() == 0) {
            delete items;
            return;
        }
        lists_->layout()->addWidget(new Label(heading, "heading"));
        lists_->layout()->addWidget(items);
    }

    Button* loadButton(const PresetName& preset, const QString& text) {
        auto* button = new Button(
            text,
            [this, preset] {
                show_.changeLook(
                    "presets.load", {{"name", preset.name}, {"effect", preset.effect}}, this,
                    [this, preset](const Json& state) { state.is_null() ? void() : learn(preset); });
            },
            "choice");
        button->setCheckable(true);
        button->setMinimumHeight(40);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        watch(button, show_.stateChanged, [this, button, preset] {
            button->setChecked(show_.effect && show_.effect->id == preset.effect && known_.contains(preset) &&
                               known_[preset] == show_.values);
        });
        return button;
    }

    QWidget* savedRow(const PresetName& preset) {
        QWidget* row = across({}, 8);
        static_cast<QBoxLayout*>(row->layout())->addWidget(loadButton(preset, toQt(preset.name)), 1);
        for (const ListedEffect& each : show_.effects) {
            if (each.descriptor->id == preset.effect && each.descriptor != show_.effect) {
                row->layout()->addWidget((new Label(toQt(each.descriptor->name), "note"))->unwrapped());
            }
        }
        if (show_.isOwner()) {
            row->layout()->addWidget(
                new Button(theme::Icon::trash, "Delete " + toQt(preset.name), [this, preset] {
                    confirm(this, "Delete " + inCurlyQuotes(toQt(preset.name)) + "?",
                            "This cannot be undone.", "Delete", [this, preset] {
                                show_.command("presets.delete",
                                              {{"name", preset.name}, {"effect", preset.effect}});
                            });
                }));
        }
        return row;
    }

    void askToSave() {
        const PresetName preset{show_.effect ? show_.effect->id : "", name_->text().trimmed().toStdString()};
        const auto save = [this, preset] {
            show_.command("presets.save", {{"name", preset.name}}, this, [this, preset](const Json&) {
                name_->clear();
                learn(preset);
                show_.say("Saved " + inCurlyQuotes(toQt(preset.name)));
            });
        };
        if (preset.name.empty()) {
            show_.complain("Give the preset a name first.");
        } else if (std::ranges::count(saved_, preset) > 0) {
            confirm(this, "Replace " + inCurlyQuotes(toQt(preset.name)) + "?",
                    "The preset of that name gets the present values.", "Replace", save);
        } else {
            save();
        }
    }

    void learn(const PresetName& preset) {
        known_[preset] = show_.values;
        show_.stateChanged.notify();
    }

    ShowMirror& show_;
    QLineEdit* name_ = new QLineEdit;
    QWidget* form_;
    QWidget* lists_ = stacked({}, 8);
    std::vector<PresetName> saved_;
    /// The show does not list a saved preset's values: they are known once it has been saved or loaded here.
    std::map<PresetName, Values> known_;
};

} // namespace

QWidget* presetsPage(ShowMirror& show) { return new PresetsPage(show); }

} // namespace glow
