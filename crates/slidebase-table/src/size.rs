//! Amounts of memory and disk, as people read them.

use std::fmt;

/// A number of bytes, shown to three digits in decimal units.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub f64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut amount = self.0;
        for unit in ["bytes", "kB", "MB", "GB", "TB", "PB", "EB"] {
            if amount < 999.5 {
                let decimals = if unit == "bytes" {
                    0
                } else {
                    usize::from(amount < 99.95) + usize::from(amount < 9.995)
                };
                return f.pad(&format!("{amount:.decimals$} {unit}"));
            }
            amount /= 1000.0;
        }
        f.pad(&if self.0.is_finite() {
            format!("{:.1e} bytes", self.0)
        } else {
            "over 1e308 bytes".to_owned()
        })
    }
}
