#include "client/panel/param_controls.hpp"

#include "client/panel/layouts.hpp"
#include "client/panel/sliders.hpp"
#include "client/panel/widgets.hpp"
#include "client/panel/words.hpp"
#include "model/param_values.hpp"
#include "model/text.hpp"

#include <QMenu>

#include <array>

namespace glow {
namespace {

constexpr std::size_t mostChips = 12;

struct Control {
    QWidget* beside = nullptr; ///< the label
    QWidget* below = nullptr;
};

SliderScale scaleOf(const Param& param) {
    return {param.min, param.max, param.logarithmic && param.min > 0, param.type == ParamType::integer};
}

/// Reads text as `--set` would for a parameter like `like`, or else says what that accepts.
std::optional<Value> readTyped(const ParamBinding& binding, const Param& like, const QString& text) {
    try {
        return valueFromText(like, text.toStdString(), {});
    } catch (const Failure&) {
        binding.show->complain(binding.label() + " takes " + toQt(accepted(like)) + ".");
        return std::nullopt;
    }
}

TypedField* numberField(const ParamBinding& binding, const QString& name,
                        const std::function<void(double)>& typed) {
    auto* field = new TypedField(name, [binding, typed](const QString& text) {
        Param like = *binding.param;
        like.type = like.type == ParamType::point ? ParamType::real : like.type;
        const auto number = readTyped(binding, like, QString(text).replace(u',', u'.').replace(u'−', u'-'));
        if (number && binding.live()) {
            typed(std::get<double>(*number));
        }
    });
    theme::setKind(*field, "number");
    field->setAlignment(Qt::AlignRight);
    field->setFixedWidth(76);
    return field;
}

QWidget* withUnit(QWidget* field, const Param& param) {
    return param.unit.empty() ? field
                              : across({(new Label(toQt(param.unit), "note"))->unwrapped(), field}, 8);
}

Control numberControl(const ParamBinding& binding) {
    const auto change = [binding](double number) { binding.change(number); };
    TypedField* field = numberField(binding, binding.label(), change);
    auto* slider = new Slider(binding.label(), scaleOf(*binding.param), change);
    binding.follow(slider, [=](const Value& value) {
        slider->display(std::get<double>(value));
        field->display(numberInWords(std::get<double>(value)));
    });
    return {withUnit(field, *binding.param), slider};
}

Control pointControl(const ParamBinding& binding) {
    const auto axis = [&](const QString& name, double Point::*member) {
        TypedField* field =
            numberField(binding, binding.label() + u' ' + name, [binding, member](double number) {
                Point point = std::get<Point>(binding.value());
                point.*member = number;
                binding.change(point);
            });
        binding.follow(field, [=](const Value& value) {
            field->display(numberInWords(std::get<Point>(value).*member));
        });
        return across({nullptr, (new Label(name))->unwrapped(), withUnit(field, *binding.param)});
    };
    auto* pad = new PointPad(binding.label(), scaleOf(*binding.param),
                             [binding](Point point) { binding.change(point); });
    binding.follow(pad, [pad](const Value& value) { pad->display(std::get<Point>(value)); });
    return {nullptr, across({pad, stacked({axis("x", &Point::x), axis("y", &Point::y), nullptr}, 8)})};
}

Control switchControl(const ParamBinding& binding) {
    auto* toggle = new Switch(binding.label(), [binding](bool on) { binding.change(on); });
    binding.follow(toggle, [toggle](const Value& value) { toggle->setChecked(std::get<bool>(value)); });
    return {toggle};
}

Control chipsControl(const ParamBinding& binding) {
    QWidget* chips = flowing(6);
    for (const Choice& choice : binding.param->choices) {
        auto* chip = new Button(
            labelOr(choice.label, choice.id), [binding, &choice] { binding.change(choice.id); }, "chip");
        chip->setCheckable(true);
        binding.follow(chip, [chip, &choice](const Value& value) {
            chip->setChecked(std::get<std::string>(value) == choice.id);
        });
        chips->layout()->addWidget(chip);
    }
    return {nullptr, chips};
}

Control menuControl(const ParamBinding& binding) {
    auto* button = new Button(binding.label(), {}, "choice", theme::Icon::down);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    for (const Choice& choice : binding.param->choices) {
        menu->addAction(withoutShortcut(labelOr(choice.label, choice.id)),
                        [binding, &choice] { binding.change(choice.id); });
    }
    binding.follow(button, [button, param = binding.param](const Value& value) {
        const auto choice = std::ranges::find(param->choices, std::get<std::string>(value), &Choice::id);
        button->setPlain(labelOr(choice->label, choice->id));
    });
    return {nullptr, button};
}

TypedField* valueField(const ParamBinding& binding) {
    auto* field = new TypedField(binding.label(), [binding](const QString& text) {
        if (const auto value = readTyped(binding, *binding.param, text)) {
            binding.change(*value);
        }
    });
    binding.follow(field, [field](const Value& value) { field->display(toQt(valueToText(value))); });
    return field;
}

/// Keeps its own hue and saturation, which a grey or a black does not have.
class ColorMixer final : public QWidget {
public:
    explicit ColorMixer(const ParamBinding& binding) {
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        grid->setSpacing(4);
        const std::array<QString, 4> names{"Hue", "Saturation", "Brightness", "Opacity"};
        for (int channel = 0; channel < 4; ++channel) {
            sliders_[channel] = new Slider(binding.label() + ": " + names[channel], {},
                                           [this, binding, channel](double number) {
                                               hsva_[channel] = static_cast<float>(number);
                                               binding.change(Color{with(channel, hsva_[channel]).rgba()});
                                           });
            grid->addWidget((new Label(names[channel], "note"))->unwrapped(), channel, 0);
            grid->addWidget(sliders_[channel], channel, 1);
        }
        binding.follow(this, [this](const Value& value) { display(std::get<Color>(value).argb); });
    }

private:
    QColor with(int channel, float amount) const {
        auto parts = hsva_;
        parts[channel] = amount;
        return QColor::fromHsvF(parts[0], parts[1], parts[2], parts[3]);
    }

    void display(QRgb argb) {
        if (with(0, hsva_[0]).rgba() != argb) {
            const QColor color = QColor::fromRgba(argb);
            hsva_ = {color.hsvHueF() < 0 ? hsva_[0] : color.hsvHueF(), color.hsvSaturationF(), color.valueF(),
                     color.alphaF()};
        }
        for (int channel = 0; channel < 4; ++channel) {
            QList<QColor> colors;
            for (int stop = 0; stop <= 6; ++stop) {
                const float amount = static_cast<float>(stop) / 6;
                colors << (channel == 0 ? QColor::fromHsvF(amount, 0.85F, 1) : with(channel, amount));
                colors.back().setAlphaF(channel == 3 ? amount : 1);
            }
            sliders_[channel]->setGradient(colors);
            sliders_[channel]->display(hsva_[channel]);
        }
    }

    std::array<float, 4> hsva_{};
    std::array<Slider*, 4> sliders_{};
};

Control colorControl(const ParamBinding& binding) {
    TypedField* field = valueField(binding);
    theme::setKind(*field, "number");
    field->setFixedWidth(96);
    field->setAlignment(Qt::AlignCenter);
    auto* mixer = new ColorMixer(binding);
    mixer->hide();
    auto* swatch = new Swatch(28);
    swatch->setAccessibleName("Mix " + binding.label());
    setPlainToolTip(*swatch, "Mix a colour");
    swatch->setFocusPolicy(Qt::TabFocus);
    swatch->setCursor(Qt::PointingHandCursor);
    swatch->setCheckable(true);
    QObject::connect(swatch, &Swatch::toggled, mixer, &QWidget::setVisible);
    binding.follow(swatch, [swatch](const Value& value) {
        swatch->setColor(QColor::fromRgba(std::get<Color>(value).argb));
    });
    return {across({swatch, field}, 8), mixer};
}

Control controlFor(const ParamBinding& binding) {
    switch (binding.param->type) {
    case ParamType::boolean: return switchControl(binding);
    case ParamType::integer:
    case ParamType::real: return numberControl(binding);
    case ParamType::choice:
        return binding.param->choices.size() <= mostChips ? chipsControl(binding) : menuControl(binding);
    case ParamType::color: return colorControl(binding);
    case ParamType::text: return {nullptr, valueField(binding)};
    case ParamType::point: return pointControl(binding);
    case ParamType::file: return {nullptr, fileControl(binding)};
    case ParamType::trigger: break;
    }
    return {new Button(
        binding.label(), [binding] { binding.change(true); }, "", theme::Icon::bolt)};
}

Button* resetButton(const ParamBinding& binding) {
    auto* reset = new Button(theme::Icon::reset, "Reset " + binding.label(),
                             [binding] { binding.change(binding.param->initial); });
    reset->setFixedSize(26, 26);
    QSizePolicy policy = reset->sizePolicy();
    policy.setRetainSizeWhenHidden(true); // so that a slider stays where it is when this appears
    reset->setSizePolicy(policy);
    return reset;
}

} // namespace

QString ParamBinding::label() const { return labelOr(param->label, param->id); }

void ParamBinding::change(const Value& value) const {
    if (live()) {
        show->set(*param, value);
    }
}

void ParamBinding::follow(QObject* owner, const std::function<void(const Value&)>& display) const {
    watch(owner, show->stateChanged, [self = *this, display] {
        if (self.live()) {
            display(self.value());
        }
    });
}

QWidget* paramRow(const ParamBinding& binding) {
    const Param& param = *binding.param;
    const Control control = controlFor(binding);
    if (param.type == ParamType::trigger) {
        return textRow(binding.label(), toQt(param.help), {control.beside});
    }
    Button* reset = resetButton(binding);
    QWidget* head = textRow(binding.label(), {}, {reset});
    binding.follow(reset, [reset, &param](const Value& value) { reset->setVisible(value != param.initial); });
    QWidget* row = stacked({head}, 6);
    if (control.beside != nullptr) {
        head->layout()->addWidget(control.beside);
    }
    if (control.below != nullptr) {
        row->layout()->addWidget(control.below);
    }
    if (!param.help.empty()) {
        row->layout()->addWidget(new Label(toQt(param.help), "note"));
    }
    return row;
}

} // namespace glow
