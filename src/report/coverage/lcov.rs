//! The tracefile of lcov, as `man geninfo` describes it.

use std::io::{self, Write};

use crate::coverage::{Coverage, PointKind};
use crate::value::text;

pub fn render(coverage: &Coverage) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    writeln!(out, "TN:assay")?;
    for (path, file) in &coverage.files {
        let figures = file.figures();
        writeln!(out, "SF:{}", text::visible(path))?;
        for function in file.points_of(PointKind::Function) {
            writeln!(out, "FN:{},{}", function.span.start.line, function.name)?;
        }
        for function in file.points_of(PointKind::Function) {
            writeln!(out, "FNDA:{},{}", file.count(&function.span), function.name)?;
        }
        writeln!(out, "FNF:{}\nFNH:{}", figures.functions.total, figures.functions.covered)?;
        for (block, branch) in file.branches.iter().enumerate() {
            let was_reached = file.has_reached(branch);
            for (index, arm) in branch.arms.iter().enumerate() {
                let taken = if was_reached { file.count(&arm.span).to_string() } else { "-".to_owned() };
                writeln!(out, "BRDA:{},{block},{index},{taken}", branch.line)?;
            }
        }
        writeln!(out, "BRF:{}\nBRH:{}", figures.branches.total, figures.branches.covered)?;
        for (number, line) in file.lines() {
            writeln!(out, "DA:{number},{}", line.hits)?;
        }
        writeln!(out, "LF:{}\nLH:{}\nend_of_record", figures.lines.total, figures.lines.covered)?;
    }
    Ok(out)
}
