//! Which reports to write, and where.

use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;

/// A format for one report of the whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Ctrf,
    Junit,
    Json,
    Csv,
    Tap,
    Lcov,
    Cobertura,
    CoverageJson,
    CoverageYaml,
    CoverageCsv,
    /// Its path is a folder.
    Html,
}

impl Format {
    pub fn is_coverage(self) -> bool {
        matches!(
            self,
            Self::Lcov | Self::Cobertura | Self::CoverageJson | Self::CoverageYaml | Self::CoverageCsv | Self::Html
        )
    }
}

/// One of as-pect's formats, written beside each spec file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryFormat {
    Json,
    Csv,
    Junit,
    Ctrf,
}

impl EntryFormat {
    /// What replaces the spec file's last extension.
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Junit => "xml",
            Self::Ctrf => "ctrf.json",
        }
    }
}

/// A report of the whole run, as `FORMAT=PATH` asks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub format: Format,
    pub path: PathBuf,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TargetError {
    #[error("expected FORMAT=PATH, such as junit=report.xml; the formats are {}", format_names())]
    NoPath,
    #[error("there is no report format `{0}`; the formats are {names}", names = format_names())]
    UnknownFormat(String),
}

fn format_names() -> String {
    let values = Format::value_variants().iter().filter_map(Format::to_possible_value);
    values.map(|value| value.get_name().to_owned()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Target {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<Self, TargetError> {
        let (name, path) = text.split_once('=').filter(|(_, path)| !path.is_empty()).ok_or(TargetError::NoPath)?;
        let format = Format::from_str(name, true).map_err(|_| TargetError::UnknownFormat(name.to_owned()))?;
        Ok(Self { format, path: path.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_is_everything_after_the_first_equals_sign() {
        assert_eq!("JUnit=a=b.xml".parse(), Ok(Target { format: Format::Junit, path: "a=b.xml".into() }));
    }

    #[test]
    fn a_bad_target_is_told_the_formats() {
        for text in ["junit", "junit=", "", "=a.xml", "xml=a.xml"] {
            let error = text.parse::<Target>().unwrap_err().to_string();
            assert!(error.contains("ctrf, junit, json, csv, tap"), "{text}: {error}");
        }
    }
}
