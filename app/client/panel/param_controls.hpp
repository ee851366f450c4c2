// The right control for each type of parameter.
#pragma once

#include "client/panel/show_mirror.hpp"

class QWidget;

namespace glow {

/// Ties a control to a parameter. It goes dead when another effect is shown.
struct ParamBinding {
    ShowMirror* show;
    DescriptorPtr effect;
    const Param* param; ///< one of `effect`'s

    QString label() const;
    /// Call only while it is live.
    const Value& value() const { return show->values.at(param->id); }
    bool live() const { return show->effect == effect; }
    void change(const Value& value) const;
    /// Gives `display` the value, now and whenever it may have changed, for as long as `owner` lives.
    void follow(QObject* owner, const std::function<void(const Value&)>& display) const;
};

/// Its label, control, unit, help and reset button.
QWidget* paramRow(const ParamBinding& binding);

/// In file_control.cpp.
QWidget* fileControl(const ParamBinding& binding);

} // namespace glow
