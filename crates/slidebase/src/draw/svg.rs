//! What every picture has: its outer element, and text.

use unicode_width::UnicodeWidthStr;

/// A larger picture is shown at this many pixels, and can be zoomed.
const LONGEST_SIDE: f64 = 960.0;

/// `text` as the content of an element. XML has no way at all to write some characters.
pub(super) fn escaped(text: &str) -> String {
    let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    html_escape::encode_text(&text.replace(is_unwritable, "\u{fffd}")).into_owned()
}

/// About how wide `text` is, in multiples of the font size. The viewer chooses the font, so this errs on the
/// wide side.
pub(super) fn text_width(text: &str) -> f64 {
    let broad = text.chars().filter(|c| c.is_uppercase() || "mw@%&".contains(*c)).count();
    0.68 * text.width() as f64 + 0.25 * broad as f64
}

/// A picture of `width` by `height` units. `size` is the attributes that say how large it is shown.
pub(super) fn document(title: &str, width: f64, height: f64, size: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" {size} role=\"img\" \
         font-family=\"system-ui, sans-serif\">\n<title>{title}</title>\n{body}</svg>\n"
    )
}

/// A picture shown at a pixel a unit, unless that is very large.
pub(super) fn on_screen(title: &str, width: f64, height: f64, body: &str) -> String {
    let scale = (LONGEST_SIDE / width.max(height)).min(1.0);
    let size = format!(r#"width="{}" height="{}""#, (width * scale).ceil(), (height * scale).ceil());
    document(title, width, height, &size, body)
}
