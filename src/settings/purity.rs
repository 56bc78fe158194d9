//! Tells the configs whose value can be cached from those that Node must evaluate for every run.

/// Whether a module has no way to reach anything outside itself, so that Node need not start to evaluate it again.
pub fn depends_on_text_alone(source: &str) -> bool {
    const WAYS_OUT: &str = "import from require module process global globalThis eval Function constructor \
                            Date Math Intl Temporal performance crypto fetch navigator console localStorage";
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut words = without_comment_lines(source).flat_map(|line| line.split(|character| !is_word(character)));
    !source.contains("\\u") && !words.any(|word| WAYS_OUT.split_whitespace().any(|way_out| way_out == word))
}

/// Leaves out the comments that start a line, up to the first string that may span lines.
fn without_comment_lines(source: &str) -> impl Iterator<Item = &str> {
    let (mut is_in_block, mut may_be_in_string) = (false, false);
    source.lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}'])).map(str::trim).map(move |line| {
        let mut code = line;
        if !may_be_in_string && (is_in_block || line.starts_with("/*") || line.starts_with("//")) {
            let after_block = line.split_once("*/").map(|(_, after)| after);
            is_in_block = after_block.is_none() && (is_in_block || line.starts_with("/*"));
            code = after_block.unwrap_or_default();
        }
        may_be_in_string |= code.contains('`') || code.ends_with('\\');
        code
    })
}

#[cfg(test)]
mod tests {
    use super::depends_on_text_alone;

    #[test]
    fn only_a_closed_module_is_remembered() {
        assert!(depends_on_text_alone("/** @type {import('a').B} */\n// import x\nexport default { a: ['**/*'] };"));
        assert!(depends_on_text_alone("export default {\n  /**\n   * Kept from testing.\n   */\n  disclude: [],\n};"));
        for open in [
            "export default {\n  /*\n  */ timeout: Date.now() };",
            "export default { a: `\n/*` + process.pid + `\n*/` };",
            "export default { entries: [process.env.SPECS] };",
            "import base from './base.js'; export default base;",
            "export { default } from './base.js';",
            "/* a */ export default { timeout: Date.now() }; /* b */",
            "export default { a: `\n// ${process.pid}\n` };",
        ] {
            assert!(!depends_on_text_alone(open), "{open}");
        }
    }
}
