//! Markdown tables of figures, and their targets.

use super::measure::Figure;

const VOID: &str = "void";

/// Prints each row at once, so that an interrupted benchmark still leaves its figures.
pub fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) {
    println!("|{}", cells.into_iter().map(|cell| format!(" {} |", cell.as_ref())).collect::<String>());
}

pub fn start(title: &str, remark: &str, headings: &[impl AsRef<str>]) {
    println!("\n### {title}\n\n{remark}\n");
    row(headings);
    row(headings.iter().map(|_| "---"));
}

pub fn time(seconds: Figure) -> String {
    show(seconds, |it| if it < 1.0 { format!("{:.0} ms", it * 1000.0) } else { format!("{it:.2} s") })
}

pub fn memory(megabytes: Figure) -> String {
    show(megabytes, |it| format!("{it:.0} MB"))
}

pub fn times(ratio: Figure) -> String {
    show(ratio, |it| if it < 10.0 { format!("{it:.2}x") } else { format!("{it:.1}x") })
}

pub fn show(figure: Figure, format: impl FnOnce(f64) -> String) -> String {
    figure.map_or_else(|| VOID.to_owned(), format)
}

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl Target {
    /// The last three cells of a row: a ratio, its target and whether that is met.
    pub fn judge(self, ratio: Figure) -> [String; 3] {
        let target = match self {
            Self::AtLeast(bound) => format!("at least {bound}x"),
            Self::AtMost(bound) => format!("at most {bound}x"),
        };
        [times(ratio), target, self.verdict(ratio)]
    }

    pub fn verdict(self, figure: Figure) -> String {
        let is_met = |figure| match self {
            Self::AtLeast(bound) => figure >= bound,
            Self::AtMost(bound) => figure <= bound,
        };
        show(figure, |figure| if is_met(figure) { "yes" } else { "**no**" }.to_owned())
    }
}
