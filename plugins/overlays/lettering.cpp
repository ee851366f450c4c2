#include "lettering.hpp"

#include <algorithm>
#include <array>

namespace overlays {

namespace {

using Font = Owned<PangoFontDescription, pango_font_description_free>;

} // namespace

Lettering::Lettering(const std::string& text, const std::string& font, Align align) {
    const Owned<PangoContext, g_object_unref> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()));
    // It is scaled afterwards, so nothing may snap to whole units.
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context.get(), options.get());
    pango_context_set_round_glyph_positions(context.get(), FALSE);
    layout_.reset(pango_layout_new(context.get()));

    const Font description(pango_font_description_from_string(font.c_str()));
    pango_font_description_set_absolute_size(description.get(), em * PANGO_SCALE);
    pango_layout_set_font_description(layout_.get(), description.get());
    constexpr std::array alignments{PANGO_ALIGN_CENTER, PANGO_ALIGN_LEFT, PANGO_ALIGN_RIGHT};
    pango_layout_set_alignment(layout_.get(), alignments.at(static_cast<std::size_t>(align)));
    pango_layout_set_text(layout_.get(), text.c_str(), -1);

    const Owned<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
    pango_attr_list_insert(attributes.get(),
                           pango_attr_font_features_new("tnum")); // so that a clock's digits stay in place
    pango_layout_set_attributes(layout_.get(), attributes.get());
}

void Lettering::shrink(std::size_t first, std::size_t end) {
    PangoAttribute* smaller = pango_attr_scale_new(0.36);
    smaller->start_index = static_cast<guint>(first);
    smaller->end_index = static_cast<guint>(end);
    pango_attr_list_insert(pango_layout_get_attributes(layout_.get()), smaller);
    pango_layout_context_changed(layout_.get());
}

void Lettering::wrapFor(double aspect) {
    const auto scale = [&] {
        const Box now = box();
        return std::min(aspect / now.width, 1 / now.height);
    };
    int bestWidth = -1;
    double best = scale();
    for (int width = pango_units_from_double(box().width * 0.9);
         width > pango_units_from_double(em) && 1 / box().height > best; width -= width / 10) {
        pango_layout_set_width(layout_.get(), width);
        // Another line is worth having only if the text gets clearly larger.
        if (scale() > best * 1.12) {
            best = scale();
            bestWidth = pango_layout_get_width(layout_.get());
        }
    }
    pango_layout_set_width(layout_.get(), bestWidth);
}

Lettering::Box Lettering::box() const {
    PangoRectangle ink{};
    PangoRectangle lines{};
    pango_layout_get_pixel_extents(layout_.get(), &ink, &lines);
    ink = ink.width > 0 ? ink : lines;
    const double left = std::min(ink.x, lines.x);
    const double top = std::min(ink.y, lines.y);
    return {left, top, std::max({ink.x + ink.width - left, lines.x + lines.width - left, 1.0}),
            std::max({ink.y + ink.height - top, lines.y + lines.height - top, 1.0})};
}

bool Lettering::rightToLeft() const {
    return pango_layout_get_line_readonly(layout_.get(), 0)->resolved_dir == PANGO_DIRECTION_RTL;
}

void Lettering::draw(cairo_t* cairo, idleglow::Color color, double outline,
                     idleglow::Color outlineColor) const {
    if (outline > 0) {
        cairo_move_to(cairo, 0, 0);
        pango_cairo_layout_path(cairo, layout_.get());
        setColor(cairo, outlineColor);
        cairo_set_line_width(cairo, 2 * outline);
        cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
        cairo_stroke(cairo);
    }
    cairo_move_to(cairo, 0, 0);
    setColor(cairo, color);
    pango_cairo_show_layout(cairo, layout_.get());
    cairo_new_path(cairo);
}

std::vector<std::string> missingCharacters(const std::string& text) {
    const Owned<PangoContext, g_object_unref> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()));
    const Owned<PangoLayout, g_object_unref> layout(pango_layout_new(context.get()));
    const auto lacks = [&](const std::string& part) {
        pango_layout_set_text(layout.get(), part.c_str(), -1);
        return pango_layout_get_unknown_glyphs_count(layout.get()) > 0;
    };
    std::vector<std::string> missing;
    for (const char* at = lacks(text) ? text.c_str() : ""; *at != '\0' && missing.size() < 5;
         at = g_utf8_next_char(at)) {
        if (const std::string character(at, g_utf8_next_char(at) - at);
            std::ranges::count(missing, character) == 0 && lacks(character)) {
            missing.push_back(character);
        }
    }
    return missing;
}

void checkFont(idleglow::Host host, const std::string& font) {
    host.progress(-1, "Loading fonts");
    const Font wanted(pango_font_description_from_string(font.c_str()));
    const char* family = pango_font_description_get_family(wanted.get());
    PangoFontFamily** families = nullptr;
    int count = 0;
    pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &count);
    const Owned<void, g_free> owned(static_cast<void*>(families));
    if (family != nullptr && std::none_of(families, families + count, [&](PangoFontFamily* each) {
            return g_ascii_strcasecmp(pango_font_family_get_name(each), family) == 0;
        })) {
        host.warn(std::string("the font ") + family + " is not installed, so another is used");
    }
}

std::vector<std::u32string> linesOfCells(const std::string& text, int columns) {
    std::vector<std::u32string> lines(1);
    for (const char* at = text.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const GUnicodeScript script = g_unichar_get_script(character);
        if (g_unichar_iswide(character) != 0 || g_unichar_iszerowidth(character) != 0 ||
            script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_HEBREW) {
            return {};
        }
        if (character == '\n') {
            lines.emplace_back();
            continue;
        }
        std::u32string& line = lines.back();
        line += g_unichar_isspace(character) != 0 ? U' ' : static_cast<char32_t>(character);
        if (std::ssize(line) > columns) {
            const std::size_t space = line.rfind(U' ');
            std::u32string rest = line.substr(space == std::u32string::npos ? columns : space + 1);
            line.resize(space == std::u32string::npos ? columns : space);
            lines.push_back(std::move(rest));
        }
    }
    return lines;
}

void drawLines(const idleglow::Cells& frame, const std::vector<std::u32string>& lines, Align align,
               idleglow::Color color, idleglow::Color background) {
    frame.fill({U' ', 0, 0});
    const int count = std::min(static_cast<int>(lines.size()), frame.height());
    for (int index = 0; index < count; ++index) {
        const int length = std::min(static_cast<int>(lines[index].size()), frame.width());
        const int left =
            align == Align::left ? 0 : (frame.width() - length) / (align == Align::center ? 2 : 1);
        for (int x = 0; x < length; ++x) {
            frame.at(left + x, (frame.height() - count) / 2 + index) = {
                lines[index][x], idleglow::premultiplied(color), idleglow::premultiplied(background)};
        }
    }
}

} // namespace overlays
