//! Cobertura's XML, as its `coverage-04.dtd` describes it.

use std::collections::BTreeMap;
use std::io;
use std::time::{SystemTime, UNIX_EPOCH};

use quick_xml::events::BytesText;
use quick_xml::writer::ElementWriter;

use crate::coverage::{Coverage, Figures, FileCoverage, Line, PointKind, Ratio};
use crate::report::document::{self, Xml};
use crate::value::text;

pub fn render(coverage: &Coverage, started: SystemTime) -> io::Result<Vec<u8>> {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for (path, file) in &coverage.files {
        folders.entry(path.rsplit_once('/').map_or(".", |(folder, _)| folder)).or_default().push((&**path, file));
    }
    let Figures { lines, branches, .. } = coverage.figures();
    let totals = [
        ("lines-covered", lines.covered.to_string()),
        ("lines-valid", lines.total.to_string()),
        ("branches-covered", branches.covered.to_string()),
        ("branches-valid", branches.total.to_string()),
        ("version", format!("assay {}", env!("CARGO_PKG_VERSION"))),
        ("timestamp", started.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis().to_string()),
    ];
    document::xml(|xml| {
        let root = xml.create_element("coverage").with_attributes(totals.iter().map(|(name, value)| (*name, &**value)));
        with_rates(root, lines, branches).write_inner_content(|xml| {
            parent(xml, "sources", |xml| {
                xml.create_element("source").write_text_content(BytesText::new(".")).map(drop)
            })?;
            parent(xml, "packages", |xml| folders.iter().try_for_each(|(folder, files)| package(xml, folder, files)))
        })?;
        Ok(())
    })
}

fn package(xml: &mut Xml, folder: &str, files: &[(&str, &FileCoverage)]) -> io::Result<()> {
    let Figures { lines, branches, .. } = files.iter().map(|(_, file)| file.figures()).sum();
    with_rates(xml.create_element("package").with_attribute(("name", &*text::visible(folder))), lines, branches)
        .write_inner_content(|xml| {
            parent(xml, "classes", |xml| files.iter().try_for_each(|(path, file)| class(xml, path, file)))
        })
        .map(drop)
}

fn class(xml: &mut Xml, path: &str, file: &FileCoverage) -> io::Result<()> {
    let (path, figures) = (text::visible(path), file.figures());
    let element = xml.create_element("class").with_attributes([("name", &*path), ("filename", &*path)]);
    with_rates(element, figures.lines, figures.branches).write_inner_content(|xml| {
        parent(xml, "methods", |xml| {
            file.points_of(PointKind::Function)
                .try_for_each(|it| method(xml, &it.name, it.span.start.line, file.count(&it.span)))
        })?;
        parent(xml, "lines", |xml| file.lines().into_iter().try_for_each(|(number, it)| line(xml, number, it)))
    })?;
    Ok(())
}

fn method(xml: &mut Xml, name: &str, number: u32, hits: u64) -> io::Result<()> {
    let element = xml.create_element("method").with_attributes([("name", name), ("signature", "")]);
    let arms = Ratio::default();
    with_rates(element, Ratio::of([hits]), arms)
        .write_inner_content(|xml| parent(xml, "lines", |xml| line(xml, number, Line { hits, arms })))
        .map(drop)
}

fn line(xml: &mut Xml, number: u32, Line { hits, arms }: Line) -> io::Result<()> {
    let conditions = (arms.total > 0).then(|| format!("{}% ({arms})", arms.percent(0)));
    xml.create_element("line")
        .with_attributes([("number", &*number.to_string()), ("hits", &*hits.to_string())])
        .with_attribute(("branch", &*conditions.is_some().to_string()))
        .with_attributes(conditions.as_deref().map(|conditions| ("condition-coverage", conditions)))
        .write_empty()
        .map(drop)
}

fn parent(xml: &mut Xml, name: &str, children: impl FnOnce(&mut Xml) -> io::Result<()>) -> io::Result<()> {
    xml.create_element(name).write_inner_content(children).map(drop)
}

fn with_rates(element: ElementWriter<'_, Vec<u8>>, lines: Ratio, branches: Ratio) -> ElementWriter<'_, Vec<u8>> {
    let [lines, branches] = [lines, branches].map(|ratio| format!("{:.4}", ratio.percent(2) / 100.0));
    element.with_attributes([("line-rate", &*lines), ("branch-rate", &*branches), ("complexity", "0")])
}
